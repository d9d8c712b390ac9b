package solver

import (
	"math/bits"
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
	r, pooled, falling := s.inTile(p, fluid)
	if int64(falling) >= amount {
		return s.Take(p, fluid, amount)
	}
	if pooled == 0 {
		return 0
	}
	pools, volume := s.connectedPools(r, fluid, amount)
	if volume < amount {
		return 0
	}

	above := func(level int32) (sum int64) {
		for i := range pools {
			sum += pools[i].excess(level)
		}
		return sum
	}
	// All that is over this level goes, and 1 mB more from enough of the nearest pools.
	level := int32(sort.Search(1<<bits.Len32(uint32(s.sky())), func(level int) bool { return above(int32(level)) < amount }))
	short := amount - above(level)
	for i := range pools {
		taken := pools[i].excess(level)
		if short > 0 && pools[i].excess(level-1) > taken {
			taken, short = taken+1, short-1
		}
		s.changePool(pools[i].ref, fluid, -int32(taken))
	}
	return amount
}

// connectedPools gathers the nearest of a span's body, and more of it if those hold less than an amount.
func (s *Solver) connectedPools(start ref, fluid space.Fluid, amount int64) (pools []pool, volume int64) {
	s.visits.search++
	pools, surfaces := s.leveller.pools[:0], 0
	gather := func(r ref) {
		if c := s.at(r); s.visit(r) {
			bed, level := s.band(c, fluid)
			pools, volume = append(pools, pool{ref: r, cells: 1, bed: bed, brim: level, levels: int64(level)}), volume+int64(level-bed)
			if !c.flooded() {
				surfaces++
			}
		}
	}
	gather(start)
	var buffer [usualContacts]contact
	for i := 0; i < len(pools) && (surfaces < scoopSurfaces && len(pools) < scoopSpans || volume < amount); i++ {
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
