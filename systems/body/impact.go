package body

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// Impacts is the system that publishes hits, and the blows that they deal, once every body has moved.
func Impacts(w *ecs.World) func() {
	m := motionOf(w)
	return func() {
		for i := range m.passages {
			if p := &m.passages[i]; p.body.ID == p.id {
				publish(w, p)
			}
		}
		m.passages = m.passages[:0]
	}
}

func publish(w *ecs.World, p *passage) {
	b := p.body
	grams, isCreature := b.Grams(w.Grid), w.Entities.Entry(b.Entity).HasComponent(components.Creature)
	ecs.Emit(w, components.Impact{Hit: p.hit, Tick: w.Tick(), ID: b.ID, Entity: b.Entity, Grams: grams, Struck: p.creature})

	own, dealt := gravity.Blow{Cause: gravity.Cushioned, Speed: p.closing}, gravity.Blow{Cause: gravity.Struck, Speed: p.closing, Grams: grams, FromAbove: p.hit.Normal.Z > 0}
	if isCreature && p.creature == 0 {
		material, _ := w.Grid.Material(p.hit.Material)
		own = gravity.Blow{Cause: gravity.Fell, Speed: p.hit.Velocity.Into(p.hit.Normal), Density: material.Density}
	}
	if own.InFluid, dealt.InFluid = b.Depth > 0, b.Depth > 0; isCreature {
		dealt.Cause = gravity.Trampled
		ecs.Emit(w, components.Blow{Blow: own, ID: b.ID})
	}
	if p.creature != 0 {
		ecs.Emit(w, components.Blow{Blow: dealt, ID: p.creature})
	}
}
