package walk_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
)

func Example() {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 3, Y: 1, Z: 2}})
	if err != nil {
		log.Fatal(err)
	}
	start, goal := fluidgrid.Pos{}, fluidgrid.Pos{X: 2}

	finder, monitor := walk.NewFinder(grid), walk.NewMonitor(grid, walk.Walker)
	defer monitor.Close()
	path, why := finder.Find(walk.Walker, start, goal, nil)
	steps := walk.Walker.Neighbours(grid, start, nil)
	fmt.Println(path, why, steps)

	if _, err := grid.Fill(goal.Box(), fluidgrid.Water, 600); err != nil {
		fmt.Println(err)
	}
	fmt.Println(monitor.Changes(nil), walk.Walker.Check(grid, goal))
	// Output:
	// [(1, 0, 0) (2, 0, 0)] ok [{(1, 0, 0) 10}]
	// [(2, 0, 0)] too deep
}
