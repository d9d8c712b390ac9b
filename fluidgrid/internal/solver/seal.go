package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

type pressedSpan struct {
	ref
	fluid space.Fluid
	head  int32
}

// seal seals a flooded span if head is over its ceiling, and with it every such span that it touches.
func (s *Solver) seal(start ref, fluid space.Fluid, head int32) {
	var buffer [usualContacts]contact
	stack := s.junctions.stack[:0]
	stack = append(stack, start)
	for len(stack) > 0 {
		r := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if c := s.at(r); c.sealed || !s.canSeal(r) || c.ceiling >= head || c.topFluid() != fluid {
			continue
		}
		s.setSealed(r, true)
		for _, next := range s.contacts(buffer[:0], r) {
			stack = append(stack, next.to)
		}
	}
	s.junctions.stack = stack
}

// canSeal reports whether a span is flooded with a fluid that has pressure. Under a gate, any fluid has some.
func (s *Solver) canSeal(r ref) bool {
	c := s.at(r)
	if !c.flooded() || c.shut || s.isPaused(r) {
		return false
	}
	switch s.Fluids[c.topFluid()].Pressure {
	case space.NoPressure:
		return c.underGate()
	case space.TopTile: // a push needs room, and the last span before a drain edge makes some in every tick
		return !s.drains(r)
	default:
		return true
	}
}

// unseal gives a span back its free surface.
func (s *Solver) unseal(r ref) {
	if s.at(r).sealed {
		s.setSealed(r, false)
	}
}

func (s *Solver) unsealChunk(index int) {
	for n, sh := range s.chunks[index].sheets {
		for i := 0; sh.rows != nil && i < len(sh.spans); i++ {
			s.unseal(s.refIn(index, n, i))
		}
	}
}

func (s *Solver) setSealed(r ref, sealed bool) {
	c := s.edit(r)
	c.sealed = sealed
	if sealed {
		c.sealedSpans++
	} else {
		c.sealedSpans--
	}
	c.refresh()
	s.disturb(r, c, awaitingSurvey)
	s.junctions.toggled = append(s.junctions.toggled, r)
}
