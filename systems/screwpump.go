package systems

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

const (
	// leastIntake is the mB that a pump needs at its intake: two sevenths of a tile, rounded up.
	leastIntake = (2*fluidgrid.Full + 6) / 7
	pumpUses    = 10
)

// SpawnScrewPump makes a pump with its rear on a tile, and builds its solid
// front on the next. Removing the entity takes the front away again. Its Drive
// meets gears and axles at its sides, and over or under its front; touching pumps share power.
func SpawnScrewPump(w *ecs.World, rear fluidgrid.Pos, pump components.ScrewPumpData) (*donburi.Entry, error) {
	if err := checkFacing(pump.Facing); err != nil {
		return nil, err
	}
	front, pump := rear.Toward(pump.Facing), components.ScrewPumpData{Facing: pump.Facing, Powered: pump.Powered}
	rearErr := machine.CheckSite(w, rear)
	if rearErr != nil && !errors.Is(rearErr, machine.ErrUnsupported) {
		return nil, fmt.Errorf("the pump's rear: %w", rearErr)
	}
	if err := machine.CheckClear(w, front); err != nil {
		return nil, fmt.Errorf("the pump's front: %w", err)
	}
	if rearErr != nil && machine.CheckSite(w, front) != nil {
		return nil, fmt.Errorf("the pump's rear and front: %w", rearErr)
	}
	if err := machine.House(w.Grid, &pump.Housing, front.Box(), pumpFront(w.Grid)); err != nil {
		return nil, fmt.Errorf("the pump's front: %w", err)
	}
	entry := machine.BuildUnchecked(w, rear, components.ScrewPump, pump, components.Drive)
	components.Drive.SetValue(entry, components.DriveData{
		Uses: pumpUses, Meshes: true, Ports: components.SidePorts, SecondPorts: components.AllPorts, Second: fluidgrid.Pos{}.Toward(pump.Facing),
	})
	return entry, nil
}

func pumpFront(grid *fluidgrid.Grid) fluidgrid.Tile {
	return fluidgrid.Tile{Shape: fluidgrid.Wall, Material: materialOr(grid, fluidgrid.Oak)}
}

func screwPumps(w *ecs.World) func() {
	unhouseOnRemove(w, components.ScrewPump, func(pump *components.ScrewPumpData) *components.Housing { return &pump.Housing })
	return machine.NewRunner(w, components.ScrewPump, func(t machine.Turn, pump *components.ScrewPumpData) machine.Outcome {
		if fault := cmp.Or(pumpFault(w, t, pump), pumpPowerFault(w.Grid, t, pump)); fault.Status != "" {
			return fault
		}
		return runScrewPump(w.Grid, t, pump.Facing)
	}).Step
}

// pumpFault keeps the front where the pump faces, and returns what is wrong with the pump itself, if anything is.
func pumpFault(w *ecs.World, t machine.Turn, pump *components.ScrewPumpData) machine.Outcome {
	grid, front := w.Grid, t.Tile.Toward(pump.Facing)
	if !machine.Maintain(grid, &pump.Housing) || checkFacing(pump.Facing) != nil {
		return machine.Because(components.Broken, front)
	}
	if !pump.Housing.Built || pump.Housing.Tile != front {
		if fault := house(w, t, &pump.Housing, front.Box(), pumpFront(grid)); fault.Status != "" {
			return fault
		}
		if t.Entry.HasComponent(components.Drive) {
			components.Drive.Get(t.Entry).Second = fluidgrid.Pos{}.Toward(pump.Facing)
		}
	}
	if grid.Tile(t.Tile).Shape.Solid() {
		return t.Is(components.Blocked)
	}
	return machine.Outcome{}
}

func pumpPowerFault(grid *fluidgrid.Grid, t machine.Turn, pump *components.ScrewPumpData) machine.Outcome {
	if pump.Powered || t.Power == components.Working {
		return machine.Outcome{}
	}
	if !t.Manned {
		return t.Is(cmp.Or(t.Power, components.Unpowered))
	}
	if _, mB := grid.Contents(t.Tile); mB >= fluidgrid.FourSevenths {
		return t.Is(components.Flooded)
	}
	return machine.Outcome{}
}

func runScrewPump(grid *fluidgrid.Grid, t machine.Turn, facing fluidgrid.Direction) machine.Outcome {
	behind := t.Tile.Toward(facing.Opposite())
	intake, output := behind.Below(), t.Tile.Toward(facing).Toward(facing)
	switch {
	case grid.Tile(behind).Shape.ClosedBelow():
		return machine.Because(components.Blocked, behind)
	case isHollow(grid.Tile(intake).Shape):
		return machine.Because(components.Blocked, intake)
	}
	fluid, mB := grid.Contents(intake)
	if mB < leastIntake || !pooled(grid, intake) {
		return cmp.Or(outputFault(grid, output), machine.Because(components.Dry, intake))
	}
	return deliver(grid, t, intake, output, fluid, fluidgrid.Full)
}

// pooled reports whether fluid lies in a tile, and is not just falling through it.
func pooled(grid *fluidgrid.Grid, tile fluidgrid.Pos) bool {
	pool, ok := grid.Pool(tile)
	return ok && pool.Surface > tile.Z*fluidgrid.Full
}

func outputFault(grid *fluidgrid.Grid, output fluidgrid.Pos) machine.Outcome {
	if grid.Tile(output).Shape.Capacity() == 0 || !grid.Bounds().Contains(output) {
		return machine.Because(components.Blocked, output)
	}
	return machine.Outcome{}
}

func pauseFault(grid *fluidgrid.Grid, tile fluidgrid.Pos) machine.Outcome {
	if grid.Paused(tile) {
		return machine.Because(components.Paused, tile)
	}
	return machine.Outcome{}
}

// deliver moves up to some mB from one tile to another, as any pump does.
func deliver(grid *fluidgrid.Grid, t machine.Turn, from, to fluidgrid.Pos, fluid fluidgrid.Fluid, mB int) machine.Outcome {
	if fault := cmp.Or(outputFault(grid, to), pauseFault(grid, from), pauseFault(grid, to)); fault.Status != "" {
		return fault
	}
	if moved, _ := grid.Transfer(from, to, fluid, mB); moved > 0 { // its callers have found fluid in the first tile
		return t.Is(components.Working)
	}
	return machine.Because(components.NoRoom, to)
}
