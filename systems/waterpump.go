package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
)

const waterPumpRate = 40 // mB a tick

// FastestWaterPump is the most mB a tick that a water pump draws.
const FastestWaterPump = 1_000_000

// SpawnWaterPump makes a water pump, with an output. It needs no power, and draws through any floor that it stands on.
func SpawnWaterPump(w *ecs.World, tile fluidgrid.Pos, pump components.WaterPumpData) (*donburi.Entry, error) {
	pump = components.WaterPumpData{Fluid: pump.Fluid, Rate: cmp.Or(pump.Rate, waterPumpRate)}
	if err := checkWaterPump(w.Grid, &pump); err != nil {
		return nil, err
	}
	entry, err := machine.Build(w, tile, components.WaterPump, pump, components.Tank)
	if err != nil {
		return nil, err
	}
	return entry, addPoints(w, entry, pipes.Output)
}

func checkWaterPump(grid *fluidgrid.Grid, pump *components.WaterPumpData) error {
	return cmp.Or(grid.CheckFluid(pump.Fluid), checkSetting("rate", pump.Rate, 1, FastestWaterPump))
}

func waterPumps(w *ecs.World) func() {
	return machine.NewRunner(w, components.WaterPump, func(t machine.Turn, pump *components.WaterPumpData) machine.Outcome {
		tank, waiting := components.Tank.Get(t.Entry), pump.Wait > 0
		switch pump.Wait = max(pump.Wait-1, 0); {
		case checkWaterPump(w.Grid, pump) != nil:
			return t.Is(components.Broken)
		case shutBySignal(t, &tank.Shut):
			return t.Is(components.Closed)
		case waiting:
			return t.Is(components.Working)
		case w.Grid.Tile(t.Tile).Shape.Solid():
			return t.Is(components.Blocked)
		default:
			return draw(w.Grid, t, pump, tank)
		}
	}, components.Tank).Step
}

// draw tops the tank up to one round's worth.
func draw(grid *fluidgrid.Grid, t machine.Turn, pump *components.WaterPumpData, tank *pipes.Tank) machine.Outcome {
	tank.Capacity = pump.Rate * pipes.RoundTicks
	room, below := tank.Stock(pump.Fluid).Wants, t.Tile.Below()
	if room == 0 {
		return t.Is(components.NoRoom)
	}
	intake := fluidgrid.Box{Min: below.Add(fluidgrid.Pos{X: -1, Y: -1}), Max: below.Add(fluidgrid.Pos{X: 1, Y: 1})}.Intersect(grid.Bounds())
	if intake.Empty() { // it is on the bottom of the world
		return t.Is(components.Dry)
	}
	if mB, _ := grid.Draw(intake, pump.Fluid, room, fluidgrid.Held); mB > 0 {
		tank.Receive(pump.Fluid, mB)
		pump.Wait = pipes.RoundTicks - 1
		return t.Is(components.Working)
	}
	for tile := range intake.Tiles {
		if pooled(grid, tile) {
			return cmp.Or(pauseFault(grid, tile), machine.Because(components.WrongFluid, tile))
		}
	}
	return machine.Because(components.Dry, below)
}
