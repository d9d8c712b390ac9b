package survey_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/systems/survey"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// From west to east: a town, its sea wall, a beach and the sea.
func ExampleMap() {
	world, err := ecs.New(ecs.Config{
		Size:  fluidgrid.Pos{X: 4, Y: 1, Z: 12},
		Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 2500},
	})
	check(err)
	land := landscape.Heightmap{X: 4, Y: 1, Heights: []int32{3000, 8000, 3000, 0}}
	check(land.Paint(world.Grid, false))
	check(landscape.FillSea(world.Grid))

	chart, err := survey.Map(world, 1)
	check(err)
	for _, sample := range chart.Samples {
		fmt.Printf("%v, %d mB deep, hazard %v\n", sample.Kind, sample.Depth, sample.Hazard)
	}
	// Output:
	// basin, 0 mB deep, hazard false
	// land, 0 mB deep, hazard false
	// land, 0 mB deep, hazard true
	// sea, 2500 mB deep, hazard false
}

func ExampleInspect() {
	world, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 4, Y: 4, Z: 4}})
	check(err)
	_, err = world.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 3, Y: 3, Z: 2}}, fluidgrid.Water, fluidgrid.Full)
	check(err)

	reading, err := survey.Inspect(world, fluidgrid.Pos{X: 1, Y: 1, Z: 1})
	check(err)
	fmt.Println("depth", reading.Depth(), "head", reading.Head)
	// Output: depth 3000 head 2000
}
