package solver

import (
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

	// Set if the flow has momentum that the rows should hear of.
	velocity  int32
	direction space.Direction
}

// beyondDrain stands in for the cell outside: dry, and a long way down.
var beyondDrain = cell{sheet: &sheet{}, span: &span{floor: -2 * kernel.Ledge, ceiling: kernel.Closed}}

func (s *Solver) atOrOutside(r ref) cell {
	if r == outside {
		return beyondDrain
	}
	return s.at(r)
}

func (s *Solver) makeTransfer(t *transfer) {
	from := s.at(t.from)
	bed, surface := s.band(from, t.fluid)
	amount := min(t.amount, surface-max(bed, t.sill))
	if amount <= 0 || !t.diagonal && from.pressed()&(1<<t.fluid) != 0 {
		return
	}
	// Only pressure lifts fluid above the top of the aperture: momentum would carry it past what feeds it.
	to := s.atOrOutside(t.to)
	_, level := s.band(to, t.fluid)
	room := max(t.top-level, 0)
	// Nor may a stream that falls slowly pile up over what feeds it.
	if t.top = min(t.top, tileTop(surface)); len(to.extra().drops) > 0 {
		room = min(room, to.roomBelow(tileTop(surface)))
	}
	moved := s.receive(t, min(amount, room))
	s.changePool(t.from, t.fluid, -moved)
	if t.diagonal || t.to == outside || !s.at(t.to).flooded() {
		return
	}
	s.swapWithLighter(t, amount-moved)
	// Sealing now, before the span can drain a little, is what lets tunnels seal at all.
	s.seal(t.to, t.fluid, surface)
}

// mixMomentum does for a transfer what the kernel's advection does for its own
// flows: the faces that the fluid may leave by are drawn towards the velocity that it came with.
func (s *Solver) mixMomentum(t *transfer, moved int32) {
	to := s.edit(t.to)
	bed, surface := s.band(to, t.fluid)
	for d := range space.Direction(4) {
		next := t.to.toward(d)
		if !s.column(int(next.x), int(next.y)).has(int(next.sheet)) {
			continue
		}
		var lag int32
		if velocity := s.velocityOf(ownedFaceOf(t.to, next, d)); velocity != nil {
			lag = -*velocity
		}
		onward, inward := d == t.direction && t.velocity != 0, (lag > 0) == (d <= space.South)
		if onward {
			lag += t.velocity
		} else if inward {
			continue
		}
		pull := &pulls(to.row, d)[to.lane()]
		*pull = int32(min(max(int64(*pull)+int64(kernel.Pull(moved, surface-bed, lag)), -kernel.MaxPull), kernel.MaxPull))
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

// receive delivers fluid through an aperture, and returns how much fitted.
func (s *Solver) receive(t *transfer, amount int32) int32 {
	switch {
	case t.to == outside:
		s.tally.Drained[t.fluid] += int64(amount)
		return amount
	case s.at(t.to).level()+kernel.Ledge < t.sill:
		return s.addBetween(t.to, t.fluid, amount, t.sill, t.top)
	default:
		if amount = s.addToPool(t.to, t.fluid, amount, t.sill, s.sky()); amount > 0 && s.Fluids[t.fluid].Viscosity == 0 {
			s.mixMomentum(t, amount)
		}
		return amount
	}
}
