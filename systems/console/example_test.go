package console_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/console"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleRun() {
	world, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 32, Y: 32, Z: 8}})
	check(err)
	_, err = world.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 31, Y: 31, Z: 3}}, fluidgrid.Water, fluidgrid.Full)
	check(err)

	player := fluidgrid.Pos{X: 16, Y: 16, Z: 3}
	for _, line := range []string{"/volume", "/tsunami 99", "/tsunami 2", "/inspect"} {
		answer, err := console.Run(world, line, player)
		if err != nil {
			answer = err.Error()
		}
		fmt.Println(answer)
	}
	// Output:
	// (16, 16, 3): 1000 mB, shown as 7/7 or 8/8; chunks awake: 1
	// water: 1000 mB here, 4096000 in the grid, 0 held
	// invalid value: strength is 99, and must be from 0.1 to 12
	// a tsunami of strength 2 at (16, 16, 3) has moved 16760 mB
	// (16, 16, 3): water, surface 5000 mB, depth 5000 mB, current 0.00 east and 0.00 south in tiles a second, swell +0 mB, head 2000 mB
}
