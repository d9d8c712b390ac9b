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
