package systems

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/systems/machine"
)

const (
	wheelMakes    = 100
	wheelUses     = 10
	windmillMakes = 40
	// leastCurrent is the mB a tick that turn a wheel.
	leastCurrent = 4
)

// SpawnWaterWheel makes a wheel, which turns in a current at least 4/7 deep in
// its own tile or the one below. Its Drive has a port on every side.
func SpawnWaterWheel(w *ecs.World, tile fluidgrid.Pos, wheel components.GeneratorData) (*donburi.Entry, error) {
	wheel.Power = cmp.Or(wheel.Power, wheelMakes)
	return buildGenerator(w, tile, components.WaterWheel, wheel, components.DriveData{Uses: wheelUses, Ports: components.AllPorts})
}

// SpawnWindmill makes a windmill, which needs wind and open sky. Its Drive has ports at its sides and below.
func SpawnWindmill(w *ecs.World, tile fluidgrid.Pos, mill components.GeneratorData) (*donburi.Entry, error) {
	mill.Power = cmp.Or(mill.Power, windmillMakes)
	return buildGenerator(w, tile, components.Windmill, mill, components.DriveData{Ports: components.SidePorts | components.BottomPort})
}

func buildGenerator(w *ecs.World, tile fluidgrid.Pos, kind *donburi.ComponentType[components.GeneratorData], data components.GeneratorData, drive components.DriveData) (*donburi.Entry, error) {
	if err := checkSetting("power", data.Power, 0, math.MaxInt32); err != nil {
		return nil, err
	}
	entry, err := machine.Build(w, tile, kind, data, components.Drive)
	if err == nil {
		components.Drive.SetValue(entry, drive)
	}
	return entry, err
}

// generate sets what a machine makes: its power, unless it has a fault.
func generate(t machine.Turn, power int32, fault machine.Outcome) machine.Outcome {
	drive := components.Drive.Get(t.Entry)
	if drive.Makes = 0; fault.Status != "" {
		return fault
	}
	if drive.Makes = power; t.Power == components.Overloaded || t.Power == components.Disengaged {
		return t.Is(t.Power)
	}
	return t.Is(components.Working)
}

func waterWheels(w *ecs.World) func() {
	return machine.NewRunner(w, components.WaterWheel, func(t machine.Turn, wheel *components.GeneratorData) machine.Outcome {
		return generate(t, wheel.Power, wheelFault(w.Grid, t))
	}, components.Drive).Step
}

func wheelFault(grid *fluidgrid.Grid, t machine.Turn) machine.Outcome {
	pool, _ := grid.Pool(t.Tile)
	race := t.Tile
	if !grid.Tile(race).Shape.ClosedBelow() && pool.Floor < race.Z*fluidgrid.Full {
		race = race.Below()
	}
	if grid.Tile(t.Tile).Shape.Solid() {
		return t.Is(components.Blocked)
	}
	if pool.Surface-max(pool.Floor, race.Z*fluidgrid.Full) < fluidgrid.FourSevenths {
		return machine.Because(components.Dry, race)
	}
	if east, south := grid.Current(t.Tile); max(east, -east, south, -south) < leastCurrent {
		return machine.Because(components.NoCurrent, race)
	}
	return machine.Outcome{}
}

func windmills(w *ecs.World) func() {
	wind := 0
	runner := machine.NewRunner(w, components.Windmill, func(t machine.Turn, mill *components.GeneratorData) machine.Outcome {
		power, fault := int32(int64(mill.Power)*int64(wind)/sea.StrongestWind), machine.Outcome{}
		if roof := w.Grid.Ground(fluidgrid.Pos{X: t.Tile.X, Y: t.Tile.Y, Z: w.Grid.Size().Z}); roof.Z > t.Tile.Z || roof == t.Tile && w.Grid.Tile(roof).Shape.Solid() {
			fault = machine.Because(components.Blocked, roof)
		} else if power <= 0 {
			fault = t.Is(components.NoWind)
		}
		return generate(t, power, fault)
	}, components.Drive)
	return func() {
		if now := machine.Wind(w).Strength; now != wind {
			wind = now
			runner.Wake()
		}
		runner.Step()
	}
}
