package systems

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

const (
	// ajarTicks is how long a door stays open after a walker last needed it.
	ajarTicks = 3
	// heldAjar is a door's Ajar for as long as a walker that has arrived stands in it. It is steady, so that the world can sleep.
	heldAjar = ajarTicks + 1
)

// doorAt returns the door that is a working machine in a tile, or nil.
func doorAt(w *ecs.World, tile fluidgrid.Pos) *components.BarrierData {
	entry, found := machine.At(w, tile)
	if !found || !entry.HasComponent(components.Barrier) || components.Machine.Get(entry).Status == components.Broken {
		return nil
	}
	if door := components.Barrier.Get(entry); door.Kind == components.Door {
		return door
	}
	return nil
}

// isLocking reports whether a door, which may be nil, is locked and waits only for those who are passing through.
func isLocking(door *components.BarrierData) bool {
	return door != nil && door.Locked && !door.Open && door.Ajar > 0 && door.Ajar < heldAjar
}

// propDoor holds open a tile's door, which may be nil, for a moment, and reports whether the way is clear.
// One that is only a tile is made a machine.
func propDoor(w *ecs.World, tile fluidgrid.Pos, door *components.BarrierData) bool {
	shut := w.Grid.Tile(tile)
	if door != nil {
		door.Ajar = max(door.Ajar, ajarTicks)
	} else if shut.Shape == fluidgrid.Door {
		defer w.Grid.KeepEdits(w.Grid.KeepEdits(false))
		_ = w.Grid.SetTile(tile, fluidgrid.Tile{Shape: fluidgrid.Floor, Material: shut.Material})      // that holds more
		_, _ = SpawnBarrier(w, tile, components.BarrierData{Material: shut.Material, Ajar: ajarTicks}) // another machine may be there
	}
	return !shut.Shape.Solid()
}

// doorways finds the doors that walkers have stopped in. It looks at most once a tick, and only if some door is ajar.
type doorways struct {
	world   *ecs.World
	walkers *ecs.Query
	taken   map[fluidgrid.Pos]bool
	known   bool // in this tick
}

func newDoorways(w *ecs.World) *doorways {
	return &doorways{world: w, walkers: ecs.NewQuery(w, components.WalkTo), taken: map[fluidgrid.Pos]bool{}}
}

// swing returns a door's Ajar a tick later.
func (d *doorways) swing(tile fluidgrid.Pos, ajar int) int {
	if ajar <= 0 {
		return 0
	}
	if !d.known {
		d.look()
	}
	if d.taken[tile] {
		return heldAjar
	}
	return ajar - 1
}

func (d *doorways) look() {
	clear(d.taken)
	for entry := range d.walkers.All() {
		if errand := components.WalkTo.Get(entry); errand.Status == components.Arrived && doorAt(d.world, errand.Route.Goal) != nil {
			if b := d.world.Body(components.StableID.GetValue(entry)); b != nil && b.Position.Tile() == errand.Route.Goal {
				d.taken[errand.Route.Goal] = true
			}
		}
	}
	d.known = true
}
