package solver

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Surge is a recent push through full tiles. It moves no surface on its way,
// so this is all that tells of its current. Its fields are part of the save format.
type Surge struct {
	From   space.Pos
	Fluid  space.Fluid
	Limit  int32
	Drive  drive
	MB     int64
	Shells int32 // that it went through
	Tick   int64
}

// surgeTicks is how long a surge lasts: long enough to join up the splashes of a waterfall.
const surgeTicks = 20

func (u *Surge) key() outletKey {
	return outletKey{u.From, course{fluid: u.Fluid, limit: u.Limit, drive: u.Drive}}
}

func (u *Surge) order() uint64 { return u.key().order() }

func (s *Solver) ended(u Surge) bool { return s.tick-u.Tick > surgeTicks }

func (s *Solver) endSurges() {
	if live := slices.DeleteFunc(s.surges, s.ended); len(live) < len(s.surges) {
		s.setSurges(live)
	}
}

// setSurges is for any change to the list, or to how far one of them reaches.
func (s *Solver) setSurges(surges []Surge) {
	s.surges = surges
	s.surgeRevision++
}

// surgesNear returns the surges that may reach a chunk, by their places in the list.
func (s *Solver) surgesNear(index int) []int {
	if s.seeSurges(); s.surgesListed != s.surgeRevision+1 {
		s.surgesListed = s.surgeRevision + 1
		for i, u := range s.surges {
			reach := space.Pos{X: int(u.Shells), Y: int(u.Shells)}
			around := space.Box{Min: u.From.Add(space.Pos{X: -reach.X, Y: -reach.Y}), Max: u.From.Add(reach)}
			for near := range s.chunksIn(around.Intersect(s.Bounds())) {
				cache := &s.caches[near]
				if cache.surgesListed != s.surgesListed {
					cache.surges, cache.surgesListed = cache.surges[:0], s.surgesListed
				}
				cache.surges = append(cache.surges, i)
			}
		}
	}
	if cache := &s.caches[index]; cache.surgesListed == s.surgesListed {
		return cache.surges
	}
	return nil
}

func (s *Solver) noteSurge(key outletKey, mB int64, shells int32) {
	if shells < 2 { // only its own tile was full
		return
	}
	u := Surge{key.at, key.fluid, key.limit, key.drive, mB, shells, s.tick}
	i, found := slices.BinarySearchFunc(s.surges, u.order(), func(other Surge, order uint64) int { return cmp.Compare(other.order(), order) })
	if !found {
		s.setSurges(slices.Insert(s.surges, i, u))
	} else if shells > s.surges[i].Shells || s.ended(s.surges[i]) {
		s.setSurges(s.surges)
	}
	s.surges[i] = u
}

// Surges returns a copy of those that have not ended.
func (s *Solver) Surges() []Surge { return slices.DeleteFunc(slices.Clone(s.surges), s.ended) }

// LoadSurges takes what Surges returned, and does not trust it.
func (s *Solver) LoadSurges(surges []Surge) error {
	for i, u := range surges {
		if !s.Bounds().Contains(u.From) || !s.canLie(u.Fluid) || u.Tick < 0 || u.Tick > s.tick || u.MB < 0 || u.Shells < 0 || u.Drive > splashing ||
			u.Limit%full != 0 || u.Limit < full || u.Limit > s.sky() || i > 0 && u.order() <= surges[i-1].order() {
			return errors.New("one of its pushes is impossible, or out of order")
		}
	}
	s.setSurges(surges)
	return nil
}

// surgeThrough returns what a surge carries through a span: an even share of
// it, if the span is one of those that come no later than the first room.
func (s *Solver) surgeThrough(u *Surge, r ref) (mB int, heading space.Direction) {
	if steps := distance(r, u.From); s.ended(*u) || steps == 0 || steps > int(u.Shells) {
		return 0, 0
	}
	s.SeeTime()
	o := s.outletAt(u.key())
	if !s.findRoom(o, 1) {
		return 0, 0
	}
	sites, end := o.route.sites, s.pusher.rooms[0].shell
	firstOf := func(shell int32) int {
		i, _ := slices.BinarySearchFunc(sites, shell, func(at site, shell int32) int { return cmp.Compare(at.shell, shell) })
		return i
	}
	for _, l := range o.route.legs {
		if l.chunk != s.chunkOf(r) {
			continue
		}
		for _, i := range l.sites {
			if at := &sites[i]; at.ref == r && at.passed && at.shell <= end {
				return int(u.MB / int64(firstOf(at.shell+1)-firstOf(at.shell))), at.heading
			}
		}
	}
	return 0, 0
}
