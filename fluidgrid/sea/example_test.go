package sea_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/fluidgrid/sea"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A renderer adds the swell to the pool's surface.
func ExampleSwell() {
	grid, err := fluidgrid.New(fluidgrid.Config{
		Size:  fluidgrid.Pos{X: 64, Y: 64, Z: 8},
		Edges: fluidgrid.Edges{West: fluidgrid.SeaEdge, SeaLevel: 5000},
	})
	check(err)
	check(landscape.FillSea(grid))

	wind := sea.Wind{Strength: 80, Toward: fluidgrid.East}
	pool, _ := grid.Pool(fluidgrid.Pos{X: 20, Y: 30, Z: 7})
	for tick := int64(0); tick < 80; tick += 20 {
		fmt.Println(pool.Surface + sea.Swell(grid, 20*sea.Units, 30*sea.Units, 7, tick, wind))
	}
	// Output:
	// 5219
	// 4611
	// 4823
	// 5631
}

// The wind blows on to the east shore, which turns the current along it.
func ExampleCurrent() {
	grid, err := fluidgrid.New(fluidgrid.Config{
		Size:  fluidgrid.Pos{X: 64, Y: 64, Z: 8},
		Edges: fluidgrid.Edges{West: fluidgrid.SeaEdge, SeaLevel: 5000},
	})
	check(err)
	check(landscape.FillSea(grid))

	for _, x := range []int{32, 60, 63} {
		east, south := sea.Current(grid, fluidgrid.Pos{X: x, Y: 32, Z: 4}, sea.Wind{Strength: 80, Toward: fluidgrid.East})
		fmt.Printf("x = %d: %d east, %d south\n", x, east, south)
	}
	// Output:
	// x = 32: 1965 east, 35 south
	// x = 60: 997 east, 2473 south
	// x = 63: 0 east, 3497 south
}
