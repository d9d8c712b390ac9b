package plumbing_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
	"github.com/sluice/sluice/systems/plumbing"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// pond returns a world with 2,500 mB of water at its west end, under a bank.
func pond() *ecs.World {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 12, Y: 1, Z: 4}})
	check(err)
	check(systems.Install(w))
	check(w.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 3}, Max: fluidgrid.Pos{X: 11}}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	_, err = w.Grid.Pour(fluidgrid.Pos{}, fluidgrid.Water, 2500)
	check(err)
	return w
}

func ExampleLay() {
	w := pond()
	pump, err := systems.SpawnWaterPump(w, fluidgrid.Pos{X: 3, Z: 1}, components.WaterPumpData{})
	check(err)
	tank, err := systems.SpawnTank(w, fluidgrid.Pos{X: 10, Z: 1}, pipes.Tank{Capacity: 8000})
	check(err)
	run, err := plumbing.Lay(w, plumbing.Output(w, pump), plumbing.Input(w, tank), pipes.Copper())
	check(err)

	for !w.Asleep() {
		w.Step()
	}
	fmt.Println(components.Tank.Get(tank).MB, "mB came through", len(run), "connectors, and the pump is", components.Machine.Get(pump).Status)
	// Output: 2500 mB came through 6 connectors, and the pump is dry
}

// BreweryData is a game's own machine. It makes a barrel from each 400 mB of water.
type BreweryData struct{ Barrels int }

var Brewery = donburi.NewComponentType[BreweryData]()

func breweries(w *ecs.World) func() {
	return machine.NewRunner(w, Brewery, func(t machine.Turn, brewery *BreweryData) machine.Outcome {
		water := &components.Buffers.Get(t.Entry)[0]
		if water.MB < 400 || w.Grid.BookHeld(water.Fluid, -400, "brewed") != nil {
			return t.Is(components.Dry) // and it sleeps, until the pipes bring more
		}
		water.MB, brewery.Barrels = water.MB-400, brewery.Barrels+1
		return t.Is(components.Working)
	}, components.Buffers).Step
}

func Example() {
	w := pond()
	check(ecs.Register(w, "brewery", 1, Brewery))
	check(w.Schedule.After(ecs.StagePipes, "breweries", breweries))

	brewery, err := machine.Build(w, fluidgrid.Pos{X: 8, Z: 1}, Brewery, BreweryData{}, components.Buffers)
	check(err)
	components.Buffers.SetValue(brewery, pipes.Buffers{{Fluid: fluidgrid.Water, In: true}})
	input, err := plumbing.AddPoint(w, brewery, pipes.Input)
	check(err)

	pump, err := systems.SpawnWaterPump(w, fluidgrid.Pos{X: 3, Z: 1}, components.WaterPumpData{})
	check(err)
	_, err = plumbing.Connect(w, plumbing.Output(w, pump), input, pipes.Wood())
	check(err)
	for !w.Asleep() {
		w.Step()
	}
	fmt.Println(Brewery.Get(brewery).Barrels, "barrels")
	// Output: 6 barrels
}

// MeterData passes water on, and counts it.
type MeterData struct{ MB, Passed int }

var Meter = donburi.NewComponentType[MeterData]()

func (m *MeterData) Stock(fluid fluidgrid.Fluid) pipes.Stock {
	if fluid != fluidgrid.Water {
		return pipes.Stock{}
	}
	return pipes.Stock{Holds: m.MB, Offers: m.MB, Wants: 200 - m.MB}
}

func (m *MeterData) Receive(_ fluidgrid.Fluid, mB int) int { m.MB += mB; return mB }

func (m *MeterData) Give(_ fluidgrid.Fluid, mB int) { m.MB, m.Passed = m.MB-mB, m.Passed+mB }

func ExampleAddPoint() {
	w := pond()
	meter, err := machine.Build(w, fluidgrid.Pos{X: 6, Z: 1}, Meter, MeterData{})
	check(err)
	in, err := plumbing.AddPoint(w, meter, pipes.Input)
	check(err)
	out, err := plumbing.AddPoint(w, meter, pipes.Output)
	check(err)

	pump, err := systems.SpawnWaterPump(w, fluidgrid.Pos{X: 3, Z: 1}, components.WaterPumpData{})
	check(err)
	tank, err := systems.SpawnTank(w, fluidgrid.Pos{X: 10, Z: 1}, pipes.Tank{})
	check(err)
	_, err = plumbing.Connect(w, plumbing.Output(w, pump), in, pipes.Wood())
	check(err)
	_, err = plumbing.Connect(w, out, plumbing.Input(w, tank), pipes.Iron())
	check(err)
	for !w.Asleep() {
		w.Step()
	}
	segment, err := plumbing.Segment(w, out)
	check(err)
	fmt.Println(Meter.Get(meter).Passed, "mB, and then", segment.State)
	// Output: 1000 mB, and then no demand
}
