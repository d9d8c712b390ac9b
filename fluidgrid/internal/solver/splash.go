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

// splashSites is how far a splash looks for room. Past that it is left to heap up, and the heap presses as it would have.
const splashSites = 4096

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
	var stalled splash
	for _, at := range s.splashes {
		tile := at.tileAt(at.base - 1)
		// One search for room does for the whole of a wide fall.
		if at.base == stalled.base && at.fluid == stalled.fluid && distance(stalled.ref, tile) < ChunkSide {
			stalled = at
			continue
		}
		bed, surface := s.band(s.at(at.ref), at.fluid)
		from := s.outletAt(outletKey{tile, course{fluid: at.fluid, limit: at.base, drive: s.driveOf(at)}})
		moved := s.pushFrom(from, int64(max(surface-max(bed, at.base), 0)))
		if s.changePool(at.ref, at.fluid, -int32(moved)); moved == 0 {
			stalled = at
		}
	}
	s.splashes = s.splashes[:0]
}

// driveOf tells a fall onto open water from one down a shaft, which presses as the shaft would if it were full.
func (s *Solver) driveOf(at splash) drive {
	var buffer [usualContacts]contact
	if slices.ContainsFunc(s.contacts(buffer[:0], at.ref), func(c contact) bool { return c.sill < at.base && c.top > at.base }) {
		return splashing
	}
	return standing
}
