package solver

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// knownExit is the nearest taker that was found for one set of roles, which spares searching a large junction again.
type knownExit struct {
	roles   uint64 // their digest, with the limit
	opening int
}

const maxKnownExits = 16

// chooseExit gives each opening its role, and returns the nearest taker, or nil if there is none.
func (s *Solver) chooseExit(j *junction, c course) *opening {
	first, takers := s.castRoles(j, c)
	if takers == 0 {
		return nil
	}
	mouth := s.markMouth(j, first)
	if len(mouth) == takers {
		slices.Sort(mouth)
		return &j.openings[mouth[len(mouth)/2]]
	}
	for _, i := range mouth {
		j.openings[i].role = taker
	}
	nearest := s.recallExit(j, c, first)
	s.markMouth(j, nearest)
	return &j.openings[nearest]
}

func (s *Solver) castRoles(j *junction, c course) (firstTaker, takers int) {
	for i := len(j.openings) - 1; i >= 0; i-- {
		switch o := &j.openings[i]; {
		case o.inArea > 0 && o.head > c.limit:
			o.role = feeder
		case o.sill < c.limit && c.passes(s.atOrOutside(o.free), c.limit):
			o.role, firstTaker, takers = taker, i, takers+1
		default:
			o.role = idle
		}
	}
	return firstTaker, takers
}

// place returns where an opening is: its free span, unless that is over the edge of the world.
func (o *opening) place() ref {
	if o.free == outside {
		return o.member
	}
	return o.free
}

// markMouth makes exits of a taker and of those that run on from it, corner to corner, and lists them.
func (s *Solver) markMouth(j *junction, start int) []int {
	j.openings[start].role = exit
	mouth := append(s.junctions.mouth[:0], start) //nolint:gocritic // it is put back below
	for n := 0; n < len(mouth); n++ {
		from := &j.openings[mouth[n]]
		here := from.place()
		for y := here.y - 1; y <= here.y+1; y++ {
			for i := j.openingFrom(from.free == outside, ref{x: here.x - 1, y: y}); i < len(j.openings); i++ {
				o := &j.openings[i]
				if at := o.place(); at.y != y || at.x > here.x+1 || (o.free == outside) != (from.free == outside) {
					break
				}
				if o.role == taker {
					o.role, mouth = exit, append(mouth, i)
				}
			}
		}
	}
	s.junctions.mouth = mouth
	return mouth
}

// openingFrom returns the first opening at a place or after it, among those that drain or those that do not.
func (j *junction) openingFrom(drains bool, place ref) int {
	wanted := opening{free: place, member: outside}
	if drains {
		wanted = opening{free: outside, member: place}
	} else if place.compare(ref{}) < 0 {
		wanted.free = ref{} // a place off the edge would sort before the drains
	}
	i, _ := slices.BinarySearchFunc(j.openings, wanted, compareOpenings)
	return i
}

func (s *Solver) recallExit(j *junction, c course, fallback int) int {
	roles := s.junctions.roles[:0]
	for i := range j.openings {
		roles = append(roles, byte(j.openings[i].role))
	}
	s.junctions.roles = roles
	digest := xxh3.HashSeed(roles, uint64(c.limit))
	if i := slices.IndexFunc(j.exits, func(e knownExit) bool { return e.roles == digest }); i >= 0 {
		return j.exits[i].opening
	}
	if len(j.exits) == maxKnownExits {
		j.exits = j.exits[:0]
	}
	nearest := s.searchForExit(j, c, fallback)
	j.exits = append(j.exits, knownExit{digest, nearest})
	return nearest
}

// searchForExit returns the first taker that a push from the feeders would bring up to the limit.
func (s *Solver) searchForExit(j *junction, c course, fallback int) int {
	wanted := c.limit
	c.limit = s.sky() // the way there may be higher
	s.startSearch(c)
	for i := range j.openings {
		if o := &j.openings[i]; o.role == feeder {
			s.reach(site{ref: o.member, bottom: o.sill, top: tileTop(o.top)})
		}
	}
	for s.nextShell() {
		for _, at := range s.search.shell {
			here, inside := s.at(at.ref), s.junctions.members.at(s, at.ref).junction == j
			switch i, found := j.takerAt(at.ref, inside); {
			case found && (inside || at.top >= min(wanted, here.ceiling)):
				return i
			case found:
				s.riseFrom(at, here)
			case inside:
				s.spreadFrom(at, here)
			}
		}
	}
	return fallback
}

// takerAt finds a taker in a free span, or one that drains from a member.
func (j *junction) takerAt(place ref, drains bool) (int, bool) {
	for i := j.openingFrom(drains, place); i < len(j.openings) && j.openings[i].place() == place; i++ {
		if j.openings[i].role == taker {
			return i, true
		}
	}
	return 0, false
}
