package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// column is the spans at one x and y, from the top down. It has none outside
// the world, or in a chunk that fluid has not come near.
type column struct {
	sheets []*sheet
	index  int
}

func (s *Solver) column(x, y int) column {
	if uint(x) >= uint(s.Size.X) || uint(y) >= uint(s.Size.Y) {
		return column{}
	}
	return column{s.chunks[s.chunkAt(x, y)].sheets, indexInChunk(x, y)}
}

func (c column) span(n int) *span { return &c.sheets[n].spans[c.index] }

func (c column) has(n int) bool { return n < len(c.sheets) && c.span(n).ceiling != 0 }

// overlapping returns the range of spans that share some height with bottom to top.
func (c column) overlapping(bottom, top int32) (first, end int) {
	for high := len(c.sheets); first < high; {
		if middle := (first + high) / 2; c.span(middle).floor < top {
			high = middle
		} else {
			first = middle + 1
		}
	}
	for end = first; end < len(c.sheets) && c.span(end).ceiling > bottom; {
		end++
	}
	return first, end
}

// spanOf returns the span that holds a tile, if the tile can hold fluid and has been laid out.
func (s *Solver) spanOf(p space.Pos) (ref, bool) {
	first, end := s.column(p.X, p.Y).overlapping(int32(p.Z)*full, int32(p.Z+1)*full)
	return newRef(p.X, p.Y, first), first < end
}

// contact is where a span meets another beside it.
type contact struct {
	to        ref
	direction space.Direction
	sill, top int32 // the aperture between them
}

// usualContacts is how many contacts fit in a caller's buffer before it must grow.
const usualContacts = 16

// contacts appends every orthogonal contact of a span.
func (s *Solver) contacts(found []contact, r ref) []contact {
	own := s.column(int(r.x), int(r.y)).span(int(r.sheet))
	if own.shut {
		return found
	}
	return s.contactsBetween(found, int(r.x), int(r.y), own.floor, own.ceiling)
}

// contactsBetween appends the contacts of the part of a column between two heights.
func (s *Solver) contactsBetween(found []contact, x, y int, bottom, top int32) []contact {
	for d := range space.Direction(4) {
		next := space.Pos{X: x, Y: y}.Toward(d)
		beside := s.column(next.X, next.Y)
		for n, end := beside.overlapping(tileBottom(bottom), tileTop(top)); n < end; n++ {
			other := beside.span(n)
			if sill, lintel := apertureOf(bottom, top, other); sill < lintel && !other.shut {
				found = append(found, contact{newRef(next.X, next.Y, n), d, sill, lintel})
			}
		}
	}
	return found
}

// apertureOf returns the heights between which fluid can pass from part of a
// column to a span beside it. A gate's opening is taken from the higher floor, or a ramp would shut it.
func apertureOf(bottom, top int32, other *span) (sill, lintel int32) {
	sill = max(bottom, other.floor)
	over := func(ceiling int32) int32 {
		if opening := ceiling % full; opening != 0 {
			return min(sill+opening, tileTop(ceiling))
		}
		return ceiling
	}
	return sill, min(over(top), over(other.ceiling))
}

// drainsAt reports whether a step in direction d from a column leaves by a drain edge.
func (s *Solver) drainsAt(x, y int, d space.Direction) bool {
	return s.Drains[d] && !s.Bounds().Contains(space.Pos{X: x, Y: y}.Toward(d))
}

// drains reports whether a span is on a drain edge.
func (s *Solver) drains(r ref) bool {
	for d := range space.Direction(4) {
		if s.drainsAt(int(r.x), int(r.y), d) {
			return true
		}
	}
	return false
}

// distance returns the steps between two columns.
func distance(r ref, p space.Pos) int {
	east, south := int(r.x)-p.X, int(r.y)-p.Y
	return max(east, -east) + max(south, -south)
}
