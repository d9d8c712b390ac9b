package systems

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

const (
	// crankTicks is how often a controller moves its gate. Faster, it would chase every wave.
	crankTicks = 10
	// mBAnEighth is how far off a pond must be for each eighth that its gate opens.
	mBAnEighth = 16
)

// SpawnLevelController makes a controller for a gauge and a sluice gate that already exist.
func SpawnLevelController(w *ecs.World, tile fluidgrid.Pos, controller components.LevelControllerData) (*donburi.Entry, error) {
	if partOf(w, controller.Gauge, components.Gauge) == nil {
		return nil, fmt.Errorf("%w: entity %d is not a gauge", fluidgrid.ErrInvalid, controller.Gauge)
	}
	if partOf(w, controller.Gate, components.SluiceGate) == nil {
		return nil, fmt.Errorf("%w: entity %d is not a sluice gate", fluidgrid.ErrInvalid, controller.Gate)
	}
	if err := checkLevel(w.Grid, controller.Level); err != nil {
		return nil, err
	}
	return machine.Build(w, tile, components.LevelController, controller)
}

func checkLevel(grid *fluidgrid.Grid, level int) error {
	return checkSetting("level", level, 0, grid.Size().Z*fluidgrid.Full)
}

// partOf returns nil unless an entity exists and has a component.
func partOf[T any](w *ecs.World, id components.ID, component *donburi.ComponentType[T]) *T {
	if entry, ok := w.Find(id); ok && entry.HasComponent(component) {
		return component.Get(entry)
	}
	return nil
}

func levelControllers(w *ecs.World) func() {
	return machine.NewRunner(w, components.LevelController, func(t machine.Turn, c *components.LevelControllerData) machine.Outcome {
		return machine.Outcome{Status: control(w, c), Culprit: t.Tile, Again: true} // it goes by other machines
	}).Step
}

func control(w *ecs.World, c *components.LevelControllerData) components.Status {
	gauge, gate := partOf(w, c.Gauge, components.Gauge), partOf(w, c.Gate, components.SluiceGate)
	switch {
	case gauge == nil || gate == nil:
		return components.Unlinked
	case checkLevel(w.Grid, c.Level) != nil:
		return components.Broken
	}
	off := gauge.Surface - c.Level
	if c.Feeds {
		off = -off
	}
	// Within 2 mB it is level, so that the gate shuts and the pond can sleep.
	wanted := min(max((off-2+mBAnEighth-1)/mBAnEighth, 0), 8)
	if wanted == 0 && gate.Eighths == 0 {
		return components.Idle
	}
	if wanted != gate.Eighths {
		w.KeepAwake()
	}
	switch {
	case off < -8*mBAnEighth: // it has overshot
		gate.Eighths = 0
	case w.Tick()%crankTicks == 0:
		gate.Eighths += cmp.Compare(wanted, gate.Eighths)
	}
	return components.Working
}
