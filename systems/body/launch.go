package body

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/machine"
)

// Of returns an entity's body, which is good until that is removed.
func Of(w *ecs.World, entry *donburi.Entry) (*ecs.Body, error) {
	if err := machine.CheckHas(w, entry, components.Body); err != nil {
		return nil, err
	}
	id := components.StableID.GetValue(entry)
	if b := w.Body(id); b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("%w: entity %d is no body: use World.AddBody", fluidgrid.ErrInvalid, id)
}

// Throw sends a body in an arc that ends on the bottom of a tile, if nothing is in the way.
func Throw(w *ecs.World, entry *donburi.Entry, at fluidgrid.Pos) error {
	return launch(w, entry, at, func(b *gravity.Body) (err error) {
		b.Velocity, err = w.Gravity().Throw(b.Position, gravity.BottomOf(at))
		return err
	})
}

// Knock sends a body away from a tile, at some units a tick, and up at half that.
func Knock(w *ecs.World, entry *donburi.Entry, from fluidgrid.Pos, speed int32) error {
	if most := w.Gravity().TerminalSpeed; speed < 1 || speed > most {
		return fmt.Errorf("%w: speed is %d, and must be from 1 to %d", fluidgrid.ErrInvalid, speed, most)
	}
	return launch(w, entry, from, func(b *gravity.Body) error {
		b.Velocity = gravity.Knock(b.Position, gravity.BottomOf(from), speed)
		return nil
	})
}

// Shoot sends a body as a siege shot: flat, at some units a tick, until it is over a tile or hits something. Then it drops.
func Shoot(w *ecs.World, entry *donburi.Entry, at fluidgrid.Pos, speed int32) error {
	return launch(w, entry, at, func(b *gravity.Body) error { return w.Gravity().Shoot(b, gravity.BottomOf(at), speed) })
}

// launch takes a body from any carrier, unless it cannot be aimed.
func launch(w *ecs.World, entry *donburi.Entry, tile fluidgrid.Pos, aim func(*gravity.Body) error) error {
	b, err := Of(w, entry)
	if err = cmp.Or(err, w.Grid.CheckPos(tile)); err != nil {
		return err
	}
	aimed := b.Body
	aimed.Mode, aimed.Resting = gravity.Free, false
	if err := aim(&aimed); err != nil {
		return err
	}
	release(w, entry, b)
	b.Body = aimed
	return nil
}
