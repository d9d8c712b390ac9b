package gravity

import "github.com/sluice/sluice/fluidgrid"

// Hit is a body striking terrain, or the side of the world.
type Hit struct {
	Speed    int                // just before contact, in units a tick
	Tile     fluidgrid.Pos      // that the body was in
	Normal   fluidgrid.Pos      // the unit vector out of what it struck: Z is 1 for a landing
	Material fluidgrid.Material // of what it struck
}

// axis is a path's progress along Z, X or Y.
type axis struct {
	start, travel, tileSize int32
	tile                    *int
	forward                 fluidgrid.Pos // one tile along the path
}

// toEdge returns how far the path goes before it leaves its tile. Going down,
// that is to the floor itself, so that touching it counts as landing.
func (a *axis) toEdge() int64 {
	low := int64(*a.tile) * int64(a.tileSize)
	switch {
	case a.travel > 0:
		return low + int64(a.tileSize) - int64(a.start)
	case a.forward.Z < 0:
		return int64(a.start) - low
	default:
		return int64(a.start) - low + 1
	}
}

func (a *axis) length() int64 { return int64(max(a.travel, -a.travel)) }

// at returns the position after part/whole of the path, kept within the tile.
func (a *axis) at(part, whole int64) int32 {
	low := int32(*a.tile) * a.tileSize
	return clamp(a.start+scale(a.travel, part, whole), low, low+a.tileSize-1)
}

// sweep follows a path from tile to tile, one face at a time, so that it can
// pass neither a thin floor nor a diagonal seam. It stops at the first obstacle.
func sweep(grid *fluidgrid.Grid, start, travel Vec) (end Vec, hit Hit, struck bool) {
	tile := start.Tile()
	sign := func(n int32) int { return int(clamp(n, -1, 1)) }
	axes := [...]axis{
		{start.Z, travel.Z, LevelHeight, &tile.Z, fluidgrid.Pos{Z: sign(travel.Z)}},
		{start.X, travel.X, TileWidth, &tile.X, fluidgrid.Pos{X: sign(travel.X)}},
		{start.Y, travel.Y, TileWidth, &tile.Y, fluidgrid.Pos{Y: sign(travel.Y)}},
	}
	for {
		// The next edge is at part/whole of the path. It starts just past the end.
		next, part, whole := -1, int64(1), int64(0)
		for i := range axes {
			edge, length := axes[i].toEdge(), axes[i].length()
			if length > 0 && edge <= length && edge*whole < part*length {
				next, part, whole = i, edge, length
			}
		}
		if next < 0 {
			return Vec{start.X + travel.X, start.Y + travel.Y, start.Z + travel.Z}, Hit{}, false
		}

		forward := axes[next].forward
		if material, blocked := obstacle(grid, tile, forward); blocked {
			end = Vec{axes[1].at(part, whole), axes[2].at(part, whole), axes[0].at(part, whole)}
			return end, Hit{Tile: tile, Normal: fluidgrid.Pos{X: -forward.X, Y: -forward.Y, Z: -forward.Z}, Material: material}, true
		}
		if forward.Z < 0 && part == whole { // it ends on the bottom of this tile, and so still in it
			axes[next].start, axes[next].travel = start.Z+travel.Z, 0
		} else {
			tile = tile.Add(forward)
		}
	}
}

// obstacle returns what stops a body going from a tile to the next, if anything does.
func obstacle(grid *fluidgrid.Grid, tile, forward fluidgrid.Pos) (fluidgrid.Material, bool) {
	switch {
	case forward.Z < 0:
		return groundOf(grid, tile)
	case forward.Z > 0:
		return groundOf(grid, tile.Above())
	default:
		next := grid.Tile(tile.Add(forward))
		return next.Material, next.Shape.Solid()
	}
}
