package ecs

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
)

// bodyParts is the components that point into a Body. donburi's Set and Add can
// point one elsewhere, and RemoveComponent take it away, with no notice of either.
var bodyParts = [...]donburi.IComponentType{components.Position, components.Velocity, components.Body}

// homes returns where each of bodyParts should point.
func (b *Body) homes() [len(bodyParts)]unsafe.Pointer {
	return [...]unsafe.Pointer{unsafe.Pointer(&b.Position), unsafe.Pointer(&b.Velocity), unsafe.Pointer(&b.Data)}
}

// partSet has a bit for each of bodyParts.
type partSet uint8

const allParts partSet = 1<<len(bodyParts) - 1

// partOf returns the empty set for any other component.
func partOf(component donburi.IComponentType) partSet {
	if i := slices.Index(bodyParts[:], component); i >= 0 {
		return 1 << i
	}
	return 0
}

func (p partSet) types() []donburi.IComponentType {
	return slices.DeleteFunc(slices.Clone(bodyParts[:]), func(part donburi.IComponentType) bool { return p&partOf(part) == 0 })
}

// attached returns which of the parts that an entity has point into its body, which may be nil.
func (b *Body) attached(entry *donburi.Entry, has partSet) (attached partSet) {
	if b == nil {
		return 0
	}
	for i, home := range b.homes() {
		if has&(1<<i) != 0 && entry.Component(bodyParts[i]) == home {
			attached |= 1 << i
		}
	}
	return attached
}

// attach points some parts into the body, adding any that the entity lacks.
func (b *Body) attach(entry *donburi.Entry, parts partSet) {
	for i, home := range b.homes() {
		if parts&(1<<i) != 0 {
			entry.AddComponent(bodyParts[i], home)
		}
	}
}

// audit reattaches a body's parts, and drops the body if it has lost one.
func (w *World) audit(body *Body) {
	entry := w.Entities.Entry(body.Entity)
	if reattach(entry, components.Position, &body.Position) &&
		reattach(entry, components.Velocity, &body.Velocity) &&
		reattach(entry, components.Body, &body.Data) {
		return
	}
	detach(entry, components.Position)
	detach(entry, components.Velocity)
	detach(entry, components.Body)
	w.dropBody(w.roster.find(body.ID))
}

func reattach[T any](entry *donburi.Entry, component *donburi.ComponentType[T], home *T) (present bool) {
	if !entry.HasComponent(component) {
		return false
	}
	if current := component.Get(entry); current != home {
		*home = *current
		component.Set(entry, home)
	}
	return true
}

// detach gives a component memory of its own, since the slab's will be reused.
func detach[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) {
	if entry.HasComponent(component) {
		component.Set(entry, new(component.GetValue(entry)))
	}
}
