package solver

import (
	"sort"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// A scoop compares only so many of the nearest free surfaces, and spans of any
// kind, so that a bucket from a sea costs no more than one from a pond. The sea then levels itself.
const (
	scoopSurfaces = 256
	scoopSpans    = 4096
)

// Scoop takes an amount off the top of the fluid that is connected with a tile, or takes nothing. It returns which.
func (s *Solver) Scoop(p space.Pos, fluid space.Fluid, amount int64) int64 {
	if _, _, falling := s.inTile(p, fluid); int64(falling) >= amount {
		return s.Take(p, fluid, amount)
	}
	if pools, volume := s.connectedPools(p.Box(), fluid, amount); volume >= amount {
		return s.skim(pools, fluid, amount)
	}
	return 0
}

// Draw takes up to an amount off the top of the pools that reach into a box, and returns how much.
func (s *Solver) Draw(intake space.Box, fluid space.Fluid, amount int64) int64 {
	pools, volume := s.connectedPools(intake, fluid, amount)
	return s.skim(pools, fluid, min(amount, volume))
}

// skim takes an amount, which they have, off the top of some pools that are listed nearest first.
func (s *Solver) skim(pools []pool, fluid space.Fluid, amount int64) int64 {
	if amount == 0 {
		return 0
	}
	var highest int32
	for i := range pools {
		highest = max(highest, pools[i].brim)
	}
	above := func(level int32) (sum int64) {
		for i := range pools {
			sum += pools[i].excess(level)
		}
		return sum
	}
	// The search widens from the top, since few scoops lower the level by much.
	reach := int32(1)
	for above(highest-reach) < amount {
		reach *= 2
	}
	level := highest - int32(sort.Search(int(reach), func(drop int) bool { return above(highest-int32(drop)-1) >= amount }))

	// All that is over the level goes, and 1 mB more from the furthest pools, so that none is cut off from the intake.
	short := amount - above(level)
	for i := len(pools) - 1; i >= 0; i-- {
		taken := pools[i].excess(level)
		if short > 0 && pools[i].excess(level-1) > taken {
			taken, short = taken+1, short-1
		}
		s.changePool(pools[i].ref, fluid, -int32(taken))
	}
	return amount
}

// connectedPools gathers the nearest of the bodies that reach into a box. It
// goes further if an amount cannot come from those without drying any.
func (s *Solver) connectedPools(intake space.Box, fluid space.Fluid, amount int64) (pools []pool, volume int64) {
	s.visits.search++
	pools, surfaces := s.leveller.pools[:0], 0
	gather := func(r ref) {
		if c := s.at(r); s.visit(r) && !s.isPaused(r) {
			bed, level := s.band(c, fluid)
			pools, volume = append(pools, pool{ref: r, cells: 1, bed: bed, brim: level, levels: int64(level)}), volume+int64(level-bed)
			if !c.flooded() {
				surfaces++
			}
		}
	}
	bottom, top := heightsOf(intake)
	for r := range s.wetSpansIn(intake) {
		if pooled, _ := s.amountIn(s.at(r), fluid, bottom, top); pooled > 0 {
			gather(r)
		}
	}
	var buffer [usualContacts]contact
	for i := 0; i < len(pools) && (surfaces < scoopSurfaces && len(pools) < scoopSpans || volume-int64(len(pools)) < amount); i++ {
		p := pools[i]
		s.SeeBox(s.withRim(p.tileAt(0).Box()))
		for _, c := range s.contacts(buffer[:0], p.ref) {
			if bed, level := s.band(s.at(c.to), fluid); min(p.brim, level, c.top) > max(c.sill, p.bed, bed) {
				gather(c.to)
			}
		}
	}
	s.leveller.pools = pools
	return pools, volume
}
