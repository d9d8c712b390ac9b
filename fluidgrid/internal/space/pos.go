// Package space is the vocabulary that fluidgrid and its solver share: places,
// tiles and fluids. Package fluidgrid exports it under the same names.
package space

import (
	"fmt"
	"iter"
)

// Pos is a tile's place, or a size in tiles. X runs east, Y south and Z up.
type Pos struct{ X, Y, Z int }

// Add returns p moved by offset.
func (p Pos) Add(offset Pos) Pos { return Pos{p.X + offset.X, p.Y + offset.Y, p.Z + offset.Z} }

// Above returns the tile one level up.
func (p Pos) Above() Pos { return Pos{p.X, p.Y, p.Z + 1} }

// Below returns the tile one level down.
func (p Pos) Below() Pos { return Pos{p.X, p.Y, p.Z - 1} }

// Toward returns the next tile on the same level in direction d.
func (p Pos) Toward(d Direction) Pos { return p.Add(offsets[d&3]) }

// Box returns the box that holds this tile alone.
func (p Pos) Box() Box { return Box{p, p} }

// String formats p as "(x, y, z)".
func (p Pos) String() string { return fmt.Sprintf("(%d, %d, %d)", p.X, p.Y, p.Z) }

// Order packs a tile of a grid into a number that sorts by Z, then Y, then X.
func Order(p Pos) uint64 { return uint64(p.Z)<<32 + uint64(p.Y)<<16 + uint64(p.X) }

// Unpack undoes Order.
func Unpack(order uint64) Pos {
	return Pos{int(uint16(order)), int(uint16(order >> 16)), int(uint16(order >> 32))}
}

// Box is a block of tiles. Both corners are included.
type Box struct{ Min, Max Pos }

// Contains reports whether p is one of the box's tiles.
func (b Box) Contains(p Pos) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X &&
		b.Min.Y <= p.Y && p.Y <= b.Max.Y &&
		b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Empty reports whether Min is past Max on some axis.
func (b Box) Empty() bool { return !b.Contains(b.Min) }

// Intersect returns the tiles that are in both boxes. The result may be empty.
func (b Box) Intersect(other Box) Box {
	return Box{
		Pos{max(b.Min.X, other.Min.X), max(b.Min.Y, other.Min.Y), max(b.Min.Z, other.Min.Z)},
		Pos{min(b.Max.X, other.Max.X), min(b.Max.Y, other.Max.Y), min(b.Max.Z, other.Max.Z)},
	}
}

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box {
	return Box{
		Pos{min(b.Min.X, other.Min.X), min(b.Min.Y, other.Min.Y), min(b.Min.Z, other.Min.Z)},
		Pos{max(b.Max.X, other.Max.X), max(b.Max.Y, other.Max.Y), max(b.Max.Z, other.Max.Z)},
	}
}

// Grow returns the box with some more tiles on all six sides.
func (b Box) Grow(tiles int) Box {
	return Box{b.Min.Add(Pos{-tiles, -tiles, -tiles}), b.Max.Add(Pos{tiles, tiles, tiles})}
}

// Tiles yields each tile, level by level from the bottom, in the order of Columns.
// Range over it with no parentheses: in that form it allocates nothing, from any package.
func (b Box) Tiles(yield func(Pos) bool) {
	for z := b.Min.Z; z <= b.Max.Z; z++ {
		for x, y := range b.Columns() {
			if !yield(Pos{x, y, z}) {
				return
			}
		}
	}
}

// Columns yields the x and y of each column, west to east and then north to south.
func (b Box) Columns() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := b.Min.Y; y <= b.Max.Y; y++ {
			for x := b.Min.X; x <= b.Max.X; x++ {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// String formats b as "(x, y, z) to (x, y, z)", or as its one tile.
func (b Box) String() string {
	if b.Min == b.Max {
		return b.Min.String()
	}
	return fmt.Sprintf("%v to %v", b.Min, b.Max)
}

// Direction is one of the four compass directions.
type Direction uint8

// The directions, clockwise on a top view.
const (
	East Direction = iota
	South
	West
	North
)

var (
	offsets        = [4]Pos{East: {X: 1}, South: {Y: 1}, West: {X: -1}, North: {Y: -1}}
	directionNames = []string{"east", "south", "west", "north"}
)

// Opposite returns the direction that points the other way.
func (d Direction) Opposite() Direction { return d ^ 2 }

// String returns the name in lower case.
func (d Direction) String() string { return NameOf(d, "direction", directionNames) }

// UnmarshalText reads a name such as "east", in any letter case.
func (d *Direction) UnmarshalText(text []byte) (err error) {
	*d, err = Lookup[Direction](string(text), "direction", directionNames)
	return err
}
