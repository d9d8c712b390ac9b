package solver

import (
	"iter"
	"math/bits"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

func heightsOf(box space.Box) (bottom, top int32) {
	return int32(box.Min.Z) * full, int32(box.Max.Z+1) * full
}

// wetSpansIn yields each span that reaches into a box and has a pool or a stream.
func (s *Solver) wetSpansIn(box space.Box) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		bottom, top := heightsOf(box)
		for index, part := range s.chunksIn(box) {
			if len(s.chunks[index].sheets) == 0 {
				continue
			}
			for x, y := range part.Columns() {
				for n, end := s.column(x, y).overlapping(bottom, top); n < end; n++ {
					if c := s.at(newRef(x, y, n)); (c.wet() || c.extraSlot != 0) && !yield(newRef(x, y, n)) {
						return
					}
				}
			}
		}
	}
}

// Volume returns the mB of one fluid in a box.
func (s *Solver) Volume(box space.Box, fluid space.Fluid) (sum int64) {
	bottom, top := heightsOf(box)
	for r := range s.wetSpansIn(box) {
		pooled, falling := s.amountIn(s.at(r), fluid, bottom, top)
		sum += int64(pooled + falling)
	}
	return sum
}

func (s *Solver) holdsFluid(box space.Box) bool {
	bottom, top := heightsOf(box)
	for r := range s.wetSpansIn(box) {
		for _, fluid := range s.densestFirst {
			if pooled, falling := s.amountIn(s.at(r), fluid, bottom, top); pooled+falling > 0 {
				return true
			}
		}
	}
	return false
}

// inTile returns a tile's span, and how much of a fluid the tile has in the
// pool and falling. The span is good only if there is some.
func (s *Solver) inTile(p space.Pos, fluid space.Fluid) (r ref, pooled, falling int32) {
	r, ok := s.spanOf(p)
	if ok {
		bottom, top := heightsOf(p.Box())
		pooled, falling = s.amountIn(s.at(r), fluid, bottom, top)
	}
	return r, pooled, falling
}

// Amount returns the mB of one fluid in a tile.
func (s *Solver) Amount(p space.Pos, fluid space.Fluid) int {
	_, pooled, falling := s.inTile(p, fluid)
	return int(pooled + falling)
}

// Contents returns the fluid that a tile has most of, and the mB of all its fluids.
func (s *Solver) Contents(p space.Pos) (most space.Fluid, total int) {
	r, ok := s.spanOf(p)
	if !ok {
		return 0, 0
	}
	c := s.at(r)
	fluids := c.fluids()
	if len(c.extra().drops) > 0 {
		fluids = 1<<len(s.Fluids) - 1
	}
	bottom, top := heightsOf(p.Box())
	for greatest := int32(0); fluids != 0; fluids &= fluids - 1 {
		fluid := space.Fluid(bits.TrailingZeros32(fluids))
		pooled, falling := s.amountIn(c, fluid, bottom, top)
		if total += int(pooled + falling); pooled+falling > greatest {
			most, greatest = fluid, pooled+falling
		}
	}
	return most, total
}

// Pool returns the fluid on top of the pool in a tile's span, and the heights
// of the span's floor and of that surface. They are equal if there is no pool.
func (s *Solver) Pool(p space.Pos) (fluid space.Fluid, floor, surface int) {
	r, ok := s.spanOf(p)
	if !ok {
		return 0, 0, 0
	}
	c := s.at(r)
	return c.topFluid(), int(c.floor), int(c.level())
}
