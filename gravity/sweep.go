package gravity

import "github.com/sluice/sluice/fluidgrid"

// Hit is a body striking terrain, the side of the world, or a creature.
type Hit struct {
	Velocity Vec                // just before contact
	Speed    int                // the length of that
	Tile     fluidgrid.Pos      // that the body was in
	Normal   fluidgrid.Pos      // the unit vector out of what it struck: Z is 1 for a landing
	Material fluidgrid.Material // of what it struck
}

// Sweep moves a shape in a straight line until it meets terrain, for a game's own
// character controller. It passes neither a thin floor nor a diagonal seam. A shape that starts
// in the terrain is moved out first, or goes as a point if there is no room for it nearby. Travel is limited to 100 levels' worth on each axis.
func Sweep(grid *fluidgrid.Grid, shape Shape, start, travel Vec) (end Vec, hit Hit, struck bool) {
	e, travel := shape.extent(sizeOf(grid)), travel.within(fastest)
	if end, hit, struck = e.sweep(grid, e.free(grid, sizeOf(grid), start), travel); struck {
		hit.Velocity, hit.Speed = travel, travel.Length()
	}
	return end, hit, struck
}

// Slide is Sweep that goes on along whatever it meets. It returns the sum of
// their normals: Z is 1 if it ends on the ground and was going down, and X is -1 at a wall to the east.
func Slide(grid *fluidgrid.Grid, shape Shape, start, travel Vec) (end Vec, normals fluidgrid.Pos) {
	e := shape.extent(sizeOf(grid))
	end, _, normals = e.slide(grid, e.free(grid, sizeOf(grid), start), travel.within(fastest))
	return end, normals
}

func (e *extent) slide(grid *fluidgrid.Grid, start, travel Vec) (end Vec, first Hit, normals fluidgrid.Pos) {
	for {
		end, hit, struck := e.sweep(grid, start, travel)
		if !struck {
			return end, first, normals
		}
		if normals == (fluidgrid.Pos{}) {
			first = hit
		}
		start, travel, normals = end, travel.Sub(end.Sub(start)), normals.Add(hit.Normal)
		travel = travel.with(axisOf(hit.Normal), 0)
	}
}

// clear reports whether a point has nothing near its path, and so needs no sweep.
func (e *extent) clear(grid *fluidgrid.Grid, start, end Vec) bool {
	return e.isPoint() && end.X|end.Y|end.Z >= 0 && (end.Z >= start.Z || uint32(end.Z)%LevelHeight != 0) && grid.Passable(start.insideTile(), end.insideTile())
}

// front is the progress of a shape's leading side along one axis.
type front struct {
	start, travel, tileSize int32
	tile                    int32 // that it has reached
	lead                    int32 // from the position to this side
	down                    bool
}

func newFront(start, travel, low, high, tileSize int32) front {
	lead := low
	if travel > 0 {
		lead = high
	}
	return front{start: start + lead, travel: travel, tileSize: tileSize, tile: (start + lead) / tileSize, lead: lead}
}

// toEdge returns how far it goes before it leaves its tile. Going down,
// that is to the floor itself, so that touching it counts as landing.
func (f *front) toEdge() int64 {
	low := int64(f.tile) * int64(f.tileSize)
	switch {
	case f.travel > 0:
		return low + int64(f.tileSize) - int64(f.start)
	case f.down:
		return int64(f.start) - low
	default:
		return int64(f.start) - low + 1
	}
}

// at returns the position after part/whole of the path, with the front kept within its tile.
func (f *front) at(part, whole int64) int32 {
	low := f.tile * f.tileSize
	return clamp(f.start+scale(f.travel, part, whole), low, low+f.tileSize-1) - f.lead
}

// sweep follows a path from tile to tile, one face at a time, and stops at the first obstacle. The start must be free.
func (e *extent) sweep(grid *fluidgrid.Grid, start, travel Vec) (end Vec, hit Hit, struck bool) {
	fronts := [...]front{
		alongZ: newFront(start.Z, travel.Z, e.low.Z, e.high.Z, LevelHeight),
		alongX: newFront(start.X, travel.X, e.low.X, e.high.X, TileWidth),
		alongY: newFront(start.Y, travel.Y, e.low.Y, e.high.Y, TileWidth),
	}
	fronts[alongZ].down = travel.Z < 0
	for {
		// The next edge is at part/whole of the path. It starts just past the end.
		next, part, whole := axis(-1), int64(1), int64(0)
		for i := range fronts {
			edge, length := fronts[i].toEdge(), int64(abs(fronts[i].travel))
			if length > 0 && edge <= length && edge*whole < part*length {
				next, part, whole = axis(i), edge, length
			}
		}
		if next < 0 {
			return start.Add(travel), Hit{}, false
		}

		f, here := &fronts[next], Vec{fronts[alongX].at(part, whole), fronts[alongY].at(part, whole), fronts[alongZ].at(part, whole)}
		way := clamp(f.travel, -1, 1)
		if material, blocked := e.obstacle(grid, e.tiles(here), next, int(way)); blocked {
			return here, Hit{Tile: here.Tile(), Normal: next.unit(int(-way)), Material: material}, true
		}
		if f.down && part == whole { // it ends on the bottom of this tile, and so still in it
			f.start, f.travel = f.start+f.travel, 0
		} else {
			f.tile += way
		}
	}
}

// obstacle returns what stops a body that is in some tiles from going one further, if anything does.
func (e *extent) obstacle(grid *fluidgrid.Grid, tiles fluidgrid.Box, along axis, way int) (fluidgrid.Material, bool) {
	switch {
	case along == alongZ && way < 0:
		return firstFooting(grid, tiles)
	case along == alongZ:
		if tiles.Min.Z = tiles.Max.Z + 1; e.isPoint() && isStairwell(grid.Tile(tiles.Min).Shape) {
			return 0, false
		}
		return firstFooting(grid, tiles)
	case along == alongX && way < 0:
		tiles.Min.X, tiles.Max.X = tiles.Min.X-1, tiles.Min.X-1
	case along == alongX:
		tiles.Min.X, tiles.Max.X = tiles.Max.X+1, tiles.Max.X+1
	case way < 0:
		tiles.Min.Y, tiles.Max.Y = tiles.Min.Y-1, tiles.Min.Y-1
	default:
		tiles.Min.Y, tiles.Max.Y = tiles.Max.Y+1, tiles.Max.Y+1
	}
	return firstSolid(grid, tiles)
}

// isStairwell reports whether a shape is a stair that is open underneath. A point rises through it, as fluid does.
func isStairwell(shape fluidgrid.Shape) bool {
	return shape == fluidgrid.DownStair || shape == fluidgrid.UpDownStair
}
