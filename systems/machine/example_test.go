package machine_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// MisterData is a game's own machine. While it has power, it turns the water in its tile into steam.
type MisterData struct{ Rate int }

var Mister = donburi.NewComponentType[MisterData]()

func misters(w *ecs.World) func() {
	return machine.NewRunner(w, Mister, func(t machine.Turn, mister *MisterData) machine.Outcome {
		if t.Power != components.Working {
			return t.Is(components.Unpowered)
		}
		mB, _ := w.Grid.Take(t.Tile, fluidgrid.Water, mister.Rate, "misted")
		if mB == 0 {
			return t.Is(components.Dry) // and it sleeps, until the grid around it changes
		}
		_, _ = w.Grid.Release(t.Tile, fluidgrid.Steam, 10*mB)
		return t.Is(components.Working)
	}).Step
}

func Example() {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 2, Y: 1, Z: 4}})
	check(err)
	check(systems.Install(w))
	check(ecs.Register(w, "mister", 1, Mister))
	check(w.Schedule.After(ecs.StagePumps, "misters", misters))

	mister, err := machine.Build(w, fluidgrid.Pos{}, Mister, MisterData{Rate: 25}, components.Drive)
	check(err)
	components.Drive.SetValue(mister, components.DriveData{Uses: 20, Ports: components.AllPorts})
	_, err = systems.SpawnWindmill(w, fluidgrid.Pos{X: 1}, components.GeneratorData{})
	check(err)

	status := func() {
		w.Step()
		fmt.Println(components.Machine.Get(mister).Status)
	}
	status()
	check(systems.SetWind(w, 60))
	status()
	_, err = w.Grid.Pour(fluidgrid.Pos{}, fluidgrid.Water, 1000)
	check(err)
	status()
	// Output:
	// unpowered
	// dry
	// working
}

func ExampleLink() {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 8, Y: 8, Z: 2}})
	check(err)
	check(systems.Install(w))
	gate, err := systems.SpawnBarrier(w, fluidgrid.Pos{X: 4, Y: 4}, components.BarrierData{Kind: components.Floodgate})
	check(err)
	lever, err := systems.SpawnLever(w, fluidgrid.Pos{}, components.LeverData{On: true})
	check(err)
	check(machine.Link(w, lever, gate))

	for !w.Asleep() {
		w.Step()
	}
	fmt.Println(components.Machine.Get(gate).Status, "by tick", w.Tick())
	// Output: open by tick 102
}
