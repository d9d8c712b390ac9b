package gravity

import "github.com/sluice/sluice/fluidgrid"

// Supports reports whether a body can stand in a tile: it has a floor, a ramp,
// a stair or a grate, or is on top of something solid.
func Supports(grid *fluidgrid.Grid, tile fluidgrid.Pos) bool {
	_, ok := grid.Footing(tile)
	return ok
}

// firstFooting returns what lies under the lowest of some tiles, if a body cannot pass there.
func firstFooting(grid *fluidgrid.Grid, tiles fluidgrid.Box) (fluidgrid.Material, bool) {
	if tiles.Max.Z = tiles.Min.Z; tiles.Min == tiles.Max {
		return grid.Footing(tiles.Min)
	}
	for p := range tiles.Tiles {
		if material, ok := grid.Footing(p); ok {
			return material, true
		}
	}
	return 0, false
}

func (e *extent) grounded(grid *fluidgrid.Grid, position Vec) (ok bool) {
	if position.Z%LevelHeight == 0 {
		_, ok = firstFooting(grid, e.tiles(position))
	}
	return ok
}

// Grounded reports whether a shape at a position is standing on something.
func Grounded(grid *fluidgrid.Grid, shape Shape, position Vec) bool {
	e := shape.extent(sizeOf(grid))
	return e.grounded(grid, position.limited())
}
