package systems

import (
	"errors"
	"fmt"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
)

// Install adds the built-in systems to the end of a world's schedule, and
// registers their components. It fails only if their names are taken.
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
		ecs.Register(w, "sluice.name", 1, components.Name),
		ecs.Register(w, "sluice.item", 1, components.Item),
		ecs.Register(w, "sluice.creature", 1, components.Creature),
		ecs.Register(w, "sluice.machine", 1, components.Machine),
		ecs.Register(w, "sluice.source", 1, components.Source),
		ecs.Register(w, "sluice.screw_pump", 1, components.ScrewPump),
	)
	for _, stage := range stages {
		err = errors.Join(err, w.Schedule.Add(stage.name, stage.system))
	}
	return err
}

func fluid(w *ecs.World) func() { return w.Grid.Step }
