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
	_, blocked := firstSolid(grid, e.tiles(position.limited()))
	return !blocked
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

// free brings a position into the world, and out of the terrain: to the side
// if there is room within its own width, and otherwise to the first room above.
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
	fits := func(position Vec) bool {
		_, blocked := firstSolid(grid, e.tiles(position))
		return !blocked
	}
	if fits(position) {
		return position
	}
	// It is lined up with the tiles first, so that it takes up as few as it can.
	span := e.high.Sub(e.low).Tile()
	at := func(corner fluidgrid.Pos) Vec {
		return BottomOf(corner).Add(Vec{X: int32(span.X) * TileWidth / 2, Y: int32(span.Y) * TileWidth / 2})
	}
	corner := position.Sub(Vec{X: int32(span.X) * TileWidth / 2, Y: int32(span.Y) * TileWidth / 2}).Tile()
	if fits(at(corner)) {
		return at(corner)
	}
	for steps := 1; steps <= max(span.X, span.Y)+1; steps++ {
		for d := range fluidgrid.Direction(4) {
			way := fluidgrid.Pos{}.Toward(d)
			if beside := at(corner.Add(fluidgrid.Pos{X: way.X * steps, Y: way.Y * steps})); fits(beside) {
				return beside
			}
		}
	}
	for !fits(at(corner)) {
		corner = corner.Above()
	}
	return at(corner)
}
