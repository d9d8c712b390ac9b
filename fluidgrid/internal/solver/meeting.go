package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// meeting is a tile of a reaction's fluid B, and one from which its fluid A touches it. They may be the same.
type meeting struct {
	reaction   int
	tile, from space.Pos
}

type reactor struct {
	meetings []meeting
	plunges  []Plunge
	done     []Reacted
}

// findMeetings lists, in order, where fluids that react touch. Two fluids can
// touch only at a span with layers, across an irregular face, or between two chunks.
func (s *Solver) findMeetings() []meeting {
	s.reactor.meetings = s.reactor.meetings[:0]
	if len(s.Reactions) == 0 {
		return nil
	}
	s.findAwake(&s.flow.awake)
	var present uint32
	for index := range s.flow.awake.all() {
		present |= s.chunks[index].fluids()
	}
	if !s.reactive(present, present) {
		return nil
	}
	for index := range s.flow.awake.all() {
		s.meetInChunk(index)
	}
	slices.SortFunc(s.reactor.meetings, compareMeetings)
	return slices.Compact(s.reactor.meetings)
}

// fluids returns a bit for each fluid that may lie in the chunk.
func (c *chunk) fluids() (mask uint32) {
	for _, sh := range c.sheets {
		if !sh.empty() {
			mask |= 1 << sh.fluid
		}
		for i := range sh.extras {
			for _, layer := range sh.extras[i].layers {
				mask |= 1 << layer.fluid
			}
		}
	}
	return mask
}

// reactive reports whether a fluid of one set reacts with a fluid of another.
func (s *Solver) reactive(some, others uint32) bool {
	for i := range s.Reactions {
		a, b := uint32(1)<<s.Reactions[i].A.Fluid, uint32(1)<<s.Reactions[i].B.Fluid
		if some&a != 0 && others&b != 0 || some&b != 0 && others&a != 0 {
			return true
		}
	}
	return false
}

func (s *Solver) meetInChunk(index int) {
	c := s.chunks[index]
	for n, sh := range c.sheets {
		for i := range sh.extras {
			if len(sh.extras[i].layers) > 0 {
				s.meetAround(s.refIn(index, n, sh.extras[i].span))
			}
		}
		for d := range space.South + 1 {
			if other := s.beside(index, d).sheet(n); other != nil && !sh.empty() && !other.empty() && s.reactive(1<<sh.fluid, 1<<other.fluid) {
				for x, y := range s.sideOf(index, d).Columns() {
					s.meetAround(newRef(x, y, n))
				}
			}
		}
	}
	for i := range c.faces {
		if f := &c.faces[i]; !f.diagonal && f.far != outside {
			s.meetAcross(f.near, f.far, f.sill, f.top)
		}
	}
}

// meetAround finds the meetings within a span, and with the spans beside it.
func (s *Solver) meetAround(r ref) {
	c := s.at(r)
	if !c.wet() {
		return
	}
	for i := range s.Reactions {
		bedA, surfaceA := s.band(c, s.Reactions[i].A.Fluid)
		bedB, surfaceB := s.band(c, s.Reactions[i].B.Fluid)
		switch {
		case bedA == surfaceA || bedB == surfaceB:
		case bedA == surfaceB:
			s.reactor.add(meeting{i, r.tileAt(surfaceB - 1), r.tileAt(min(surfaceA-1, tileTop(surfaceB)))})
		case bedB == surfaceA:
			s.reactor.add(meeting{i, r.tileAt(bedB), r.tileAt(max(bedA, tileBottom(bedB)-1))})
		}
	}
	var buffer [usualContacts]contact
	for _, next := range s.contacts(buffer[:0], r) {
		s.meetAcross(r, next.to, next.sill, next.top)
	}
}

// meetAcross finds the meetings through the aperture between two spans.
func (s *Solver) meetAcross(one, other ref, sill, top int32) {
	if !s.reactive(s.at(one).fluids(), s.at(other).fluids()) {
		return
	}
	for i := range s.Reactions {
		for _, sides := range [...][2]ref{{one, other}, {other, one}} {
			bedA, surfaceA := s.band(s.at(sides[0]), s.Reactions[i].A.Fluid)
			bedB, surfaceB := s.band(s.at(sides[1]), s.Reactions[i].B.Fluid)
			for height := max(sill, bedA, bedB); height < min(top, surfaceA, surfaceB); height = tileBottom(height) + full {
				s.reactor.add(meeting{i, sides[1].tileAt(height), sides[0].tileAt(height)})
			}
		}
	}
}

func (r *reactor) add(m meeting) { r.meetings = append(r.meetings, m) }
