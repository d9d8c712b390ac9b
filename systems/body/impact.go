package body

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// Impacts is the system that publishes hits, and the blows that they deal, once every body has moved.
func Impacts(w *ecs.World) func() {
	m := motionOf(w)
	jolt := func(load *donburi.Entry, b *ecs.Body) {
		i, struck := slices.BinarySearchFunc(m.passages, components.Carried.GetValue(load), func(p passage, id components.ID) int { return cmp.Compare(p.id, id) })
		if struck && load.HasComponent(components.Creature) {
			land(w, &m.passages[i], b)
		}
	}
	return func() {
		if len(m.passages) == 0 {
			return
		}
		for i := range m.passages {
			if p := &m.passages[i]; p.body.ID == p.id {
				publish(w, p)
			}
		}
		eachLoad(w, jolt)
		m.passages = m.passages[:0]
	}
}

func publish(w *ecs.World, p *passage) {
	b := p.body
	grams, isCreature := b.Grams(w.Grid), w.Entities.Entry(b.Entity).HasComponent(components.Creature)
	ecs.Emit(w, components.Impact{Hit: p.hit, Tick: w.Tick(), ID: b.ID, Entity: b.Entity, Grams: grams, Struck: p.creature})

	dealt := gravity.Blow{Cause: gravity.Struck, Speed: p.closing, Grams: grams, FromAbove: p.hit.Normal.Z > 0, InFluid: b.Depth > 0}
	if isCreature {
		dealt.Cause = gravity.Trampled
		land(w, p, b)
	}
	if p.creature != 0 {
		ecs.Emit(w, components.Blow{Blow: dealt, ID: p.creature})
	}
}

// land deals a hit's blow to the creature that made it, or to one that was being carried.
func land(w *ecs.World, p *passage, creature *ecs.Body) {
	blow := gravity.Blow{Cause: gravity.Cushioned, Speed: p.closing}
	if p.creature == 0 {
		material, _ := w.Grid.Material(p.hit.Material)
		blow = gravity.Blow{Cause: gravity.Fell, Speed: p.hit.Velocity.Into(p.hit.Normal), Density: material.Density}
	}
	if blow.InFluid = p.body.Depth > 0; !p.midAir {
		ecs.Emit(w, components.Blow{Blow: blow, ID: creature.ID})
	}
}
