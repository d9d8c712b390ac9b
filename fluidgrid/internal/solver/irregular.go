package solver

import (
	"math/bits"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// planFace advances an irregular face, and plans a transfer for each fluid that crosses it.
func (s *Solver) planFace(cache *chunkCache, f *face, pull int32) {
	if s.isHeld(f.far) {
		return
	}
	near, far := s.at(f.near), s.atOrOutside(f.far)
	nearLevel, farLevel := near.level(), far.level()

	var fluids uint32
	switch {
	case max(nearLevel, farLevel) <= f.sill || f.top <= f.sill || near.shut || far.shut:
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
			velocity = s.planFluid(cache, f, near, far, fluid, &momentum{f.velocity, pull})
		} else {
			s.planFluid(cache, f, near, far, fluid, nil)
		}
	}
	if velocity != f.velocity {
		f.velocity, cache.restless = velocity, true
	}
}

type momentum struct{ velocity, pull int32 }

// planFluid plans one fluid's transfer, and returns the face's new velocity. With no momentum, the fluid only seeps.
func (s *Solver) planFluid(cache *chunkCache, f *face, near, far cell, fluid space.Fluid, m *momentum) (velocity int32) {
	nearSide, farSide := s.side(f, near, fluid), s.side(f, far, fluid)
	sill := max(nearSide.Bed, farSide.Bed)
	if sill >= f.top {
		return 0
	}
	if m != nil {
		velocity, nearSide.Pull = m.velocity, m.pull
	}
	velocity, amount := kernel.Face(&s.flow.rules[fluid], nearSide, farSide, velocity)
	if amount != 0 {
		t := transfer{from: f.near, to: f.far, sill: f.sill, top: f.top, amount: amount, fluid: fluid, diagonal: f.diagonal, direction: f.direction}
		level := nearSide.Level
		if amount < 0 {
			t.from, t.to, t.amount, t.direction, level = f.far, f.near, -amount, f.direction.Opposite(), farSide.Level
		}
		if m != nil && f.near.sheet == f.far.sheet {
			t.velocity = velocity
		}
		if level > f.top { // only the part under the lintel passes
			t.amount = int32(max(int64(t.amount)*int64(f.top-sill)/int64(level-sill), 1))
		}
		cache.transfers = append(cache.transfers, t)
	}
	if velocity > 0 && far.level() >= f.top || velocity < 0 && near.level() >= f.top {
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
