package gravity

import "github.com/sluice/sluice/fluidgrid"

// Terrain is joined face to face. But a floor holds up nothing above it, since there is air
// over it; and it is joined to the top of a wall beside it, since those are one surface.
var (
	sideJoins  = []fluidgrid.Pos{{Z: -1}, {X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	wallJoins  = append(sideJoins[:5:5], []fluidgrid.Pos{{Z: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}, {X: -1, Z: 1}, {Y: -1, Z: 1}}...)
	floorJoins = append(sideJoins[:5:5], []fluidgrid.Pos{{X: 1, Z: -1}, {Y: 1, Z: -1}, {X: -1, Z: -1}, {Y: -1, Z: -1}}...)
	stairJoins = append(floorJoins[:9:9], fluidgrid.Pos{Z: 1})
	doorJoins  = append(wallJoins[:10:10], floorJoins[5:]...) // for a solid tile that hides a floor
)

func reachesUp(shape fluidgrid.Shape) bool {
	return shape.Solid() || shape == fluidgrid.UpStair || shape == fluidgrid.UpDownStair
}

// joinsOf returns the offsets of the tiles that one of some shape may be joined to.
func joinsOf(shape fluidgrid.Shape) []fluidgrid.Pos {
	switch {
	case shape.Solid():
		return wallJoins
	case reachesUp(shape):
		return stairJoins
	default:
		return floorJoins
	}
}

// joined reports whether the tile at one of those offsets is terrain that joins back.
func (s *Surveyor) joined(offset, tile fluidgrid.Pos) bool {
	if !s.grid.Bounds().Contains(tile) {
		return false
	}
	switch shape, aside := s.grid.Tile(tile).Shape, offset.X|offset.Y != 0; {
	case shape == fluidgrid.Open:
		return false
	case aside && offset.Z != 0:
		return shape.Solid() == (offset.Z < 0) || s.hidesFloor(tile)
	default:
		return offset.Z >= 0 || reachesUp(shape)
	}
}

func (s *Surveyor) hidesFloor(tile fluidgrid.Pos) bool { return s.asking && s.HidesFloor(tile) }

// anchors reports whether a tile is on the bottom or a side of the world.
func (s *Surveyor) anchors(tile fluidgrid.Pos) bool { return tile.Z == 0 || s.grid.IsSide(tile) }
