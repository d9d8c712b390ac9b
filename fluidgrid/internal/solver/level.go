package solver

import (
	"math"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Friction stops a pool while it still slopes by up to 1 mB a tile. The leveller
// finishes the job: it finds each body of fluid that has gone calm and makes it flat.

// Values of a cell's Unrest.
const (
	// surveyed means that nothing has moved since the leveller last looked.
	surveyed = 0
	// awaitingSurvey means that something has.
	awaitingSurvey = 1
	// calmUnrest is the most mB that may cross a calm cell's faces in a sub-step:
	// 1 on each, which rounding alone can keep up for ever.
	calmUnrest = 4
	// restless keeps a cell out of this round of surveys, and in the next.
	restless = math.MaxInt32
)

const (
	// surveyTicks is how long a body must stay calm. The crest of a wave is still for less.
	surveyTicks = 16
	// maxShift is the most that a round moves a surface, in mB, so that a long slope eases away and does not jump.
	maxShift = 32
	// maxSealedTilt is the most, in mB, that is levelled away through a flooded passage. More must flow through it.
	maxSealedTilt = 8
)

type leveller struct {
	calm        int32       // the most Unrest that counts as calm in this round
	firstSearch uint64      // of this round
	fluid       space.Fluid // there is a round for each

	// The body being surveyed.
	stopAtSeals, metSeal bool
	shifted              bool // some pool has been moved
	pools, sides         []pool
	moving               []ownedFace // its faces that still have a velocity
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
	for _, fluid := range s.densestFirst {
		l.fluid, l.firstSearch = fluid, s.visits.search+1
		for index := range s.uneven.all() {
			for n, sh := range s.chunks[index].sheets {
				if (sh.fluid == fluid || len(sh.extras) > 0) && !s.budgeter.held.has(index) {
					s.surveySheet(index, n)
				}
			}
		}
	}
	for index := range s.uneven.all() {
		if !s.budgeter.held.has(index) {
			s.uneven.set(index, s.ageUnrest(s.own(index)))
		}
	}
}

// surveySheet levels every calm body that has moved in one sheet.
func (s *Solver) surveySheet(index, n int) {
	sh, calm := s.own(index).sheets[n], s.leveller.calm
	_, whole := s.expanse(index, n)
	for y := 1; y < len(sh.rows)-1; y++ {
		stride := 1
		if whole && y > 1 && y < len(sh.rows)-2 { // only the rim can touch another body
			stride = ChunkSide - 1
		}
		for x := 0; x < ChunkSide; x += stride {
			if unrest := sh.rows[y].Unrest[x+1]; unrest != surveyed && unrest <= calm {
				s.surveyAround(s.refIn(index, n, (y-1)*ChunkSide+x))
			}
		}
	}
}

// surveyAround levels a span's body, and those that it may have parted from as it drained.
func (s *Solver) surveyAround(r ref) {
	s.levelBodyAt(r)
	bed, level := s.band(s.at(r), s.leveller.fluid)
	var buffer [usualContacts]contact
	for _, c := range s.contacts(buffer[:0], r) {
		if level <= max(c.sill, bed) {
			s.levelBodyAt(c.to)
		}
	}
}

func (s *Solver) levelBodyAt(r ref) {
	l := &s.leveller
	if l.stopAtSeals = false; !s.survey(r) {
		return
	}
	if !l.metSeal || l.tilt() <= maxSealedTilt {
		s.flatten()
		return
	}

	// Level each side of the passage alone.
	l.stopAtSeals, l.shifted, l.sides = true, false, append(l.sides[:0], l.pools...)
	for _, p := range l.sides {
		*s.visits.marks.at(s, p.ref) = 0
	}
	for _, p := range l.sides {
		if !s.at(p.ref).sealed && s.survey(p.ref) {
			s.flatten()
		}
	}
	// If all were flat already, nothing is flowing: each passage holds back 1 mB, and there are many.
	if !l.shifted {
		l.pools, l.sides, l.moving = l.sides, l.pools, l.moving[:0]
		s.flatten()
	}
}

// tilt returns how far the surveyed body is from flat, in mB.
func (l *leveller) tilt() int64 {
	level, _ := flatLevel(l.pools)
	return furthestFrom(level, l.pools)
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
