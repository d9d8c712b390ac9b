package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// course is the rules of one push.
type course struct {
	fluid     space.Fluid
	limit     int32 // nothing is put above this height, which is at the edge of a tile
	toSurface bool  // a span that is full where it is reached takes fluid at its surface
	drive     drive
}

// drive is what is behind a push. The numbers are part of the save format.
type drive uint8

const (
	pumped drive = iota
	// A standing push stops at fluid that stands above the limit, since that
	// presses for itself. But it may go higher than the limit through flooded spans.
	standing
	// A splashing one does too, and rises as readily as it spreads. Otherwise a
	// river that drains would always have room first, and a waterfall would fill no bend.
	splashing
)

// widestHeap is the shells within which a standing push passes any fluid, so as to cross its own tank or splash.
const widestHeap = 12

// slack is the mB that friction may leave over a limit. That is too little to press for itself, so it must not stand in the way.
const slack = 8

// site is the tiles of a span, between two heights, that a search has reached.
type site struct {
	ref
	heading space.Direction // that the search came in
	passed  bool            // the search went on from here

	bottom, top int32 // the top is at the edge of a tile
	covered     int32 // the top of the last site in this span, or 0
	shell       int32
	throttle    int32 // the narrowest part-open gate on the way here, in mB; 0 for none
}

// search goes out from some sites in shells, sideways and down, and rises a
// level only when nothing else is left. A push fills each shell before it goes
// on, so the order follows from the terrain, and not from what is full.
type search struct {
	course
	shells      int32
	shell, next []site
	risers      risers
	tops        spanTable[int32] // of the highest site in each span that has been visited
	chunks      []int            // those that it has looked at
}

func (s *Solver) startSearch(c course) {
	h := &s.search
	h.course, h.shells, h.next, h.chunks = c, 0, h.next[:0], h.chunks[:0]
	h.risers.reset()
	s.visits.search++
}

// startAt begins a search from a tile.
func (s *Solver) startAt(c course, p space.Pos) {
	s.startSearch(c)
	s.search.chunks = s.listChunk(s.search.chunks, p.X, p.Y)
	if r, ok := s.spanOf(p); ok {
		s.reach(site{ref: r, bottom: int32(p.Z) * full, top: int32(p.Z+1) * full})
	}
}

// reach puts a site in the next shell, unless the search has been as high in its span.
func (s *Solver) reach(at site) {
	h := &s.search
	if !h.toSurface && s.isPaused(at.ref) { // what is poured or displaced would otherwise be lost
		return
	}
	if h.toSurface {
		if c := s.at(at.ref); c.level() >= at.top {
			at.top = min(tileBottom(c.level())+full, tileTop(c.ceiling))
		}
	}
	top := h.tops.at(s, at.ref)
	if s.visit(at.ref) {
		*top, h.chunks = 0, s.listChunk(h.chunks, int(at.x), int(at.y))
	}
	if at.top > *top {
		at.covered, at.shell, *top = *top, h.shells, at.top
		h.next = append(h.next, at)
	}
}

// nextShell moves the search on, and reports whether there was anywhere to go.
func (s *Solver) nextShell() bool {
	h := &s.search
	// Under the top-tile rule, all that lies beyond the nearest rise is filled before the next.
	singly := s.Fluids[h.fluid].Pressure == space.TopTile
	for len(h.next) == 0 {
		lowest := h.risers.takeLowest(singly)
		if len(lowest) == 0 {
			return false
		}
		for _, at := range lowest {
			s.reach(at)
		}
	}
	h.shell, h.next = h.next, h.shell[:0]
	h.shells++
	return true
}

// passes reports whether a push would go on from a site, once that was full.
func (c *course) passes(here cell, at *site) bool {
	has := here.fluids()&(1<<c.fluid) != 0
	switch near := at.shell < widestHeap; {
	case here.shut:
		return false
	case at.top > c.limit:
		return has && (at.shell == 0 || here.flooded() || near && at.covered == 0 && here.level() >= at.top)
	case c.drive != pumped && here.level() > c.limit+slack:
		return has && (near || here.flooded())
	default:
		return has || here.roomBelow(at.top) > 0
	}
}

// roomAt returns the mB that fit in a site, leaving out the earlier ones in its span.
func (c *course) roomAt(here cell, at *site) int32 {
	mB := here.roomBelow(min(at.top, c.limit))
	if mB > 0 && at.covered > 0 {
		mB -= here.roomBelow(min(at.covered, c.limit))
	}
	return mB
}

// spreadFrom carries the search on from a site.
func (s *Solver) spreadFrom(at site, c cell) {
	h, x, y := &s.search, int(at.x), int(at.y)
	if c.underGate() && !h.toSurface && (at.throttle == 0 || c.ceiling-c.floor < at.throttle) {
		at.throttle = c.ceiling - c.floor
	}
	switch above := (site{ref: at.ref, heading: at.heading, bottom: at.top, top: at.top + full, throttle: at.throttle}); {
	case at.top >= c.ceiling || at.top >= h.limit && h.drive == pumped:
	case h.drive == splashing:
		s.reach(above)
	default:
		h.risers.add(above)
	}
	h.chunks = s.listChunksAround(h.chunks, x, y)
	var buffer [usualContacts]contact
	for _, next := range s.contactsBetween(buffer[:0], x, y, c.floor, min(at.top, c.ceiling)) {
		s.reach(site{ref: next.to, heading: next.direction, bottom: next.sill, top: tileTop(next.top), throttle: at.throttle})
	}
}
