package solver

import (
	"math"
	"math/bits"

	"github.com/kelindar/bitmap"
)

// route remembers the order of a search, and which of its sites have room, so
// that a push looks again only at the chunks that have changed.
type route struct {
	sites []site        // whole shells
	open  bitmap.Bitmap // those that had room when their leg was last looked at
	opens int           // how many those are
	legs  []leg         // in the order that the search came to them
	whole bool          // the search found nothing more
}

// leg is the part of a route that is in one chunk. The search may have only looked into it.
type leg struct {
	chunk               int
	reshaping, revision uint64
	first               int // no earlier site depends on it
	sites               []int32
}

// planRoute runs the search that has been started. It goes twice as far as it
// needs to, so that a front which creeps on is not searched for in every tick.
func (s *Solver) planRoute(r *route) {
	*r = route{sites: r.sites[:0], open: r.open[:0], legs: r.legs[:0]}
	s.listLegs(r)
	for needed := 0; !r.whole && len(r.sites) <= 2*needed; {
		searching := !s.pusher.satisfied(s.search.shells)
		if r.whole = s.search.drive == splashing && len(r.sites) >= splashSites || !s.nextShell(); !r.whole {
			s.listLegs(r)
			s.searchShell(r)
			s.listLegs(r)
		}
		if searching {
			needed = len(r.sites)
		}
	}
}

// listLegs adds the chunks that the search has come to since it was last called.
func (s *Solver) listLegs(r *route) {
	for _, index := range s.search.chunks[len(r.legs):] {
		l := leg{chunk: index, reshaping: s.caches[index].reshaping, revision: s.caches[index].revision, first: len(r.sites)}
		if n := len(r.legs); n < cap(r.legs) {
			l.sites = r.legs[:n+1][n].sites[:0]
		}
		r.legs = append(r.legs, l)
	}
}

func (s *Solver) extendRoute(r *route, at *site, open bool) {
	i, l := len(r.sites), &r.legs[s.caches[s.chunkOf(at.ref)].listedAt]
	if r.sites, l.sites = append(r.sites, *at), append(l.sites, int32(i)); i%64 == 0 {
		r.open = append(r.open, 0)
	}
	r.mark(i, open)
}

func (r *route) mark(i int, open bool) {
	switch {
	case open == r.open.Contains(uint32(i)):
	case open:
		r.open.Set(uint32(i))
		r.opens++
	default:
		r.open.Remove(uint32(i))
		r.opens--
	}
}

// nextOpen returns the first site from one on that has room, or else one at the end or after it.
func (r *route) nextOpen(from, end int) int {
	for r.opens > 0 && from < end {
		if word := r.open[from/64] >> (from % 64); word != 0 {
			return from + bits.TrailingZeros64(word)
		}
		from += 64 - from%64
	}
	return end
}

// followRoute chooses the room that a new search would, and reports whether it could.
func (s *Solver) followRoute(r *route, c *course) bool {
	p := &s.pusher
	for n := range r.legs {
		l, end := &r.legs[n], len(r.sites)
		if n+1 < len(r.legs) {
			end = r.legs[n+1].first
		}
		if p.satisfied(r.shellAt(l.first)) {
			return true
		}
		if !s.updateLeg(r, l, c) {
			return false
		}
		for i := r.nextOpen(l.first, end); i < end && !p.satisfied(r.sites[i].shell); i = r.nextOpen(i+1, end) {
			at := &r.sites[i]
			p.choose(at, c.roomAt(s.at(at.ref), at))
		}
	}
	return r.whole || p.found >= p.wanted && len(r.legs) > 0
}

func (r *route) shellAt(i int) int32 {
	if i == len(r.sites) {
		return math.MaxInt32
	}
	return r.sites[i].shell
}

// updateLeg finds which of a leg's sites have room. It returns false if the search would now go another way.
func (s *Solver) updateLeg(r *route, l *leg, c *course) bool {
	cache := &s.caches[l.chunk]
	if s.see(l.chunk); cache.reshaping != l.reshaping {
		return false
	}
	if cache.revision == l.revision {
		return true
	}
	sheets := s.chunks[l.chunk].sheets
	for _, i := range l.sites {
		at := &r.sites[i]
		here := sheets[at.sheet].cell(indexInChunk(int(at.x), int(at.y)))
		// Most are still simply full of the fluid.
		plain := at.passed && here.extraSlot == 0 && here.fluid == c.fluid && (here.flooded() || c.drive == pumped && here.level() >= at.top)
		if !plain && c.passes(here, at) != at.passed {
			return false
		}
		if open := !plain && c.roomAt(here, at) > 0; open || r.open.Contains(uint32(i)) {
			r.mark(int(i), open)
		}
	}
	l.revision = cache.revision
	return true
}
