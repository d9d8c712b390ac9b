package gravity_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

func ExampleMover_Move() {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 8}})
	if err != nil {
		log.Fatal(err)
	}
	mover, err := gravity.NewMover(grid, gravity.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	stone := gravity.Body{Position: gravity.BottomOf(fluidgrid.Pos{Z: 4})}

	for tick := 1; !stone.Resting; tick++ {
		if hit, struck := mover.Move(&stone, nil); struck {
			fmt.Printf("tick %d: landed in %v at %d units a tick\n", tick, hit.Tile, hit.Speed)
		}
	}
	// Output: tick 16: landed in (0, 0, 0) at 76976 units a tick
}
