// Package survey reads a world's open water: at one place with [Inspect], and for a whole map to draw with [Map].
package survey

import (
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/machine"
)

// Reading is the fluid at one place. Heights are in mB.
type Reading struct {
	// Pool is that which the tile is in or over: its Fluid, Floor and Surface. It is zero if there is none.
	fluidgrid.Pool
	// East and South are the current, with the sea's, in the units of package gravity a tick.
	East, South int32
	Swell       int // over the Surface, in this tick
	Head        int // on the bottom of the tile
}

// Inspect reads the fluid at a tile.
func Inspect(w *ecs.World, tile fluidgrid.Pos) (Reading, error) {
	if err := w.Grid.CheckPos(tile); err != nil {
		return Reading{}, err
	}
	wind, middle := machine.Wind(w), gravity.BottomOf(tile)
	r := Reading{Swell: sea.Swell(w.Grid, middle.X, middle.Y, tile.Z, w.Grid.Tick(), wind), Head: w.Grid.Head(tile)}
	r.Pool, _ = w.Grid.Pool(tile)
	r.East, r.South = current(w.Grid, tile, wind)
	return r, nil
}

func current(grid *fluidgrid.Grid, tile fluidgrid.Pos, wind sea.Wind) (east, south int32) {
	flow, _ := grid.Drift(tile)
	east, south = sea.Current(grid, tile, wind)
	return east + flow.East, south + flow.South
}
