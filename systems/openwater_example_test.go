package systems_test

import (
	"fmt"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/machine"
)

func ExampleSpawnBoat() {
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 16, Y: 1, Z: 4}})
	_, err := world.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 15, Z: 1}}, fluidgrid.Water, fluidgrid.Full)
	check(err)

	jetty := fluidgrid.Pos{X: 0, Z: 2}
	boat, err := systems.SpawnBoat(world, jetty, 0, fluidgrid.Iron)
	check(err)
	dwarf, err := systems.SpawnCreature(world, jetty, 0)
	check(err)
	check(body.PickUp(world, boat, dwarf))

	components.Boat.Get(boat).East = gravity.TileWidth / 10 // two tiles a second
	for !world.Asleep() {
		world.Step()
	}
	fmt.Println(components.Position.Get(dwarf).Tile(), components.Creature.Get(dwarf).Health)
	// Output: (15, 0, 1) unhurt
}

func ExampleSpawnFault() {
	world := installed(ecs.Config{
		Size:  fluidgrid.Pos{X: 64, Y: 1, Z: 12},
		Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 6000},
	})
	check(landscape.FillSea(world.Grid))
	_, err := systems.SpawnFault(world, fluidgrid.Pos{X: 32}, components.FaultData{Next: 100})
	check(err)

	for range 200 {
		world.Step()
		for tsunami := range ecs.Events[components.Tsunami](world) {
			fmt.Println("strength", tsunami.Strength, "at", tsunami.Tile, "in tick", tsunami.Tick)
		}
	}
	// Output: strength 4 at (32, 0, 0) in tick 100
}

func ExampleSetWind() {
	world := installed(ecs.Config{Size: fluidgrid.Pos{X: 8, Y: 8, Z: 8}})
	check(systems.SetWind(world, 60))
	check(systems.TurnWind(world, fluidgrid.North))
	fmt.Println(machine.Wind(world))
	fmt.Println(systems.SetWind(world, 120))
	// Output:
	// {60 north}
	// invalid value: wind is 120, and must be from 0 to 100
}
