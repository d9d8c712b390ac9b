package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
)

// ErrUnregistered is the error for state that the world has not been told how to keep.
var ErrUnregistered = errors.New("unregistered")

// layout is the components of one entity. It never changes, so snapshots share it.
type layout struct {
	attached  partSet // those that point into its Body, and are kept with that
	kinds     []*kind // the other registered ones, by name
	cosmetics []*kind
}

// same reports whether two layouts, perhaps of two worlds, hold the same state.
func (l *layout) same(other *layout) bool {
	return l == other || l.attached == other.attached &&
		slices.EqualFunc(l.kinds, other.kinds, func(a, b *kind) bool { return a.component == b.component })
}

// types lists all but the cosmetics.
func (l *layout) types() []donburi.IComponentType {
	types := append(l.attached.types(), components.StableID)
	for _, k := range l.kinds {
		types = append(types, k.component)
	}
	return types
}

// archetype is what the world makes of one of donburi's sets of components.
type archetype struct {
	simulated  bool    // it has an ID
	parts      partSet // of a body
	kinds      []*kind // by name
	cosmetics  []*kind
	undeclared donburi.IComponentType
	layouts    [allParts + 1]*layout // by what is attached
}

// archetypeOf takes donburi's archetype as a key and its components, since its type is internal.
func (w *World) archetypeOf(key unsafe.Pointer, types []donburi.IComponentType) *archetype {
	if a := w.archetypes[key]; a != nil {
		return a
	}
	a := &archetype{}
	for _, component := range types {
		switch k := w.kindOf(component); {
		case component == donburi.IComponentType(components.StableID):
			a.simulated = true
		case k == nil:
			a.undeclared = component
		case k.cosmetic():
			a.cosmetics = append(a.cosmetics, k)
		default:
			a.kinds, a.parts = append(a.kinds, k), a.parts|partOf(component)
		}
	}
	slices.SortFunc(a.kinds, func(x, y *kind) int { return strings.Compare(x.name, y.name) })
	w.archetypes[key] = a
	return a
}

// layoutOf describes a simulated entity, whose body may be nil.
func (w *World) layoutOf(entry *donburi.Entry, body *Body) *layout {
	set := entry.Archetype()
	a := w.archetypeOf(unsafe.Pointer(set), set.ComponentTypes())
	attached := body.attached(entry, a.parts)
	if a.layouts[attached] == nil {
		kinds := slices.DeleteFunc(slices.Clone(a.kinds), func(k *kind) bool { return attached&partOf(k.component) != 0 })
		a.layouts[attached] = &layout{attached, kinds, a.cosmetics}
	}
	return a.layouts[attached]
}

// checkKeepable returns an error if keeping the world's state now would lose some of it.
func (w *World) checkKeepable() error {
	if w.stepping {
		return errors.New("a step is under way: do it between steps")
	}
	for _, set := range w.Entities.Archetypes() {
		if set.Count() == 0 {
			continue
		}
		a := w.archetypeOf(unsafe.Pointer(set), set.ComponentTypes())
		if !a.simulated && len(a.kinds) > 0 && !slices.ContainsFunc(a.cosmetics, isTag) {
			return fmt.Errorf("an %w entity has the component %q: Adopt it, or give it a Cosmetic tag", ErrUnregistered, a.kinds[0].name)
		}
		if !a.simulated || a.undeclared == nil {
			continue
		}
		for _, entity := range set.Entities() {
			if m := w.memberOf(entity); m != nil {
				return fmt.Errorf("entity %d has the %w component %s: pass it to Register or Cosmetic", m.id, ErrUnregistered, describeComponent(a.undeclared))
			}
		}
	}
	return nil
}

func isTag(k *kind) bool {
	return k.component.Typ() == reflect.TypeFor[donburi.Tag]() || k.component.Typ().Size() == 0
}
