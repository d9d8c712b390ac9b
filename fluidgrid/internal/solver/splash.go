package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// splash is a stream that has landed, under the top-tile rule, on a pool with a full tile.
type splash struct {
	ref
	fluid space.Fluid
	base  int32 // the top of the highest tile that was full
}

// noteSplash records a landing on a pool that was at some level before it.
func (s *Solver) noteSplash(r ref, fluid space.Fluid, before int32) {
	c := s.at(r)
	if base := max(tileBottom(before), tileTop(c.floor+1)); s.Fluids[fluid].Pressure == space.TopTile && c.level() > base {
		s.splashes = append(s.splashes, splash{r, fluid, base})
	}
}

// pushSplashes pushes all that lies on each full tile from that tile.
func (s *Solver) pushSplashes() {
	slices.SortFunc(s.splashes, func(a, b splash) int { return a.compare(b.ref) })
	for _, at := range s.splashes {
		bed, surface := s.band(s.at(at.ref), at.fluid)
		from := s.outletAt(outletKey{at.tileAt(at.base - 1), course{fluid: at.fluid, limit: at.base, drive: splashing}})
		s.changePool(at.ref, at.fluid, -int32(s.pushFrom(from, int64(max(surface-max(bed, at.base), 0)))))
	}
	s.splashes = s.splashes[:0]
}
