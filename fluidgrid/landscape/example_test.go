package landscape_test

import (
	"errors"
	"fmt"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/systems"
)

func Example() {
	size := fluidgrid.Pos{X: 192, Y: 128, Z: 32}
	world, _ := ecs.New(ecs.Config{Size: size, Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 5500}})
	_ = systems.Install(world)

	land, _ := landscape.Generate(size, 3)
	rivers, _ := land.CarveRivers(world.Grid.Edges(), landscape.UsualCatchment)
	err := errors.Join(land.Paint(world.Grid, false), landscape.FillSea(world.Grid), systems.SpawnRivers(world, rivers, systems.ReserveTicks))

	for range 500 {
		world.Step()
	}
	fmt.Println(err, world.Grid.Amount(rivers[len(rivers)-1].Tile, fluidgrid.Water) > 0)
	// Output: <nil> true
}
