package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// A hollow is level ground under the sky from which water has no way down. Rain
// gathers there, and soaks into any other dry ground. A way that is over hollowReach tiles past the chunk does not count.
const (
	hollowReach = ChunkSide / 2
	hollowSide  = ChunkSide + 2*hollowReach
)

// hollows is a chunk's, as of the sum of the reshapings around it.
type hollows struct {
	mask      columnMask
	reshaping uint64 // 1 + that
}

// hollowFinder is the columns in and around a chunk.
type hollowFinder struct {
	window  space.Box
	floors  [hollowSide * hollowSide]int32
	sloping [hollowSide * hollowSide]bool
	stack   []space.Pos
}

func (f *hollowFinder) at(p space.Pos) int {
	return (p.Y-f.window.Min.Y)*hollowSide + p.X - f.window.Min.X
}

// OpenFloor returns the height of the ground that rain would fall on in a column.
func (s *Solver) OpenFloor(x, y int) int32 {
	levels, index := s.chunks[s.chunkAt(x, y)].levels, indexInChunk(x, y)
	for z := len(levels) - 1; z >= 0; z-- {
		if shape := levels[z].tiles[index].Shape; shape.ClosedAbove() {
			return int32(z+1) * full
		} else if shape.ClosedBelow() {
			return int32(z+1)*full - int32(shape.Capacity())
		}
	}
	return 0
}

// IsHollow reports whether rain would gather on a column's dry ground.
func (s *Solver) IsHollow(x, y int) bool { return s.hollowsOf(s.chunkAt(x, y)).has(x, y) }

func (s *Solver) hollowsOf(index int) *columnMask {
	reshaping, cache := uint64(1), &s.caches[index]
	for near := range s.around(index) {
		reshaping += s.caches[near].reshaping
	}
	if cache.hollows == nil {
		cache.hollows = new(hollows)
	}
	if cache.hollows.reshaping != reshaping {
		*cache.hollows = hollows{s.findHollows(s.chunkBox(index)), reshaping}
	}
	return &cache.hollows.mask
}

func (s *Solver) findHollows(chunk space.Box) (mask columnMask) {
	if s.hollowFinder == nil {
		s.hollowFinder = new(hollowFinder)
	}
	f := s.hollowFinder
	f.window = chunk.Grow(hollowReach).Intersect(s.Bounds())
	f.window.Max.Z, f.sloping = 0, [len(f.sloping)]bool{}
	for p := range f.window.Tiles {
		f.floors[f.at(p)] = s.OpenFloor(p.X, p.Y)
	}
	for p := range f.window.Tiles {
		if s.hasWayDown(p) {
			f.slope(p)
		}
	}
	for x, y := range chunk.Columns() {
		if i := f.at(space.Pos{X: x, Y: y}); !f.sloping[i] && f.floors[i] < s.sky() {
			mask.add(x, y)
		}
	}
	return mask
}

func (s *Solver) hasWayDown(p space.Pos) bool {
	f := s.hollowFinder
	for d := range space.Direction(4) {
		next := p.Toward(d)
		if !s.holds(next) && (s.Drains[d] || s.Seas[d]) || f.window.Contains(next) && f.floors[f.at(next)] < f.floors[f.at(p)] {
			return true
		}
	}
	return false
}

// slope marks a column, and all the level ground that it is part of.
func (f *hollowFinder) slope(start space.Pos) {
	for f.stack = append(f.stack[:0], start); len(f.stack) > 0; {
		p := f.stack[len(f.stack)-1]
		if f.stack = f.stack[:len(f.stack)-1]; !f.window.Contains(p) || f.sloping[f.at(p)] || f.floors[f.at(p)] != f.floors[f.at(start)] {
			continue
		}
		f.sloping[f.at(p)] = true
		f.stack = append(f.stack, p.Toward(space.East), p.Toward(space.South), p.Toward(space.West), p.Toward(space.North))
	}
}
