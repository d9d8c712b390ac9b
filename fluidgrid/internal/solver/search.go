package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// course is the rules of one push.
type course struct {
	fluid     space.Fluid
	limit     int32 // nothing is put above this height, which is at the edge of a tile
	toSurface bool  // a span that is full where it is reached takes fluid at its surface
	standing  bool  // it stops at fluid that stands above the limit, since that presses for itself
}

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
func (c *course) passes(here cell, top int32) bool {
	return !here.shut && (!c.standing || here.level() <= c.limit) && (here.fluids()&(1<<c.fluid) != 0 || here.roomBelow(top) > 0)
}

// spreadFrom carries the search on from a site.
func (s *Solver) spreadFrom(at site, c cell) {
	h, x, y := &s.search, int(at.x), int(at.y)
	if c.underGate() && !h.toSurface && (at.throttle == 0 || c.ceiling-c.floor < at.throttle) {
		at.throttle = c.ceiling - c.floor
	}
	s.riseFrom(at, c)
	h.chunks = s.listChunksAround(h.chunks, x, y)
	var buffer [usualContacts]contact
	for _, next := range s.contactsBetween(buffer[:0], x, y, c.floor, min(at.top, c.ceiling)) {
		s.reach(site{ref: next.to, heading: next.direction, bottom: next.sill, top: tileTop(next.top), throttle: at.throttle})
	}
}

func (s *Solver) riseFrom(at site, c cell) {
	if at.top < min(c.ceiling, s.search.limit) {
		at.bottom, at.top = at.top, at.top+full
		s.search.risers.add(at)
	}
}

// risers is the sites that a search may rise to: a queue for each level.
type risers struct {
	levels          []riserQueue
	lowest, highest int // the levels outside these are empty
}

type riserQueue struct {
	sites []site
	taken int
}

func (r *risers) reset() {
	for r.takeLowest(false) != nil {
	}
}

func (r *risers) add(at site) {
	z := int(at.bottom / full)
	for len(r.levels) <= z {
		r.levels = append(r.levels, riserQueue{})
	}
	if r.lowest > r.highest {
		r.lowest, r.highest = z, z
	}
	r.lowest, r.highest, r.levels[z].sites = min(r.lowest, z), max(r.highest, z), append(r.levels[z].sites, at)
}

// takeLowest removes the sites of the lowest level, or just the first. They are good until the next add.
func (r *risers) takeLowest(justOne bool) []site {
	for ; r.lowest <= r.highest && r.lowest < len(r.levels); r.lowest++ {
		q := &r.levels[r.lowest]
		if left := q.sites[q.taken:]; len(left) > 0 {
			if justOne {
				left = left[:1]
			}
			q.taken += len(left)
			return left
		}
		q.sites, q.taken = q.sites[:0], 0
	}
	return nil
}
