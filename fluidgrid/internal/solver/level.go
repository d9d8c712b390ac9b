package solver

import (
	"math"
	"sort"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Friction stops a pool while it still slopes by up to 1 mB a tile. The
// leveller finishes the job: it finds each body of fluid that has gone calm
// and makes it flat. A cell's Unrest says where it stands:
const (
	// surveyed: nothing has moved since the leveller last looked.
	surveyed = 0
	// awaitingSurvey: something has.
	awaitingSurvey = 1
	// calmUnrest is the most mB that may cross a calm cell's faces in a sub-step.
	calmUnrest = 2
	// restless keeps a cell out of this round of surveys, and in the next.
	restless = math.MaxInt32

	// surveyTicks is how long a body must stay calm. The crest of a wave is still for less.
	surveyTicks = 16
)

type leveller struct {
	calm        int32  // the most Unrest that counts as calm in this round
	firstSearch uint64 // of this round

	// The body being surveyed.
	fluid  space.Fluid
	pools  []pool
	moving []ownedContact // its faces that still have a velocity
}

// pool is one span's part of a body.
type pool struct {
	ref
	bed, level, brim int32
}

func (p *pool) at(level int32) int32 { return min(max(level, p.bed), p.brim) }

type ownedContact struct {
	from ref
	contact
}

func (s *Solver) levelCalmBodies() {
	l := &s.leveller
	switch {
	case s.stirring.count == 0: // nothing moves anywhere, so there is no need to wait
		l.calm = restless - 1
	case s.tick%surveyTicks == 0:
		l.calm = calmUnrest
	default:
		return
	}
	l.firstSearch = s.visits.search + 1

	for index := range s.uneven.all() {
		for n := range s.chunks[index].sheets {
			s.surveySheet(index, n)
		}
	}
	for index := range s.uneven.all() {
		s.uneven.set(index, s.ageUnrest(s.own(index)))
	}
}

// surveySheet levels every calm body that has moved in one sheet.
func (s *Solver) surveySheet(index, n int) {
	sh, calm := s.own(index).sheets[n], s.leveller.calm
	for y := 1; y < len(sh.rows)-1; y++ {
		for x, unrest := range sh.rows[y].Unrest[1 : ChunkSide+1] {
			if unrest != surveyed && unrest <= calm {
				s.surveyAround(s.refIn(index, n, (y-1)*ChunkSide+x))
			}
		}
	}
}

// surveyAround levels a span's body, and those that it may have parted from as it drained.
func (s *Solver) surveyAround(r ref) {
	if s.survey(r) {
		s.flatten()
	}
	var buffer [usualContacts]contact
	for _, c := range s.contacts(buffer[:0], r) {
		if s.at(r).level() <= c.sill && s.survey(c.to) {
			s.flatten()
		}
	}
}

// ageUnrest starts a new wait for every cell of a chunk, and reports whether any is still to be surveyed.
func (s *Solver) ageUnrest(c *chunk) bool {
	var waiting int32
	for _, sh := range c.sheets {
		for y := 1; y < len(sh.rows)-1; y++ {
			unrest := &sh.rows[y].Unrest
			for x := range unrest {
				aged := int32(surveyed)
				if unrest[x] > s.leveller.calm {
					aged = awaitingSurvey
				}
				unrest[x], waiting = aged, waiting|aged
			}
		}
	}
	return waiting != surveyed
}

// survey gathers the body that a span belongs to. It gives up, and returns
// false, on meeting a restless cell or one that this round has already seen.
func (s *Solver) survey(start ref) bool {
	l := &s.leveller
	s.visits.search++
	first := s.at(start)
	l.fluid, l.pools, l.moving = first.topFluid(), l.pools[:0], l.moving[:0]
	if !first.wet() || !s.gather(start, first) {
		return false
	}

	var buffer [usualContacts]contact
	for i := 0; i < len(l.pools); i++ {
		here := l.pools[i]
		for _, c := range s.contacts(buffer[:0], here.ref) {
			other := s.at(c.to)
			if !s.continuesInto(&here, c, other) {
				continue
			}
			if !s.gather(c.to, other) {
				return false
			}
			if c.direction <= space.South && *s.velocityOf(here.ref, c) != 0 {
				l.moving = append(l.moving, ownedContact{here.ref, c})
			}
		}
	}
	return true
}

// continuesInto reports whether a pool and the one across a contact are one body.
func (s *Solver) continuesInto(here *pool, c contact, other cell) bool {
	fluid := s.leveller.fluid
	bed, level := s.band(other, fluid)
	sill := max(c.sill, bed, here.bed)
	if min(level, here.level, c.top) <= sill || other.topFluid() != fluid {
		return false
	}
	return max(level, here.level) < c.top || s.Fluids[fluid].Pressure == space.Hydrostatic
}

// gather adds a span to the body, and reports whether the body can still be calm.
func (s *Solver) gather(r ref, c cell) bool {
	l, mark := &s.leveller, s.visits.marks.at(s, r)
	if *mark >= l.firstSearch || c.row.Unrest[c.lane()] > l.calm {
		return *mark == s.visits.search
	}
	*mark = s.visits.search
	bed, level := s.band(c, l.fluid)
	l.pools = append(l.pools, pool{r, bed, level, c.brim()})
	return true
}

// flatten gives the surveyed body one level, and stills it. What will not
// divide goes to the pools that are higher already, so a flat body stays as it is.
func (s *Solver) flatten() {
	l := &s.leveller
	for _, face := range l.moving {
		s.disturb(face.from, s.edit(face.from), surveyed)
		*s.velocityOf(face.from, face.contact) = 0
	}

	level, remainder := flatLevel(l.pools)
	forLower := remainder
	for i := range l.pools {
		if p := &l.pools[i]; p.at(level+1) > p.at(level) && p.level > level {
			forLower--
		}
	}
	for i := range l.pools {
		p := &l.pools[i]
		target := p.at(level)
		if p.at(level+1) > target && remainder > 0 && (p.level > level || forLower > 0) {
			if target, remainder = target+1, remainder-1; p.level <= level {
				forLower--
			}
		}
		if target != p.level {
			s.changePool(p.ref, l.fluid, target-p.level)
			s.disturb(p.ref, s.at(p.ref), restless) // it may now touch another body
			s.land(p.ref)
		}
	}
}

// flatLevel returns the highest level that the pools can all stand at, and the mB left over.
func flatLevel(pools []pool) (level int32, remainder int64) {
	low, high := pools[0].level, pools[0].level
	for i := range pools {
		low, high = min(low, pools[i].level), max(high, pools[i].level)
	}
	surplus := func(level int32) (sum int64) {
		for i := range pools {
			sum += int64(pools[i].level - pools[i].at(level))
		}
		return sum
	}
	level = low + int32(sort.Search(int(high-low), func(i int) bool { return surplus(low+int32(i)+1) < 0 }))
	return level, surplus(level)
}
