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
