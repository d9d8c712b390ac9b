package systems

import (
	"errors"
	"fmt"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
)

// Install adds the built-in systems to the end of a world's schedule, and
// their components to its hash. It fails only if their names are taken.
func Install(w *ecs.World) error {
	stages := []struct {
		name   string
		system ecs.System
	}{
		{ecs.StageSources, sources},
		{ecs.StagePumps, screwPumps},
		{ecs.StageFluid, fluid},
		{ecs.StageSupport, machineSupport},
		{ecs.StageMotion, motion},
		{ecs.StageImpact, impacts},
	}
	for _, taken := range w.Schedule.Timings() {
		for _, stage := range stages {
			if taken.Name == stage.name {
				return fmt.Errorf("cannot install the built-in systems: there is already one called %q", stage.name)
			}
		}
	}

	err := errors.Join(
		ecs.Track(w, "sluice.item", components.Item),
		ecs.Track(w, "sluice.creature", components.Creature),
		ecs.Track(w, "sluice.machine", components.Machine),
		ecs.Track(w, "sluice.source", components.Source),
		ecs.Track(w, "sluice.screw_pump", components.ScrewPump),
	)
	for _, stage := range stages {
		err = errors.Join(err, w.Schedule.Add(stage.name, stage.system))
	}
	return err
}

func fluid(w *ecs.World) func() { return w.Grid.Step }
