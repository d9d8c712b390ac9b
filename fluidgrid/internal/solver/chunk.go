package solver

import (
	"iter"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// ChunkSide is the width of a chunk in columns. A chunk is as tall as the world.
const ChunkSide = kernel.Width

// chunk is all the state of 32×32 columns. It may be shared: see Solver.own.
type chunk struct {
	owner  epoch
	levels []*level // the terrain, by z

	// Sheets and faces are laid out only once fluid comes near.
	sheets          []*sheet
	faces           []face // those that the kernel does not cover, by column
	spanned, linked bool

	stirredAt int64 // the tick of the last movement
	changedIn epoch // two copies with the same have the same terrain and fluid
}

// chunkCache is what the solver knows of a chunk beyond its state.
type chunkCache struct {
	revision  uint64 // grows with every change
	reshaping uint64 // grows with every change of terrain

	stepping  []int      // the sheets in this sub-step
	transfers []transfer // what its irregular faces move in this sub-step
	restless  bool

	terrainDigest uint64 // 0 if unknown
	fluidDigest   uint64
	digested      uint64 // 1 + the revision that fluidDigest is of
	hollows       *hollows
	expanses      []expanse // by sheet
	surges        []int     // those that may reach it, if surgesListed is the solver's
	surgesListed  uint64
	visit         uint64 // the last search to list this chunk
	listedAt      int    // and its place in that list
}

func (s *Solver) chunkAt(x, y int) int {
	return int(uint(y)/ChunkSide)*s.across + int(uint(x)/ChunkSide)
}

// indexInChunk returns a column's place in its chunk's levels and sheets.
func indexInChunk(x, y int) int { return int(uint(y)%ChunkSide*ChunkSide + uint(x)%ChunkSide) }

// chunkBox returns the tiles of a chunk that are in the world.
func (s *Solver) chunkBox(index int) space.Box {
	corner := space.Pos{X: index % s.across * ChunkSide, Y: index / s.across * ChunkSide}
	far := corner.Add(space.Pos{X: ChunkSide - 1, Y: ChunkSide - 1, Z: s.Size.Z})
	return space.Box{Min: corner, Max: far}.Intersect(s.Bounds())
}

// sideOf returns the columns along one side of a chunk.
func (s *Solver) sideOf(index int, d space.Direction) space.Box {
	side := s.chunkBox(index)
	switch d {
	case space.East:
		side.Min.X = side.Max.X
	case space.South:
		side.Min.Y = side.Max.Y
	case space.West:
		side.Max.X = side.Min.X
	default:
		side.Max.Y = side.Min.Y
	}
	return side
}

// chunksIn yields each chunk that a box touches, with its part of the box.
func (s *Solver) chunksIn(box space.Box) iter.Seq2[int, space.Box] {
	return func(yield func(int, space.Box) bool) {
		for y := box.Min.Y / ChunkSide; y <= box.Max.Y/ChunkSide; y++ {
			for x := box.Min.X / ChunkSide; x <= box.Max.X/ChunkSide; x++ {
				if index := y*s.across + x; !yield(index, box.Intersect(s.chunkBox(index))) {
					return
				}
			}
		}
	}
}

// around yields a chunk and its eight neighbours, or as many as there are.
func (s *Solver) around(index int) iter.Seq[int] {
	return func(yield func(int) bool) {
		cx, cy := index%s.across, index/s.across
		for y := max(cy-1, 0); y <= min(cy+1, s.down-1); y++ {
			for x := max(cx-1, 0); x <= min(cx+1, s.across-1); x++ {
				if !yield(y*s.across + x) {
					return
				}
			}
		}
	}
}

// beside returns the chunk next to one, or nil at the world's edge.
func (s *Solver) beside(index int, d space.Direction) *chunk {
	at := space.Pos{X: index % s.across, Y: index / s.across}.Toward(d)
	if at.X < 0 || at.X >= s.across || at.Y < 0 || at.Y >= s.down {
		return nil
	}
	return s.chunks[at.Y*s.across+at.X]
}

// chunkFrom returns the chunk that is some chunks east and south of another, or the nearest in the world.
func (s *Solver) chunkFrom(index, east, south int) int {
	return min(max(index/s.across+south, 0), s.down-1)*s.across + min(max(index%s.across+east, 0), s.across-1)
}

// chunksBeside is by direction.
func (s *Solver) chunksBeside(index int) [4]int {
	return [4]int{
		space.East: s.chunkFrom(index, 1, 0), space.South: s.chunkFrom(index, 0, 1), space.West: s.chunkFrom(index, -1, 0), space.North: s.chunkFrom(index, 0, -1),
	}
}

// sheet returns the chunk's nth sheet, or nil if there is no such sheet or chunk.
func (c *chunk) sheet(n int) *sheet {
	if c == nil || n >= len(c.sheets) {
		return nil
	}
	return c.sheets[n]
}

// clone copies everything but the levels, which are copied one at a time when written.
func (s *Solver) clone(c *chunk) *chunk {
	twin := *c
	twin.owner = s.epoch
	twin.levels, twin.faces, twin.sheets = slices.Clone(c.levels), slices.Clone(c.faces), slices.Clone(c.sheets)
	for n, original := range c.sheets {
		copied := *original
		copied.spans, copied.extras = slices.Clone(original.spans), slices.Clone(original.extras)
		for i := range copied.extras {
			e := &copied.extras[i]
			e.drops, e.layers = slices.Clone(e.drops), slices.Clone(e.layers)
		}
		if original.rows != nil {
			copied.rows = append(s.takeSpareRows(), original.rows...)
		}
		twin.sheets[n] = &copied
	}
	return &twin
}
