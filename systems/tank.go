package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
	"github.com/sluice/sluice/systems/plumbing"
)

// LargestTank is the most mB that a tank holds.
const LargestTank = 1_000_000_000

// SpawnTank makes a free-standing tank, with an input and an output. What it
// starts with is booked as fluidgrid.Filled. A valve or a filter is a small one.
func SpawnTank(w *ecs.World, tile fluidgrid.Pos, tank pipes.Tank) (*donburi.Entry, error) {
	if err := checkTank(w.Grid, tank); err != nil {
		return nil, err
	}
	entry, err := SpawnMachine(w, tile, 0, materialOr(w.Grid, fluidgrid.Iron))
	if err != nil {
		return nil, err
	}
	entry.AddComponent(components.Valve)
	entry.AddComponent(components.Tank)
	return entry, cmp.Or(SetTank(w, entry, tank), addPoints(w, entry, pipes.Input, pipes.Output))
}

// SetTank replaces an entity's Tank, and books the change in what that holds as fluidgrid.Filled or Cleared.
func SetTank(w *ecs.World, entry *donburi.Entry, tank pipes.Tank) error {
	if err := cmp.Or(machine.CheckHas(w, entry, components.Tank), checkTank(w.Grid, tank)); err != nil {
		return err
	}
	old, kept := components.Tank.Get(entry), 0
	if old.Fluid == tank.Fluid {
		kept = min(old.MB, tank.MB)
	}
	if err := w.Grid.BookHeld(old.Fluid, kept-old.MB, fluidgrid.Cleared); err != nil {
		return err
	}
	*old = tank
	w.KeepAwake()
	return w.Grid.BookHeld(tank.Fluid, tank.MB-kept, fluidgrid.Filled)
}

func checkTank(grid *fluidgrid.Grid, tank pipes.Tank) error {
	return cmp.Or(
		grid.CheckFluid(tank.Fluid),
		checkSetting("capacity", tank.Capacity, 0, LargestTank),
		checkSetting("amount", tank.MB, 0, cmp.Or(tank.Capacity, pipes.DefaultCapacity)),
	)
}

func addPoints(w *ecs.World, entry *donburi.Entry, roles ...pipes.Role) error {
	for _, role := range roles {
		if _, err := plumbing.AddPoint(w, entry, role); err != nil {
			return err
		}
	}
	return nil
}

// shutBySignal follows a machine's signal when that changes, and reports whether the machine is shut.
func shutBySignal(t machine.Turn, shut *bool) bool {
	if t.Switched() {
		*shut = t.Signal > 0
	}
	return *shut
}

func tanks(w *ecs.World) func() {
	return machine.NewRunner(w, components.Tank, func(t machine.Turn, tank *pipes.Tank) machine.Outcome {
		if shutBySignal(t, &tank.Shut) {
			return t.Is(components.Closed)
		}
		return t.Is(components.Open)
	}, components.Valve).Step
}
