package systems

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// The ledger's causes for what river sources add and drains take.
const (
	FromSource fluidgrid.Cause = "source"
	ToDrain    fluidgrid.Cause = "drain"
)

// SpawnSource makes a river source. It needs no support.
func SpawnSource(w *ecs.World, tile fluidgrid.Pos, source components.SourceData) (*donburi.Entry, error) {
	if err := checkRate(source.Rate); err != nil {
		return nil, err
	}
	if _, err := w.Grid.Push(tile, source.Fluid, 0, FromSource); err != nil { // pushing nothing checks the tile and the fluid
		return nil, err
	}
	return machine.Spawn(w, tile, components.Source, source)
}

// SpawnDrain makes a drain. It needs no support.
func SpawnDrain(w *ecs.World, tile fluidgrid.Pos, drain components.DrainData) (*donburi.Entry, error) {
	if err := checkRate(drain.Rate); err != nil {
		return nil, err
	}
	return machine.Spawn(w, tile, components.Drain, drain)
}

func checkRate(rate int) error {
	if rate < 0 {
		return fmt.Errorf("%w: rate %d mB a tick is negative", fluidgrid.ErrInvalid, rate)
	}
	return nil
}

func sources(w *ecs.World) func() {
	return machine.NewRunner(w, components.Source, func(t machine.Turn, source *components.SourceData) machine.Outcome {
		added, err := w.Grid.Push(t.Tile, source.Fluid, source.Rate, FromSource)
		return t.Is(statusAtRate(w.Grid.Tile(t.Tile), source.Rate, added, err, components.NoRoom))
	}).Step
}

func drains(w *ecs.World) func() {
	return machine.NewRunner(w, components.Drain, func(t machine.Turn, drain *components.DrainData) machine.Outcome {
		fluid, _ := w.Grid.Contents(t.Tile)
		removed, err := w.Grid.Take(t.Tile, fluid, drain.Rate, ToDrain)
		return t.Is(statusAtRate(w.Grid.Tile(t.Tile), drain.Rate, removed, err, components.Dry))
	}).Step
}

func statusAtRate(tile fluidgrid.Tile, rate, moved int, err error, stalled components.Status) components.Status {
	switch {
	case err != nil:
		return components.Broken
	case moved > 0:
		return components.Working
	case rate == 0:
		return components.Idle
	case tile.Shape.Capacity() == 0:
		return components.Blocked
	default:
		return stalled
	}
}
