package systems

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// FromSource is the ledger's cause for what river sources add.
const FromSource fluidgrid.Cause = "source"

// SpawnSource makes a river source. It needs no support.
func SpawnSource(w *ecs.World, tile fluidgrid.Pos, source components.SourceData) (*donburi.Entry, error) {
	if source.Rate < 0 {
		return nil, fmt.Errorf("%w: rate %d mB a tick is negative", fluidgrid.ErrInvalid, source.Rate)
	}
	if _, err := w.Grid.Push(tile, source.Fluid, 0, FromSource); err != nil { // pushing nothing checks the tile and the fluid
		return nil, err
	}
	return spawnFixedMachine(w, tile, components.Source, source), nil
}

func sources(w *ecs.World) func() {
	all := ecs.NewQuery(w, components.Machine, components.Source)
	return func() {
		for entry := range all.All() {
			machine := components.Machine.Get(entry)
			machine.Status, machine.Culprit = runSource(w.Grid, machine.Tile, components.Source.Get(entry)), machine.Tile
		}
	}
}

func runSource(grid *fluidgrid.Grid, tile fluidgrid.Pos, source *components.SourceData) components.Status {
	added, err := grid.Push(tile, source.Fluid, source.Rate, FromSource)
	switch {
	case err != nil:
		return components.Broken
	case added > 0:
		return components.Working
	case source.Rate == 0:
		return components.Idle
	case grid.Tile(tile).Shape.Capacity() == 0:
		return components.Blocked
	default:
		return components.NoRoom
	}
}
