package solver

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// firstDropFrom returns the index of the lowest drop at z or above.
func firstDropFrom(drops []parcel, z int32) int {
	i, _ := slices.BinarySearchFunc(drops, z, func(drop parcel, z int32) int { return cmp.Compare(drop.z, z) })
	return i
}

// addDrop puts fluid in a tile clear of the pool, and returns how much fitted.
func (s *Solver) addDrop(r ref, drop parcel) int32 {
	drops, room := s.at(r).extra().drops, int32(full)
	for i := firstDropFrom(drops, drop.z); i < len(drops) && drops[i].z == drop.z; i++ {
		room -= drops[i].amount
	}
	drop.amount = min(drop.amount, room)
	s.changeDrop(r, drop)
	return drop.amount
}

// changeDrop adds to a stream, or takes from it if the amount is negative.
func (s *Solver) changeDrop(r ref, change parcel) {
	if change.amount == 0 {
		return
	}
	c := s.editFor(r, change.fluid)
	e := c.needExtra()
	i := firstDropFrom(e.drops, change.z)
	for i < len(e.drops) && e.drops[i].z == change.z && e.drops[i].fluid < change.fluid {
		i++
	}
	if i == len(e.drops) || e.drops[i].z != change.z || e.drops[i].fluid != change.fluid {
		e.drops = slices.Insert(e.drops, i, parcel{z: change.z, fluid: change.fluid})
	}
	if e.drops[i].amount += change.amount; e.drops[i].amount == 0 {
		e.drops = slices.Delete(e.drops, i, i+1)
	}
	e.airborne += change.amount
	c.refresh()
	s.stir(s.chunkOf(r))
}

// land lets the pool take in the drops that touch it.
func (s *Solver) land(r ref) {
	if c := s.at(r); len(c.extra().drops) == 0 || c.extra().drops[0].z*full > c.level() {
		return
	}
	c, landed := s.edit(r), 0
	surface, fluid := c.level(), c.extra().drops[0].fluid
	for _, drop := range c.extra().drops {
		if drop.z*full > c.level() {
			break
		}
		c.extra().airborne -= drop.amount
		if drop.fluid != fluid { // a run of one fluid goes in as a whole
			surface, fluid = c.level(), drop.fluid
		}
		s.notePlunge(r, drop.fluid, drop.amount, surface)
		s.changePool(r, drop.fluid, drop.amount)
		landed++
	}
	c.extra().drops = slices.Delete(c.extra().drops, 0, landed)
	c.refresh()
}

// streams yields every span that has one. The loop may end the stream it is given.
func (s *Solver) streams() iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for index := range s.stirring.all() {
			for n, sh := range s.own(index).sheets {
				for i := len(sh.extras) - 1; i >= 0; i-- {
					if e := &sh.extras[i]; len(e.drops) > 0 && !yield(s.refIn(index, n, e.span)) {
						return
					}
				}
			}
		}
	}
}

// dropStreams lowers each stream as a whole, at the pace of the fluid that leads it.
func (s *Solver) dropStreams() {
	for r := range s.streams() {
		if c := s.at(r); s.fallsNow(r, c.extra()) {
			drops, before := c.extra().drops, c.level()
			for i := range drops {
				drops[i].z--
			}
			fluid := drops[0].fluid
			s.land(r)
			s.noteSplash(r, fluid, before)
		}
		s.stir(s.chunkOf(r))
	}
}

func (s *Solver) fallsNow(r ref, e *extra) bool {
	def := &s.Fluids[e.drops[0].fluid]
	if def.FallSpread == 0 {
		return s.tick%int64(def.FallTicks) == 0
	}
	if e.wait == 0 {
		e.wait = uint8(def.FallTicks) + uint8(s.chance(r.tileAt(e.drops[0].z*full))%uint64(def.FallSpread+1))
	}
	e.wait--
	return e.wait == 0
}

// chance returns a number that depends only on the seed, a place and the tick.
func (s *Solver) chance(p space.Pos) uint64 {
	var key [16]byte
	binary.LittleEndian.PutUint64(key[:], space.Order(p))
	binary.LittleEndian.PutUint64(key[8:], uint64(s.tick))
	return xxh3.HashSeed(key[:], s.Seed)
}

// landStreams catches the drops that pools have risen to meet.
func (s *Solver) landStreams() {
	for r := range s.streams() {
		s.land(r)
	}
}
