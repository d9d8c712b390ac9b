package systems

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// leastIntake is the mB that a pump needs at its intake: two sevenths of a tile, rounded up.
const leastIntake = (2*fluidgrid.Full + 6) / 7

// SpawnScrewPump makes a pump with its rear on a tile, and builds its solid
// front on the next. Removing the entity takes the front away again.
func SpawnScrewPump(w *ecs.World, rear fluidgrid.Pos, pump components.ScrewPumpData) (*donburi.Entry, error) {
	if pump.Facing > fluidgrid.North {
		return nil, fmt.Errorf("%w: cannot face %v", fluidgrid.ErrInvalid, pump.Facing)
	}
	if err := checkClear(w.Grid, rear); err != nil {
		return nil, fmt.Errorf("the pump's rear: %w", err)
	}
	pump.Housing = components.Housing{}
	if err := moveHousing(w.Grid, &pump.Housing, rear.Toward(pump.Facing)); err != nil {
		return nil, fmt.Errorf("the pump's front: %w", err)
	}
	return spawnFixedMachine(w, rear, components.ScrewPump, pump), nil
}

func screwPumps(w *ecs.World) func() {
	w.OnRemove(func(entry *donburi.Entry) {
		if entry.HasComponent(components.ScrewPump) {
			removeHousing(w.Grid, &components.ScrewPump.Get(entry).Housing)
		}
	})
	all := ecs.NewQuery(w, components.Machine, components.ScrewPump)
	return func() {
		for entry := range all.All() {
			machine := components.Machine.Get(entry)
			machine.Status, machine.Culprit = runScrewPump(w.Grid, machine.Tile, components.ScrewPump.Get(entry))
		}
	}
}

// runScrewPump returns the pump's status, and the tile responsible.
func runScrewPump(grid *fluidgrid.Grid, rear fluidgrid.Pos, pump *components.ScrewPumpData) (components.Status, fluidgrid.Pos) {
	front, behind := rear.Toward(pump.Facing), rear.Toward(pump.Facing.Opposite())
	intake, output := behind.Below(), front.Toward(pump.Facing)
	switch {
	case moveHousing(grid, &pump.Housing, front) != nil: // the game has turned it into a wall
		return components.Blocked, front
	case pump.Housing.Lost || grid.Tile(front).Shape != fluidgrid.Wall:
		pump.Housing.Lost = true // a wall built there later is someone else's
		return components.Broken, front
	case grid.Tile(rear).Shape.Solid():
		return components.Blocked, rear
	case !pump.Powered:
		return components.Unpowered, rear
	case grid.Tile(behind).Shape.ClosedBelow():
		return components.Blocked, behind
	case grid.Tile(output).Shape.Capacity() == 0:
		return components.Blocked, output
	}

	fluid, mB := grid.Contents(intake)
	if pool, _ := grid.Pool(intake); mB < leastIntake || pool.Surface <= intake.Z*fluidgrid.Full {
		return components.Dry, intake
	}
	switch moved, err := grid.Transfer(intake, output, fluid, fluidgrid.Full); {
	case err != nil:
		return components.Broken, output
	case moved == 0:
		return components.NoRoom, output
	default:
		return components.Working, rear
	}
}
