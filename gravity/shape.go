package gravity

import "github.com/sluice/sluice/fluidgrid"

// Shape is an upright box with a square foot, in units, of up to MaxTiles each way.
// One that is TileWidth by LevelHeight just fits in a tile. In a world that is narrower, it is as wide as the world.
type Shape struct {
	Width  int32 `cbor:",omitempty"`
	Height int32 `cbor:",omitempty"`
}

// MaxTiles is the most tiles across or up a Shape. A larger one is cut down to that.
const MaxTiles = 16

// extent is the first and last units of a shape, from its position.
type extent struct{ low, high Vec }

func (s Shape) extent(world Vec) extent {
	width := clamp(s.Width, 1, MaxTiles*TileWidth)
	x, y := min(width, world.X), min(width, world.Y)
	return extent{Vec{X: -x / 2, Y: -y / 2}, Vec{(x - 1) / 2, (y - 1) / 2, clamp(s.Height, 1, MaxTiles*LevelHeight) - 1}}
}

func (e *extent) isPoint() bool { return e.low.X|e.low.Y|e.high.Z == 0 }

func (e *extent) tiles(position Vec) fluidgrid.Box {
	return fluidgrid.Box{Min: position.Add(e.low).Tile(), Max: position.Add(e.high).Tile()}
}

// Tiles returns those that a shape touches at a position.
func (s Shape) Tiles(position Vec) fluidgrid.Box {
	e := s.extent(Vec{X: highest, Y: highest})
	return e.tiles(position.limited())
}

// highest keeps a position clear of overflow. It is far above the tallest grid.
const highest = 1 << 30

// widest is as far past the widest grid.
const widest = fluidgrid.MaxSide*TileWidth + 1<<27

func (v Vec) limited() Vec {
	return Vec{clamp(v.X, -widest, widest), clamp(v.Y, -widest, widest), clamp(v.Z, -highest, highest)}
}

func sizeOf(grid *fluidgrid.Grid) Vec {
	size := grid.Size()
	return Vec{X: int32(size.X) * TileWidth, Y: int32(size.Y) * TileWidth, Z: highest}
}

// Fits reports whether a shape at a position is inside the world, and clear of walls and floors.
func Fits(grid *fluidgrid.Grid, shape Shape, position Vec) bool {
	e := shape.extent(sizeOf(grid))
	return e.fits(grid, position.limited())
}

// firstSolid returns what keeps a body from some tiles: a solid one, or a floor above its feet.
func firstSolid(grid *fluidgrid.Grid, tiles fluidgrid.Box) (fluidgrid.Material, bool) {
	if tiles.Min == tiles.Max {
		tile := grid.Tile(tiles.Min)
		return tile.Material, tile.Shape.Solid()
	}
	for p := range tiles.Tiles {
		if tile := grid.Tile(p); tile.Shape.Solid() || p.Z > tiles.Min.Z && tile.Shape != fluidgrid.Open {
			return tile.Material, true
		}
	}
	return 0, false
}

// free brings a position into the world, and out of the terrain: to the side if there is room within its own width.
// A box that finds none shrinks to a point, so that a low roof never sends it up through the rock. A point goes to the first room above.
func (e *extent) free(grid *fluidgrid.Grid, world, position Vec) Vec {
	position = Vec{
		clamp(position.X, -e.low.X, world.X-1-e.high.X),
		clamp(position.Y, -e.low.Y, world.Y-1-e.high.Y),
		clamp(position.Z, 0, highest),
	}
	if e.isPoint() && !grid.Tile(position.insideTile()).Shape.Solid() {
		return position
	}
	return e.nearestFree(grid, position)
}

func (e *extent) nearestFree(grid *fluidgrid.Grid, position Vec) Vec {
	if e.fits(grid, position) {
		return position
	}
	tile := position.insideTile()
	buried := grid.Tile(tile).Shape.Solid()
	if beside, found := e.roomBeside(grid, position, buried); found {
		return beside
	}
	if !e.isPoint() {
		*e = extent{}
		return e.nearestFree(grid, position)
	}
	for grid.Tile(tile).Shape.Solid() {
		tile = tile.Above()
	}
	return BottomOf(tile)
}

func (e *extent) fits(grid *fluidgrid.Grid, position Vec) bool {
	_, blocked := firstSolid(grid, e.tiles(position))
	return !blocked
}

// roomBeside looks on one level. Unless its feet are buried, the place that it finds overlaps the one that it had.
func (e *extent) roomBeside(grid *fluidgrid.Grid, position Vec, buried bool) (room Vec, found bool) {
	// It is lined up with the tiles first, so that it takes up as few as it can.
	span := e.high.Sub(e.low).Tile()
	toMiddle := Vec{X: int32(span.X) * TileWidth / 2, Y: int32(span.Y) * TileWidth / 2}
	corner, furthest := position.Sub(toMiddle).Tile(), max(span.X, span.Y)
	if room = BottomOf(corner).Add(toMiddle); e.fits(grid, room) {
		return room, true
	}
	if buried {
		furthest++
	}
	for steps := 1; steps <= furthest; steps++ {
		for d := range fluidgrid.Direction(4) {
			way := fluidgrid.Pos{}.Toward(d)
			if room = BottomOf(corner.Add(fluidgrid.Pos{X: way.X * steps, Y: way.Y * steps})).Add(toMiddle); e.fits(grid, room) {
				return room, true
			}
		}
	}
	return Vec{}, false
}
