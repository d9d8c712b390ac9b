package gravity

import "github.com/sluice/sluice/fluidgrid"

// Supports reports whether a body can stand in a tile: it has a floor, a ramp,
// a stair or a grate, or is on top of something solid.
func Supports(grid *fluidgrid.Grid, tile fluidgrid.Pos) bool {
	_, ok := groundOf(grid, tile)
	return ok
}

// groundOf returns what lies between a tile and the one below, if a body cannot pass there.
func groundOf(grid *fluidgrid.Grid, tile fluidgrid.Pos) (fluidgrid.Material, bool) {
	if own := grid.Tile(tile); own.Shape != fluidgrid.Open {
		return own.Material, true
	}
	below := grid.Tile(tile.Below())
	return below.Material, below.Shape.Solid()
}

// highest keeps a position clear of overflow. It is far above the tallest grid.
const highest = 1 << 30

// freePosition brings a position into the world, and out of any solid tile: to
// the side if there is room, and otherwise to the first free tile above.
func freePosition(grid *fluidgrid.Grid, position Vec) Vec {
	size := grid.Size()
	position = Vec{
		clamp(position.X, 0, int32(size.X)*TileWidth-1),
		clamp(position.Y, 0, int32(size.Y)*TileWidth-1),
		clamp(position.Z, 0, highest),
	}
	tile := position.Tile()
	if !grid.Tile(tile).Shape.Solid() {
		return position
	}
	for d := range fluidgrid.Direction(4) {
		if !grid.Tile(tile.Toward(d)).Shape.Solid() {
			return BottomOf(tile.Toward(d))
		}
	}
	for grid.Tile(tile).Shape.Solid() {
		tile = tile.Above()
	}
	return BottomOf(tile)
}
