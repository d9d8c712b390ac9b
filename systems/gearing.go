package systems

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

const (
	gearUses = 5
	axleUses = 1
)

// SpawnGear makes a gear, which joins drives on all six sides. Fluid flows around it.
func SpawnGear(w *ecs.World, tile fluidgrid.Pos) (*donburi.Entry, error) {
	return machine.Build(w, tile, components.Drive, components.DriveData{Uses: gearUses, Ports: components.AllPorts}, components.Gear)
}

// SpawnAxle makes one tile of axle, which runs EastWest, NorthSouth or Vertical. Fluid flows around it.
func SpawnAxle(w *ecs.World, tile fluidgrid.Pos, axis components.Ports) (*donburi.Entry, error) {
	if axis != components.EastWest && axis != components.NorthSouth && axis != components.Vertical {
		return nil, fmt.Errorf("%w: an axle's ports are %06b, and must be EastWest, NorthSouth or Vertical", fluidgrid.ErrInvalid, axis)
	}
	return machine.Build(w, tile, components.Drive, components.DriveData{Uses: axleUses, Ports: axis}, components.Axle)
}

// clutches follow signals before the networks are solved.
func clutches(w *ecs.World) func() {
	gears := ecs.NewQuery(w, components.Machine, components.Drive, components.Gear)
	return func() {
		for entry := range gears.All() {
			if m := components.Machine.Get(entry); m.Switched() {
				components.Drive.Get(entry).Disengaged = m.Signal > 0
			}
		}
	}
}

// gearing gives the machines with a tag the status of their network.
func gearing(tag donburi.IComponentType) ecs.System {
	return func(w *ecs.World) func() {
		return machine.NewRunner(w, components.Drive, func(t machine.Turn, _ *components.DriveData) machine.Outcome {
			return t.Is(cmp.Or(t.Power, components.Unpowered))
		}, tag).Step
	}
}
