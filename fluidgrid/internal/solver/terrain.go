package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// level is one z of a chunk's terrain. Levels of a single tile are shared by the whole grid.
type level struct {
	owner   epoch
	tiles   []space.Tile
	uniform bool // it is one of the shared ones
}

// levelSize returns the tiles in a level. A side view keeps just one row.
func (s *Solver) levelSize() int { return ChunkSide * min(ChunkSide, s.Size.Y) }

func (s *Solver) uniformLevel(tile space.Tile) *level {
	if s.uniform[tile] == nil {
		s.uniform[tile] = &level{tiles: slices.Repeat([]space.Tile{tile}, s.levelSize()), uniform: true}
	}
	return s.uniform[tile]
}

// Tile returns the terrain at p.
func (s *Solver) Tile(p space.Pos) space.Tile {
	return s.chunks[s.chunkAt(p.X, p.Y)].levels[p.Z].tiles[indexInChunk(p.X, p.Y)]
}

// holds reports whether a tile is in the grid, for the calls that are too frequent for package fluidgrid to check first.
func (s *Solver) holds(p space.Pos) bool {
	return uint(p.X) < uint(s.Size.X) && uint(p.Y) < uint(s.Size.Y) && uint(p.Z) < uint(s.Size.Z)
}

// Ground returns the z of the first tile at or below p that is not open, or -1.
func (s *Solver) Ground(p space.Pos) int {
	levels, index := s.chunks[s.chunkAt(p.X, p.Y)].levels, indexInChunk(p.X, p.Y)
	z := min(p.Z, len(levels)-1)
	for z >= 0 && levels[z].tiles[index].Shape == space.Open {
		z--
	}
	return z
}

// Passable reports whether the box between two tiles has nothing solid, and no floor above its lowest level.
func (s *Solver) Passable(from, to space.Pos) bool {
	if !s.holds(from) || !s.holds(to) {
		return false
	}
	lowest := min(from.Z, to.Z)
	for y := min(from.Y, to.Y); y <= max(from.Y, to.Y); y++ {
		for x := min(from.X, to.X); x <= max(from.X, to.X); x++ {
			index, at := s.chunkAt(x, y), indexInChunk(x, y)
			s.see(index)
			for above, l := range s.chunks[index].levels[lowest : max(from.Z, to.Z)+1] {
				if shape := l.tiles[at].Shape; shape.Solid() || above > 0 && shape != space.Open {
					return false
				}
			}
		}
	}
	return true
}

// paint sets the tiles of a box within one chunk, and reports whether any differed.
func (s *Solver) paint(index int, box space.Box, tile space.Tile) (changed bool) {
	// A chunk that overhangs the world repeats its edge tiles, so that equal terrain is equal memory.
	uniform := s.uniformLevel(tile)
	first, last := indexInChunk(box.Min.X, box.Min.Y), indexInChunk(box.Max.X, box.Max.Y)
	if box.Max.X == s.Size.X-1 {
		last |= ChunkSide - 1
	}
	if box.Max.Y == s.Size.Y-1 {
		last = len(uniform.tiles) - ChunkSide + last%ChunkSide
	}
	width := last%ChunkSide - first%ChunkSide + 1

	for z := box.Min.Z; z <= box.Max.Z; z++ {
		for start := first; start <= last && s.chunks[index].levels[z] != uniform; start += ChunkSide {
			if slices.Equal(s.chunks[index].levels[z].tiles[start:start+width], uniform.tiles[:width]) {
				continue
			}
			changed = true
			if last-first+1 == len(uniform.tiles) {
				s.own(index).levels[z] = uniform
			} else {
				copy(s.ownLevel(index, z).tiles[start:start+width], uniform.tiles)
			}
		}
	}
	if changed {
		s.noteChange(index)
		s.noteReshaping(index, box)
	}
	return changed
}

func (s *Solver) ownLevel(index, z int) *level {
	levels := s.own(index).levels
	if levels[z].owner != s.epoch {
		levels[z] = &level{owner: s.epoch, tiles: slices.Clone(levels[z].tiles)}
	}
	return levels[z]
}

// scanColumn appends the spans that a column's terrain has, from the top down.
func (s *Solver) scanColumn(spans []span, x, y int) []span {
	levels, index := s.chunks[s.chunkAt(x, y)].levels, indexInChunk(x, y)
	ceiling := int32(len(levels)) * full
	for z := len(levels) - 1; z >= 0; z-- {
		shape := levels[z].tiles[index].Shape
		if shape == space.Wall && ceiling == int32(z+1)*full { // most tiles are rock or air
			ceiling -= full
			continue
		}
		if z > 0 && (shape == space.Open || !shape.ClosedBelow()) {
			continue
		}
		bottom, capacity := int32(z)*full, int32(shape.Capacity())
		floor := bottom + full
		if !shape.ClosedAbove() {
			floor -= capacity
		}
		if floor < ceiling {
			spans = append(spans, span{floor: floor, ceiling: ceiling})
		}
		if shape.ClosedAbove() && capacity > 0 {
			spans = append(spans, span{floor: bottom, ceiling: bottom + capacity, shut: shape == space.Waterlogged})
		}
		ceiling = bottom
	}
	return spans
}
