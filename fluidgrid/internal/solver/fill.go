package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Fill tops up each tile of a box to an amount, as far as there is room, and returns the total added.
func (s *Solver) Fill(box space.Box, fluid space.Fluid, amount int32) (added int64) {
	bottom, top := heightsOf(box)
	for index, part := range s.chunksIn(box) {
		s.layOut(index)
		for x, y := range part.Columns() {
			for n, end := s.column(x, y).overlapping(bottom, top); n < end; n++ {
				added += int64(s.fillSpan(newRef(x, y, n), fluid, amount, bottom, top))
			}
		}
	}
	return added
}

func (s *Solver) fillSpan(r ref, fluid space.Fluid, amount, bottom, top int32) (added int32) {
	c := s.at(r)
	bottom, top = max(bottom, tileBottom(c.floor)), min(top, c.ceiling)
	if amount == full {
		return s.addBetween(r, fluid, top-bottom, bottom, top)
	}
	for height := bottom; height < top; height += full {
		pooled, falling := s.amountIn(s.at(r), fluid, height, height+full)
		added += s.addBetween(r, fluid, amount-pooled-falling, height, height+full)
	}
	return added
}

// Take removes up to an amount of one fluid from a tile, and returns how much. What was above it sinks.
func (s *Solver) Take(p space.Pos, fluid space.Fluid, amount int64) int64 {
	if s.Paused(p.X, p.Y) {
		return 0
	}
	r, pooled, falling := s.inTile(p, fluid)
	pooled, falling = int32(min(int64(pooled), amount)), int32(min(int64(falling), amount))
	s.changePool(r, fluid, -pooled) // a tile holds pool or stream, never both
	s.changeDrop(r, parcel{int32(p.Z), -falling, fluid})
	return int64(pooled + falling)
}

// Transfer pushes, at one tile, up to an amount of the fluid that lies in
// another, and returns how much. Only what found room is taken.
func (s *Solver) Transfer(from, to space.Pos, fluid space.Fluid, amount int64) int64 {
	if s.See(from); s.Paused(from.X, from.Y) {
		return 0
	}
	r, pooled, _ := s.inTile(from, fluid)
	moved := s.Push(to, fluid, min(int64(pooled), amount))
	s.changePool(r, fluid, -int32(moved))
	return moved
}
