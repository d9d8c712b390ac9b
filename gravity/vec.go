package gravity

import (
	"math"

	"github.com/sluice/sluice/fluidgrid"
)

// The size of a tile, in units.
const (
	TileWidth   = 100_000
	LevelHeight = 150_000
)

// unitsPerMB converts the grid's heights to units.
const unitsPerMB = LevelHeight / fluidgrid.Full

// Vec is a position in units, or a velocity in units a tick. Z is up.
type Vec struct{ X, Y, Z int32 }

// BottomOf returns the centre of the bottom of a tile, where a body stands in it.
func BottomOf(tile fluidgrid.Pos) Vec {
	return Vec{int32(tile.X*TileWidth + TileWidth/2), int32(tile.Y*TileWidth + TileWidth/2), int32(tile.Z * LevelHeight)}
}

// Tile returns the tile that a position is in.
func (v Vec) Tile() fluidgrid.Pos {
	return fluidgrid.Pos{X: floorDivide(v.X, TileWidth), Y: floorDivide(v.Y, TileWidth), Z: floorDivide(v.Z, LevelHeight)}
}

// Length returns the length of v, rounded down.
func (v Vec) Length() int {
	square := func(n int32) uint64 { return uint64(int64(n) * int64(n)) }
	return int(math.Sqrt(float64(square(v.X) + square(v.Y) + square(v.Z)))) // IEEE roots agree on every platform
}

func floorDivide(n, by int32) int {
	if n < 0 {
		return int((n+1)/by) - 1
	}
	return int(n / by)
}

// scale returns n × part / whole, rounded towards zero.
func scale(n int32, part, whole int64) int32 { return int32(int64(n) * part / whole) }

func clamp(n, low, high int32) int32 { return min(max(n, low), high) }

func abs(n int32) int32 { return max(n, -n) }

// Add returns the sum of two vectors.
func (v Vec) Add(other Vec) Vec { return Vec{v.X + other.X, v.Y + other.Y, v.Z + other.Z} }

// Sub returns their difference.
func (v Vec) Sub(other Vec) Vec { return Vec{v.X - other.X, v.Y - other.Y, v.Z - other.Z} }

// Min returns the least of each part of two vectors.
func (v Vec) Min(other Vec) Vec { return Vec{min(v.X, other.X), min(v.Y, other.Y), min(v.Z, other.Z)} }

// Max returns the greatest.
func (v Vec) Max(other Vec) Vec { return Vec{max(v.X, other.X), max(v.Y, other.Y), max(v.Z, other.Z)} }

// Into returns how much of a velocity is into a surface with some normal.
func (v Vec) Into(normal fluidgrid.Pos) int {
	return -int(v.X)*normal.X - int(v.Y)*normal.Y - int(v.Z)*normal.Z
}

func (v Vec) within(most int32) Vec {
	return Vec{clamp(v.X, -most, most), clamp(v.Y, -most, most), clamp(v.Z, -most, most)}
}

// insideTile is Tile for a position that is not negative.
func (v Vec) insideTile() fluidgrid.Pos {
	return fluidgrid.Pos{X: int(uint32(v.X) / TileWidth), Y: int(uint32(v.Y) / TileWidth), Z: int(uint32(v.Z) / LevelHeight)}
}

// axis is one of the three, in the order that a path crosses them at a corner.
type axis int

const (
	alongZ axis = iota
	alongX
	alongY
)

func axisOf(normal fluidgrid.Pos) axis {
	switch {
	case normal.X != 0:
		return alongX
	case normal.Y != 0:
		return alongY
	default:
		return alongZ
	}
}

func (a axis) unit(way int) fluidgrid.Pos {
	return [...]fluidgrid.Pos{alongZ: {Z: way}, alongX: {X: way}, alongY: {Y: way}}[a]
}

func (v Vec) along(a axis) int32 { return [...]int32{alongZ: v.Z, alongX: v.X, alongY: v.Y}[a] }

func (v Vec) with(a axis, n int32) Vec {
	return [...]Vec{alongZ: {v.X, v.Y, n}, alongX: {n, v.Y, v.Z}, alongY: {v.X, n, v.Z}}[a]
}
