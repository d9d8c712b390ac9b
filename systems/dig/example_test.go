package dig_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/dig"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 8, Y: 8, Z: 4}})
	check(err)
	check(systems.Install(w))
	check(w.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 4}, Max: fluidgrid.Pos{X: 7, Y: 7}}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	report := func(errand *components.WalkToData) {
		for !w.Asleep() {
			w.Step()
		}
		fmt.Println(errand.Status, errand.Reason)
	}

	dwarf, err := systems.SpawnCreature(w, fluidgrid.Pos{}, 0)
	check(err)
	check(systems.WalkTo(w, dwarf, fluidgrid.Pos{X: 7, Y: 7, Z: 1}))
	report(components.WalkTo.Get(dwarf))

	order := dig.Order{Job: dig.Carve, Tile: fluidgrid.Pos{X: 4, Y: 2}}
	check(order.Do(w))
	fmt.Println("the ramp is", walk.Ramp(w.Grid, order.Tile))
	report(components.WalkTo.Get(dwarf))
	// Output:
	// stuck no path
	// the ramp is ok
	// arrived ok
}
