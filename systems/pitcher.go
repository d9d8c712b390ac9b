package systems

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

const (
	strokeMB     = 125
	strokeTicks  = 10
	pitcherReach = 7 // tiles below it
)

// SpawnPitcherPump makes a pitcher pump. Its pipe goes through the floor that it stands on, and then needs air or grates.
func SpawnPitcherPump(w *ecs.World, tile fluidgrid.Pos, pump components.PitcherPumpData) (*donburi.Entry, error) {
	if err := cmp.Or(checkFacing(pump.Facing), w.Grid.CheckPos(tile), w.Grid.CheckPos(tile.Toward(pump.Facing)), checkSetting("strokes", pump.Strokes, 0, math.MaxInt)); err != nil {
		return nil, err
	}
	pump.Wait = 0
	return machine.Build(w, tile, components.PitcherPump, pump)
}

func pitcherPumps(w *ecs.World) func() {
	return machine.NewRunner(w, components.PitcherPump, func(t machine.Turn, pump *components.PitcherPumpData) machine.Outcome {
		if checkFacing(pump.Facing) != nil {
			return t.Is(components.Broken)
		}
		if pump.Wait > 0 {
			pump.Wait--
			return t.Is(components.Working)
		}
		if pump.Strokes <= 0 && !t.Manned && t.Signal == 0 {
			return t.Is(components.Idle)
		}
		outcome := stroke(w.Grid, t, t.Tile.Toward(pump.Facing))
		if outcome.Status == components.Working {
			pump.Strokes, pump.Wait = max(pump.Strokes-1, 0), strokeTicks-1
		}
		return outcome
	}).Step
}

func stroke(grid *fluidgrid.Grid, t machine.Turn, spout fluidgrid.Pos) machine.Outcome {
	if grid.Tile(t.Tile).Shape.Solid() {
		return t.Is(components.Blocked)
	}
	intake, fluid, fault := plumb(grid, t.Tile.Below(), passesPipe)
	lowest := t.Tile.Z - pitcherReach
	if fault.Status != "" {
		return fault
	}
	if intake.Z < lowest {
		return machine.Because(components.TooHigh, intake)
	}
	// The surface may be only just into its tile, so the pipe goes one deeper if it can.
	if pool, _ := grid.Pool(intake); intake.Z > lowest && pool.Floor < intake.Z*fluidgrid.Full && grid.Amount(intake.Below(), fluid) >= strokeMB {
		intake = intake.Below()
	}
	if grid.Amount(intake, fluid) == 0 { // it is under a lighter one
		fluid, _ = grid.Contents(intake)
	}
	if fault := heatFault(grid, fluid, intake); fault.Status != "" {
		return fault
	}
	return deliver(grid, t, intake, spout, fluid, strokeMB)
}
