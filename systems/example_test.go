package systems_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func installed(config ecs.Config) *ecs.World {
	world, err := ecs.New(config)
	check(err)
	check(systems.Install(world))
	return world
}

var Fragile = donburi.NewTag("Fragile")

func shatterVases(world *ecs.World) func() {
	return func() {
		for hit := range ecs.Events[components.Impact](world) {
			if entry, ok := world.Find(hit.ID); ok && entry.HasComponent(Fragile) && hit.Speed > 50_000 {
				fmt.Println("smash at tick", hit.Tick)
				entry.Remove()
			}
		}
	}
}

// A game brings its own entities, a component and a system.
func Example() {
	entities := donburi.NewWorld()
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 8, Y: 8, Z: 8}, Entities: entities})
	check(ecs.Register(world, "fragile", 1, Fragile))
	check(world.Schedule.After(ecs.StageImpact, "shatter", shatterVases))

	vase := entities.Create(Fragile)
	check(world.AddBody(vase, fluidgrid.Pos{X: 4, Y: 4, Z: 6}, 2000, fluidgrid.Obsidian))
	for !world.Asleep() {
		world.Step()
	}
	fmt.Println(entities.Len(), "left")
	// Output:
	// smash at tick 19
	// 0 left
}

func ExampleSpawnScrewPump() {
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 6, Y: 1, Z: 3}})
	bank := fluidgrid.Box{Min: fluidgrid.Pos{X: 1}, Max: fluidgrid.Pos{X: 5}}
	check(world.Grid.SetBox(bank, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	_, err := systems.SpawnSource(world, fluidgrid.Pos{}, components.SourceData{Fluid: fluidgrid.Water, Rate: 300})
	check(err)
	pump, err := systems.SpawnScrewPump(world, fluidgrid.Pos{X: 1, Z: 1}, components.ScrewPumpData{Facing: fluidgrid.East, Powered: true})
	check(err)

	for range 100 {
		world.Step()
	}
	machine := components.Machine.Get(pump)
	fmt.Println(machine.Status, "at", machine.Culprit)
	// Output: no room at (3, 0, 1)
}

// A wheel over a river drives a pump, which lifts from the same river.
func ExampleSpawnWaterWheel() {
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 30, Y: 1, Z: 3}, Preset: fluidgrid.Fortress, Edges: fluidgrid.Edges{East: fluidgrid.DrainEdge}})
	check(world.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 10, Z: 1}, Max: fluidgrid.Pos{X: 13, Z: 1}}, fluidgrid.Tile{Shape: fluidgrid.FloorGrate}))
	_, err := systems.SpawnSource(world, fluidgrid.Pos{}, components.SourceData{Fluid: fluidgrid.Water, Rate: 50})
	check(err)
	wheel, err := systems.SpawnWaterWheel(world, fluidgrid.Pos{X: 10, Z: 1}, components.GeneratorData{})
	check(err)
	pump, err := systems.SpawnScrewPump(world, fluidgrid.Pos{X: 11, Z: 1}, components.ScrewPumpData{Facing: fluidgrid.East})
	check(err)

	for components.Machine.Get(pump).Status != components.Working {
		world.Step()
	}
	fmt.Println("the wheel is", components.Machine.Get(wheel).Status)
	// Output: the wheel is working
}

func ExampleSpawnLevelController() {
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 12, Y: 1, Z: 4}, Edges: fluidgrid.Edges{East: fluidgrid.DrainEdge}})
	check(world.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 9, Z: 1}, Max: fluidgrid.Pos{X: 9, Z: 3}}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	gate, err := systems.SpawnSluiceGate(world, fluidgrid.Pos{X: 9}, components.SluiceGateData{})
	check(err)
	gauge, err := systems.SpawnGauge(world, fluidgrid.Pos{X: 4})
	check(err)
	_, err = systems.SpawnLevelController(world, fluidgrid.Pos{X: 10, Z: 3}, components.LevelControllerData{
		Gauge: components.StableID.GetValue(gauge), Gate: components.StableID.GetValue(gate), Level: 1500,
	})
	check(err)
	_, err = systems.SpawnSource(world, fluidgrid.Pos{Z: 3}, components.SourceData{Fluid: fluidgrid.Water, Rate: 30})
	check(err)

	for range 2000 {
		world.Step()
	}
	pond := world.Grid.Volume(fluidgrid.Box{Max: fluidgrid.Pos{X: 8, Z: 3}}, fluidgrid.Water)
	fmt.Println("the pond is", (pond/9+250)/500*500, "mB deep, to the nearest 500")
	// Output: the pond is 1500 mB deep, to the nearest 500
}

func ExampleFillBucket() {
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 3, Y: 1, Z: 2}})
	_, err := world.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 2}}, fluidgrid.Water, 500)
	check(err)
	bucket, err := systems.SpawnBucket(world, fluidgrid.Pos{}, 0, fluidgrid.Oak)
	check(err)
	_, err = systems.FillBucket(world, bucket, fluidgrid.Pos{})
	check(err)

	ledger := world.Grid.Ledger(fluidgrid.Water)
	fmt.Println(ledger.Grid, "mB in the grid, and", ledger.Held, "held")
	// Output: 500 mB in the grid, and 1000 held
}
