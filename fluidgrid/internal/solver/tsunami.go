package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// heave is one column's part in a tsunami: the mB that it would rise, or fall if that is negative.
type heave struct {
	ref
	change int32
}

// Tsunami heaps the pool at a tile into a crest of some height in mB, and of
// a radius in thousandths of a tile, with fluid from the ring around that. It returns the mB moved.
func (s *Solver) Tsunami(p space.Pos, height int32, radius int64) int64 {
	start, ok := s.spanOf(p)
	if !ok || !s.at(start).wet() || s.isPaused(start) {
		return 0
	}
	fluid := s.at(start).topFluid()
	heaves := s.planHeaves(start, fluid, int64(height), max(radius, full))
	var rises, falls portions
	for _, h := range heaves {
		rises.whole, falls.whole = rises.whole+int64(max(h.change, 0)), falls.whole+int64(max(-h.change, 0))
	}
	rises.total = min(rises.whole, falls.whole)
	if falls.total = rises.total; rises.total == 0 {
		return 0
	}
	for _, h := range heaves {
		if h.change < 0 {
			s.changePool(h.ref, fluid, -falls.next(int64(-h.change)))
		} else if h.change > 0 {
			s.changePool(h.ref, fluid, rises.next(int64(h.change)))
			s.land(h.ref)
		}
	}
	return rises.total
}

// planHeaves goes only through the fluid, so a wall shelters what is behind it. No column rises
// by more than its depth or falls by more than half of that, so the push fades in the shallows.
func (s *Solver) planHeaves(start ref, fluid space.Fluid, height, radius int64) []heave {
	const whole = 1 << 12
	s.visits.search++
	s.visit(start)
	heaves := []heave{{ref: start}}
	var buffer [usualContacts]contact
	for i := 0; i < len(heaves); i++ {
		r := heaves[i].ref
		east, south := int64(r.x-start.x)*full, int64(r.y-start.y)*full
		out := (east*east + south*south) * whole / (radius * radius) // squared
		bed, surface := s.band(s.at(r), fluid)
		switch depth, near := int64(surface-bed), whole-out; {
		case out >= 4*whole:
			continue
		case near > 0:
			heaves[i].change = int32(min(height*near*near/whole/whole, depth, int64(s.at(r).brim()-s.at(r).level())))
		case !s.at(r).flooded(): // deepest in the middle of the ring, and with enough for a side view
			heaves[i].change = -int32(min(height*(out-whole)*(4*whole-out)/(2*whole*whole), depth/2))
		}
		for _, c := range s.contacts(buffer[:0], r) {
			if otherBed, level := s.band(s.at(c.to), fluid); min(surface, level, c.top) > max(c.sill, bed, otherBed) && !s.isPaused(c.to) && s.visit(c.to) {
				heaves = append(heaves, heave{ref: c.to})
			}
		}
	}
	return heaves
}

// Calm takes all the momentum out of the fluid that is moving, and forgets the recent pushes.
func (s *Solver) Calm() {
	s.setSurges(s.surges[:0])
	for index := range s.chunks {
		if !s.stirring.has(index) && !s.uneven.has(index) {
			continue
		}
		c := s.own(index)
		for i := range c.faces {
			c.faces[i].velocity = 0
		}
		for _, sh := range c.sheets {
			for y := 1; y < len(sh.rows)-1; y++ {
				lanes := motion(&sh.rows[y])
				for _, lane := range lanes[:motionLanes-1] { // all but the unrest
					clear(lane[:])
				}
				sh.changed[y-1], sh.marks[y-1].Moved = 1<<ChunkSide-1, 1<<ChunkSide-1
			}
		}
		s.stir(index)
	}
}
