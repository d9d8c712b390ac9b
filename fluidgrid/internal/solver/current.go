package solver

import (
	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Current returns the mB a tick that pass east and south through the pool in a
// tile's span. It is worked out from the state, since the kernel's own flows are not saved.
func (s *Solver) Current(p space.Pos) (east, south int) {
	s.SeeBox(s.withRim(p.Box()))
	r, ok := s.spanOf(p)
	if !ok || !s.at(r).wet() {
		return 0, 0
	}
	var twice [4]int // by direction, since what passes through crosses two faces
	var buffer [usualContacts]contact
	for _, c := range s.contacts(buffer[:0], r) {
		twice[c.direction] += s.outflow(r, c)
	}
	for _, i := range s.surgesNear(s.chunkOf(r)) {
		mB, heading := s.surgeThrough(&s.surges[i], r)
		twice[heading] += 2 * mB
	}
	return (twice[space.East] - twice[space.West]) / 2, (twice[space.South] - twice[space.North]) / 2
}

// outflow returns the mB a tick of a span's top fluid that leave it by a contact, or minus what enters.
func (s *Solver) outflow(r ref, c contact) int {
	near, far := s.at(r), s.at(c.to)
	fluid := near.topFluid()
	if near.sealed || far.sealed {
		return 0
	}
	var velocity int32
	if kept := s.velocityOf(ownedFaceOf(r, c.to, c.direction)); kept != nil {
		if velocity = *kept; c.direction > space.South {
			velocity = -velocity
		}
	}
	f, def := face{sill: c.sill, top: c.top}, &s.Fluids[fluid]
	nearSide, farSide := s.side(&f, near, fluid), s.side(&f, far, fluid)
	nearSide.Level, farSide.Level = min(nearSide.Level, c.top), min(farSide.Level, c.top)
	rule := ruleOf(def, true)
	_, mB := kernel.Face(&rule, nearSide, farSide, velocity)
	if def.Viscosity > 1 {
		return int(mB) / def.Viscosity
	}
	return int(mB) * kernel.SubSteps
}
