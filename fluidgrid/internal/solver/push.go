package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// site is the tiles of a span, between two heights, that a push has reached.
type site struct {
	ref
	bottom, top int32
}

// pusher sends fluid through full tiles to the nearest room. It searches in
// shells, sharing evenly within each so that no direction is favoured, and
// rises a level only when nothing is left to the side or below.
type pusher struct {
	fluid     space.Fluid
	limit     int32 // nothing is put above this height
	toSurface bool  // a span that is full where it is reached takes fluid at its surface

	shell, next, rising []site
	chunks              []int // those searched
	crossed             bool  // it has been across a junction
	outlets             map[outletKey]*outlet
}

// Pour adds fluid at a tile, or at the surface if the tile is full. It returns how much fitted.
func (s *Solver) Pour(p space.Pos, fluid space.Fluid, amount int64) int64 {
	return s.pushFrom(p, fluid, amount, s.sky(), true)
}

func (s *Solver) pushFrom(p space.Pos, fluid space.Fluid, amount int64, limit int32, toSurface bool) int64 {
	s.layOut(s.chunkAt(p.X, p.Y))
	s.startPush(fluid, limit, toSurface)
	if r, ok := s.spanOf(p); ok {
		s.pusher.shell = s.reach(s.pusher.shell, site{r, int32(p.Z) * full, int32(p.Z+1) * full})
	}
	return s.finishPush(amount)
}

func (s *Solver) startPush(fluid space.Fluid, limit int32, toSurface bool) {
	p := &s.pusher
	p.fluid, p.limit, p.toSurface = fluid, limit, toSurface
	p.shell, p.rising, p.chunks, p.crossed = p.shell[:0], p.rising[:0], p.chunks[:0], false
	s.visits.search++
}

// reach appends a site, unless the search has been to its span.
func (s *Solver) reach(sites []site, at site) []site {
	if !s.visit(at.ref) {
		return sites
	}
	s.pusher.chunks = s.listChunk(s.pusher.chunks, int(at.x), int(at.y))
	if c := s.at(at.ref); s.pusher.toSurface && c.level() >= at.top {
		at.top = min(tileBottom(c.level())+full, c.ceiling)
	}
	return append(sites, at)
}

func (s *Solver) finishPush(amount int64) (added int64) {
	p := &s.pusher
	for added < amount && (len(p.shell) > 0 || p.rise()) {
		if added += s.fillShell(amount - added); added == amount {
			break
		}
		p.next = p.next[:0]
		for _, at := range p.shell {
			s.passThrough(at)
		}
		p.shell, p.next = p.next, p.shell
	}
	return added
}

// rise makes the lowest of the rising sites the shell, and reports whether there were any.
func (p *pusher) rise() bool {
	lowest := p.limit
	for _, at := range p.rising {
		lowest = min(lowest, at.bottom)
	}
	p.rising = slices.DeleteFunc(p.rising, func(at site) bool {
		if at.bottom == lowest {
			p.shell = append(p.shell, at)
		}
		return at.bottom == lowest
	})
	return len(p.shell) > 0
}

func (s *Solver) fillShell(amount int64) int64 {
	p := &s.pusher
	var room int64
	for _, at := range p.shell {
		room += int64(s.at(at.ref).roomBelow(at.top))
	}
	if room == 0 {
		return 0
	}
	shares := portions{total: min(amount, room), whole: room}
	for _, at := range p.shell {
		left := shares.next(int64(s.at(at.ref).roomBelow(at.top)))
		left -= s.addBetween(at.ref, p.fluid, left, at.bottom, at.top)
		for height := tileBottom(at.bottom); left > 0; height -= full {
			left -= s.addBetween(at.ref, p.fluid, left, height-full, height)
		}
	}
	return shares.total
}

// passThrough carries the search on from a site that is now full.
func (s *Solver) passThrough(at site) {
	p, c := &s.pusher, s.at(at.ref)
	if c.fluids()&(1<<p.fluid) == 0 {
		return
	}
	if c.pressed() == 1<<p.fluid && !p.toSurface {
		s.crossJunction(at)
		return
	}
	if highest := min(c.ceiling, p.limit); at.top < highest {
		p.rising = append(p.rising, site{at.ref, at.top, min(max(at.top+full, tileBottom(c.level())), highest)})
	}
	var buffer [usualContacts]contact
	for _, next := range s.contactsBetween(buffer[:0], int(at.x), int(at.y), c.floor, at.top) {
		p.next = s.reach(p.next, site{next.to, next.sill, next.top})
	}
}

// crossJunction carries the search straight to a junction's openings, so that
// pumping through a cistern costs the same however large it is.
func (s *Solver) crossJunction(at site) {
	s.rebuildJunctions()
	p, j := &s.pusher, s.junctions.members.at(s, at.ref).junction
	if j.crossedBy == s.visits.search {
		return
	}
	j.crossedBy, p.crossed = s.visits.search, true
	for i := range j.openings {
		switch o := &j.openings[i]; {
		case o.free == outside || o.sill >= p.limit:
		case o.sill < at.top:
			p.next = s.reach(p.next, site{o.free, o.sill, min(o.top, at.top)})
		default:
			p.rising = s.reach(p.rising, site{o.free, tileBottom(o.sill), tileBottom(o.sill) + full})
		}
	}
}
