package solver

import (
	"math/bits"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// transfer is what an irregular face wants to move. It is planned from the
// same old levels that the kernel reads, and made after the kernel's flows,
// one at a time, as far as there is fluid and room.
type transfer struct {
	from, to  ref
	sill, top int32
	amount    int32
	fluid     space.Fluid
	diagonal  bool
}

// beyondDrain stands in for the cell outside: dry, and a long way down.
var beyondDrain = cell{sheet: &sheet{}, span: &span{floor: -2 * kernel.Ledge, ceiling: kernel.Closed}}

func (s *Solver) atOrOutside(r ref) cell {
	if r == outside {
		return beyondDrain
	}
	return s.at(r)
}

// planFace advances an irregular face, and plans a transfer for each fluid that crosses it.
func (s *Solver) planFace(cache *chunkCache, f *face, pull int32) {
	near, far := s.at(f.near), s.atOrOutside(f.far)
	nearLevel, farLevel := near.level(), far.level()

	var fluids uint32
	switch {
	case max(nearLevel, farLevel) <= f.sill || f.top <= f.sill:
	case !f.diagonal:
		fluids = (near.fluids() | far.fluids()) &^ (near.pressed() | far.pressed())
	case min(nearLevel, farLevel) < f.top:
		fluids = near.fluids() | far.fluids()
	}

	var velocity int32
	for ; fluids != 0; fluids &= fluids - 1 {
		fluid := space.Fluid(bits.TrailingZeros32(fluids))
		// A face has one velocity, which belongs to the fluid on top of its higher side.
		higher := near
		if farLevel > nearLevel {
			higher = far
		}
		if fluid == higher.topFluid() && !f.diagonal && s.flow.rules[fluid].Gravity != 0 {
			velocity = s.planFluid(cache, f, near, far, fluid, f.velocity, pull)
		} else {
			s.planFluid(cache, f, near, far, fluid, 0, 0)
		}
	}
	if velocity != f.velocity {
		f.velocity, cache.restless = velocity, true
	}
}

func (s *Solver) planFluid(cache *chunkCache, f *face, near, far cell, fluid space.Fluid, velocity, pull int32) int32 {
	nearSide, farSide := s.side(f, near, fluid), s.side(f, far, fluid)
	sill := max(nearSide.Bed, farSide.Bed)
	if sill >= f.top {
		return 0
	}
	nearSide.Pull = pull
	velocity, amount := kernel.Face(&s.flow.rules[fluid], nearSide, farSide, velocity)
	if amount != 0 {
		t, level := transfer{f.near, f.far, f.sill, f.top, amount, fluid, f.diagonal}, nearSide.Level
		if amount < 0 {
			t.from, t.to, t.amount, level = f.far, f.near, -amount, farSide.Level
		}
		if level > f.top { // only the part under the lintel passes
			t.amount = int32(max(int64(t.amount)*int64(f.top-sill)/int64(level-sill), 1))
		}
		cache.transfers = append(cache.transfers, t)
	}
	if velocity > 0 && far.flooded() || velocity < 0 && near.flooded() {
		return 0
	}
	return velocity
}

// side returns a cell as one fluid sees it through an irregular face.
func (s *Solver) side(f *face, c cell, fluid space.Fluid) kernel.Side {
	bed, surface := s.band(c, fluid)
	if f.diagonal { // it feels no more than its own height, and so passes no pressure
		return kernel.Side{Bed: max(bed, f.sill), Level: min(max(surface, f.sill), f.top)}
	}
	return kernel.Side{Bed: max(bed, f.sill), Level: max(surface, f.sill-kernel.Ledge)}
}

// orificePull stands in for advection where the rows cannot give it: the face
// loses its velocity head, and so settles at √(2g·drop).
func orificePull(velocity int32) int32 {
	return -int32(int64(velocity) * int64(max(velocity, -velocity)) / (1 << 13))
}

func (s *Solver) makeTransfer(t *transfer) {
	from := s.at(t.from)
	bed, surface := s.band(from, t.fluid)
	amount := min(t.amount, surface-max(bed, t.sill))
	if amount <= 0 || !t.diagonal && from.pressed()&(1<<t.fluid) != 0 {
		return
	}
	moved := s.receive(t, amount)
	s.changePool(t.from, t.fluid, -moved)
	if t.diagonal || t.to == outside || !s.at(t.to).flooded() {
		return
	}
	s.swapWithLighter(t, amount-moved)
	// Sealing now, before the span can drain a little, is what lets tunnels seal at all.
	if s.Fluids[t.fluid].Pressure == space.Hydrostatic {
		s.seal(t.to, t.fluid, surface)
	}
}

// swapWithLighter lets a fluid into a flooded span by sending back as much of a lighter one.
func (s *Solver) swapWithLighter(t *transfer, amount int32) {
	to := s.at(t.to)
	lighter := to.topFluid()
	bed, surface := s.band(to, lighter)
	amount = min(amount, min(surface, t.top)-max(bed, t.sill))
	if amount > 0 && lighter != t.fluid && s.denser(t.fluid, lighter) {
		s.changePool(t.to, lighter, -amount)
		s.changePool(t.from, t.fluid, -amount)
		s.changePool(t.to, t.fluid, amount)
		s.changePool(t.from, lighter, amount)
	}
}

// receive delivers fluid to the far side of a face, and returns how much fitted.
func (s *Solver) receive(t *transfer, amount int32) int32 {
	switch {
	case t.to == outside:
		s.drained[t.fluid] += int64(amount)
		return amount
	case s.at(t.to).level()+kernel.Ledge < t.sill:
		return s.addBetween(t.to, t.fluid, amount, t.sill, t.top)
	case t.diagonal:
		return s.addToPool(t.to, t.fluid, amount, t.top)
	default:
		return s.addToPool(t.to, t.fluid, amount, s.sky())
	}
}
