package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// pusher sends fluid through full tiles to the nearest room. It chooses all of
// the room before it fills any, and shares evenly within a shell so that no direction is favoured.
type pusher struct {
	wanted, found int64 // mB
	rooms         []room
}

type room struct {
	site
	mB int32
}

func (p *pusher) want(amount int64) { p.wanted, p.found, p.rooms = amount, 0, p.rooms[:0] }

// satisfied reports whether there is room enough in the shells before one.
func (p *pusher) satisfied(shell int32) bool {
	return p.found >= p.wanted && (len(p.rooms) == 0 || p.rooms[len(p.rooms)-1].shell < shell)
}

func (p *pusher) choose(at *site, mB int32) {
	if at.throttle > 0 {
		p.wanted = min(p.wanted, p.found+int64(at.throttle))
	}
	p.rooms, p.found = append(p.rooms, room{*at, mB}), p.found+int64(mB)
}

// Pour adds fluid at a tile, or at the surface if the tile is full. It returns how much fitted.
func (s *Solver) Pour(p space.Pos, fluid space.Fluid, amount int64) int64 {
	s.startAt(course{fluid: fluid, limit: s.sky(), toSurface: true}, p)
	return s.pushOnce(amount)
}

// pushOnce runs the search that has been started, and fills the room that it finds.
func (s *Solver) pushOnce(amount int64) int64 {
	s.pusher.want(amount)
	for !s.pusher.satisfied(s.search.shells) && s.nextShell() {
		s.searchShell(nil)
	}
	s.seeChunks(s.search.chunks)
	return s.fillRooms(&s.search.course)
}

// searchShell chooses the room in the search's shell, and adds its sites to a route, which may be nil.
func (s *Solver) searchShell(r *route) {
	h, p := &s.search, &s.pusher
	for i := range h.shell {
		at := &h.shell[i]
		c := s.at(at.ref)
		mB := h.roomAt(c, at)
		if mB > 0 && !p.satisfied(at.shell) {
			p.choose(at, mB)
		}
		if at.passed = h.passes(c, at); r != nil {
			s.extendRoute(r, at, mB > 0)
		}
	}
	if r == nil && p.satisfied(h.shells) {
		return
	}
	for _, at := range h.shell {
		if at.passed {
			s.spreadFrom(at, s.at(at.ref))
		}
	}
}

// fillRooms fills the chosen room a shell at a time, and returns how much that took.
func (s *Solver) fillRooms(c *course) (added int64) {
	p := &s.pusher
	for rooms := p.rooms; len(rooms) > 0 && added < p.wanted; {
		var shares portions
		end := 0
		for ; end < len(rooms) && rooms[end].shell == rooms[0].shell; end++ {
			shares.whole += int64(rooms[end].mB)
		}
		shares.total = min(p.wanted-added, shares.whole)
		for _, r := range rooms[:end] {
			r.bottom, r.top = min(r.bottom, c.limit-1), min(r.top, c.limit)
			added += int64(s.fillSite(r.site, c.fluid, shares.next(int64(r.mB))))
		}
		rooms = rooms[end:]
	}
	return added
}

// fillSite fills a site from its bottom up, and then the tiles below it from the top down.
func (s *Solver) fillSite(at site, fluid space.Fluid, amount int32) (added int32) {
	added = s.addBetween(at.ref, fluid, amount, at.bottom, at.top)
	for height := tileBottom(at.bottom); added < amount && height > s.at(at.ref).floor; height -= full {
		added += s.addBetween(at.ref, fluid, amount-added, height-full, height)
	}
	return added
}
