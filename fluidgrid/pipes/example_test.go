package pipes_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
)

// A network needs no world, and its IDs are of any ordered type.
func Example() {
	tanks := map[string]*pipes.Tank{"butt": {Fluid: fluidgrid.Water, MB: 1000}, "trough": {}}
	network := pipes.New(fluidgrid.DefaultFluids(), func(name string) pipes.Vessel { return tanks[name] })
	err := errors.Join(
		network.Add("tap", &pipes.Point[string]{Role: pipes.Output, Machine: "butt"}),
		network.Add("lip", &pipes.Point[string]{Role: pipes.Input, Machine: "trough"}),
		network.Connect("hose", pipes.Pipe[string]{From: "tap", To: "lip", Tier: pipes.Copper()}),
	)
	if err != nil {
		log.Fatal(err)
	}
	for tick := range int64(20) {
		network.Step(tick)
	}
	fmt.Println(tanks["trough"].MB, "mB in a second")
	// Output: 300 mB in a second
}
