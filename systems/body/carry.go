package body

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// PickUp makes one body go with another, from the same tile or one that touches it, until
// it is dropped or thrown, or its carrier dies or goes. A carrier that is picked up drops what it has.
func PickUp(w *ecs.World, carrier, load *donburi.Entry) error {
	from, carrierErr := Of(w, carrier)
	b, loadErr := Of(w, load)
	switch {
	case cmp.Or(carrierErr, loadErr) != nil:
		return cmp.Or(carrierErr, loadErr)
	case from == b || !canCarry(carrier):
		return fmt.Errorf("%w: entity %d is dead, is being carried, or is the load itself", fluidgrid.ErrInvalid, from.ID)
	case from.Tiles(from.Position).Grow(1).Intersect(b.Tiles(b.Position)).Empty():
		return fmt.Errorf("%w: %v is out of reach from %v", fluidgrid.ErrInvalid, b.Position.Tile(), from.Position.Tile())
	}
	load.AddComponent(components.Carried)
	components.Carried.SetValue(load, from.ID)
	b.Steer(from.Position)
	w.KeepAwake()
	return nil
}

func canCarry(entry *donburi.Entry) bool {
	return !entry.HasComponent(components.Carried) && (!entry.HasComponent(components.Creature) || components.Creature.Get(entry).Health.Alive())
}

// Drop lets go of a body that is carried. It keeps its carrier's velocity.
func Drop(w *ecs.World, load *donburi.Entry) error {
	b, err := Of(w, load)
	if err == nil && !load.HasComponent(components.Carried) {
		err = fmt.Errorf("%w: entity %d is not being carried", fluidgrid.ErrInvalid, b.ID)
	}
	if err == nil {
		release(w, load, b)
	}
	return err
}

// DropAll lets go of whatever is being carried in a box of tiles.
func DropAll(w *ecs.World, box fluidgrid.Box) {
	eachLoad(w, func(entry *donburi.Entry, b *ecs.Body) {
		if box.Contains(b.Position.Tile()) {
			release(w, entry, b)
		}
	})
}

func release(w *ecs.World, entry *donburi.Entry, b *ecs.Body) {
	if entry.HasComponent(components.Carried) {
		if carrier := w.Body(components.Carried.GetValue(entry)); carrier != nil {
			b.Velocity = carrier.Velocity
		}
		entry.RemoveComponent(components.Carried)
	}
	b.Mode, b.Resting = gravity.Free, false
}

type loads struct{ *ecs.Query }

func eachLoad(w *ecs.World, visit func(*donburi.Entry, *ecs.Body)) {
	for entry := range ecs.Shared(w, func(w *ecs.World) *loads { return &loads{ecs.NewQuery(w, components.Carried)} }).All() {
		if b := w.Body(components.StableID.GetValue(entry)); b != nil {
			visit(entry, b)
		}
	}
}

func carrying(w *ecs.World) func() {
	follow := func(entry *donburi.Entry, b *ecs.Body) {
		if carrier := w.Body(components.Carried.GetValue(entry)); carrier != nil && canCarry(w.Entities.Entry(carrier.Entity)) {
			b.Steer(carrier.Position)
		} else {
			release(w, entry, b)
		}
	}
	return func() { eachLoad(w, follow) }
}
