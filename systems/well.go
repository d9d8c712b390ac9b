package systems

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// SpawnWell makes a well with an empty bucket, over a tile that the bucket can go down from.
func SpawnWell(w *ecs.World, tile fluidgrid.Pos, well components.WellData) (*donburi.Entry, error) {
	if err := machine.CheckClear(w, tile); err != nil {
		return nil, err
	}
	if shape := w.Grid.Tile(tile).Shape; !passesBucket(shape) {
		return nil, fmt.Errorf("tile %v is %w: it is a %v, and a well needs air or a grate under it", tile, machine.ErrObstructed, shape)
	}
	return machine.Build(w, tile, components.Well, well, components.Bucket)
}

func passesPipe(shape fluidgrid.Shape) bool {
	return shape == fluidgrid.Open || shape == fluidgrid.FloorGrate || shape == fluidgrid.WallGrate
}

func passesBucket(shape fluidgrid.Shape) bool { return passesPipe(shape) || shape == fluidgrid.Hatch }

// plumb returns the first tile at or below one in which fluid lies, or else why there is none that a hand machine can draw.
func plumb(grid *fluidgrid.Grid, tile fluidgrid.Pos, passes func(fluidgrid.Shape) bool) (fluidgrid.Pos, fluidgrid.Fluid, machine.Outcome) {
	for ; ; tile = tile.Below() {
		shape := grid.Tile(tile).Shape
		if shape.ClosedAbove() {
			return tile, 0, machine.Because(components.Blocked, tile)
		}
		if pooled(grid, tile) {
			pool, _ := grid.Pool(tile)
			return tile, pool.Fluid, heatFault(grid, pool.Fluid, tile)
		}
		if grid.Tile(tile.Below()).Shape.ClosedAbove() { // the bottom of the shaft
			return tile, 0, machine.Because(components.Dry, tile)
		}
		if !passes(shape) {
			return tile, 0, machine.Because(components.Blocked, tile)
		}
	}
}

func heatFault(grid *fluidgrid.Grid, fluid fluidgrid.Fluid, tile fluidgrid.Pos) machine.Outcome {
	if grid.Fluid(fluid).Temperature == fluidgrid.Hot {
		return machine.Because(components.WrongFluid, tile)
	}
	return machine.Outcome{}
}

func wells(w *ecs.World) func() {
	return machine.NewRunner(w, components.Well, func(t machine.Turn, well *components.WellData) machine.Outcome {
		well.Draw = well.Draw || t.Switched() && t.Signal > 0
		tile, fluid, fault := plumb(w.Grid, t.Tile, passesBucket)
		bucket := components.Bucket.Get(t.Entry)
		switch {
		case fault.Status != "":
			return fault
		case !well.Draw:
			return t.Is(components.Idle)
		case bucket.MB != 0:
			return t.Is(components.NoRoom)
		}
		tile.Z = max(tile.Z, surfaceTile(w.Grid, tile).Z) // in a flooded well, the top fluid may be higher
		if mB, _ := w.Grid.Scoop(tile, fluid, fluidgrid.Full, fluidgrid.Held); mB > 0 {
			*bucket, well.Draw = components.BucketData{Fluid: fluid, MB: mB}, false
			return t.Is(components.Working)
		}
		return machine.Because(components.Dry, tile)
	}, components.Bucket).Step
}

// surfaceTile returns the highest wet tile of the pool that a tile is in or over.
func surfaceTile(grid *fluidgrid.Grid, tile fluidgrid.Pos) fluidgrid.Pos {
	pool, _ := grid.Pool(tile)
	tile.Z = (pool.Surface - 1) / fluidgrid.Full
	return tile
}
