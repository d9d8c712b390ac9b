package systems

import (
	"errors"
	"fmt"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/machine"
	"github.com/sluice/sluice/systems/plumbing"
)

// Install adds the built-in systems to the end of a world's schedule, and
// registers their components. It fails only if their names are taken.
func Install(w *ecs.World) error {
	stages := []struct {
		name   string
		system ecs.System
	}{
		{ecs.StageLoads, machine.Loads},
		{ecs.StageSensors, inTurn(levers, plates, gauges, levelControllers)},
		{ecs.StageSignals, machine.Signals},
		{ecs.StageBarriers, inTurn(barriers, sluiceGates)},
		{ecs.StagePower, inTurn(waterWheels, windmills, clutches, machine.Power, gearing(components.Gear), gearing(components.Axle))},
		{ecs.StageSources, inTurn(sources, drains, springs, crossings, faults)},
		{ecs.StagePumps, inTurn(screwPumps, pitcherPumps, siphons)},
		{ecs.StageBuckets, inTurn(buckets, wells)},
		{ecs.StagePipes, inTurn(waterPumps, boilers, tanks, plumbing.Flow, outlets)},
		{ecs.StageTerrain, terrain},
		{ecs.StageFluid, fluid},
		{ecs.StageSupport, inTurn(builtSupport, machineSupport)},
		{ecs.StageWalking, inTurn(walking, boats)},
		{ecs.StageMotion, body.Motion},
		{ecs.StageImpact, body.Impacts},
		{ecs.StageVitals, body.Vitals},
		{ecs.StageHarm, body.Harm(gravity.Harm)},
	}
	for _, taken := range w.Schedule.Timings() {
		for _, stage := range stages {
			if taken.Name == stage.name {
				return fmt.Errorf("cannot install the built-in systems: there is already one called %q", stage.name)
			}
		}
	}

	err := register(w)
	for _, stage := range stages {
		err = errors.Join(err, w.Schedule.Add(stage.name, stage.system))
	}
	return err
}

func inTurn(systems ...ecs.System) ecs.System {
	return func(w *ecs.World) func() {
		var steps []func()
		for _, system := range systems {
			steps = append(steps, system(w))
		}
		return func() {
			for _, step := range steps {
				step()
			}
		}
	}
}

func fluid(w *ecs.World) func() {
	return func() {
		w.Grid.Step()
		for tile, reaction := range w.Grid.Reacted() {
			ecs.Emit(w, components.Reacted{Tick: w.Tick(), Tile: tile, Reaction: reaction})
		}
	}
}
