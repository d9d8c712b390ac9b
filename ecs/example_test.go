package ecs_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// A system counts fuses down, and tells the rest of the game through an event of its own.
func Example() {
	type Bang struct{ ID components.ID }
	fuse := donburi.NewComponentType[int]()
	burnFuses := func(world *ecs.World) func() {
		lit := ecs.NewQuery(world, fuse)
		return func() {
			for entry := range lit.All() {
				if *fuse.Get(entry)--; fuse.GetValue(entry) == 0 {
					ecs.Emit(world, Bang{components.StableID.GetValue(entry)})
					entry.Remove()
				}
			}
		}
	}

	world, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 4, Y: 4, Z: 4}})
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Schedule.Add("fuses", burnFuses); err != nil {
		log.Fatal(err)
	}
	fuse.SetValue(world.Spawn(fuse), 3)
	fuse.SetValue(world.Spawn(fuse), 2)

	for range 5 {
		world.Step()
		for bang := range ecs.Events[Bang](world) {
			fmt.Println("tick", world.Tick(), "entity", bang.ID)
		}
	}
	// Output:
	// tick 2 entity 2
	// tick 3 entity 1
}
