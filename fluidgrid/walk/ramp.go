package walk

import "github.com/sluice/sluice/fluidgrid"

// Ramp returns OK if a tile is a ramp that a walker can climb, whatever fluid is on it. Otherwise it is NoRamp, Covered, NoWall or NoTop.
func Ramp(grid *fluidgrid.Grid, tile fluidgrid.Pos) Reason {
	v, worst := view{grid: grid, profile: Walker}, OK
	for _, side := range compass {
		top := tile.Add(side).Above()
		why := v.slope(tile, top, grid.Tile(tile).Shape)
		if shape := grid.Tile(top).Shape; why == OK && (shape.Solid() && shape != fluidgrid.Door || !grid.Bounds().Contains(top)) {
			why = NoTop
		}
		if why == OK {
			return OK
		}
		worst = max(worst, why)
	}
	return worst
}

// DownSlope reports whether a tile is the open space over a ramp.
func DownSlope(grid *fluidgrid.Grid, tile fluidgrid.Pos) bool {
	return grid.Tile(tile).Shape == fluidgrid.Open && grid.Tile(tile.Below()).Shape.IsRamp()
}

// HasWall reports whether a wall or a fortification is beside a tile, diagonals included. The sides of the world are none.
func HasWall(grid *fluidgrid.Grid, tile fluidgrid.Pos) bool {
	for _, side := range compass {
		if isWall(grid, tile.Add(side)) {
			return true
		}
	}
	return false
}

// LeansOn reports whether a ramp can lead up on to a shape.
func LeansOn(shape fluidgrid.Shape) bool {
	return shape == fluidgrid.Wall || shape == fluidgrid.Fortification
}

func isWall(grid *fluidgrid.Grid, p fluidgrid.Pos) bool {
	return LeansOn(grid.Tile(p).Shape) && grid.Bounds().Contains(p)
}

func passesOver(shape fluidgrid.Shape) bool {
	return shape == fluidgrid.Open || shape == fluidgrid.Hatch
}

// slope joins a tile to one diagonally above.
func (v *view) slope(foot, top fluidgrid.Pos, shape fluidgrid.Shape) Reason {
	switch {
	case !shape.IsRamp():
		return NoRamp
	case !passesOver(v.grid.Tile(foot.Above()).Shape):
		return Covered
	case v.profile.has(Wagon):
		return v.wagonSlope(foot, top)
	case !isWall(v.grid, top.Below()):
		return NoWall
	default:
		return OK
	}
}

// wagonSlope goes straight up the middle of three ramps.
func (v *view) wagonSlope(foot, top fluidgrid.Pos) Reason {
	across := fluidgrid.Pos{X: top.Y - foot.Y, Y: top.X - foot.X}
	if across.X != 0 && across.Y != 0 {
		return TooNarrow
	}
	for _, side := range [...]fluidgrid.Pos{across, {X: -across.X, Y: -across.Y}} {
		if p := foot.Add(side); !v.crossesBroadFace(side) && (!v.grid.Tile(p).Shape.IsRamp() || !passesOver(v.grid.Tile(p.Above()).Shape)) {
			return TooNarrow
		}
	}
	return OK
}
