package solver

import (
	"math"
	"math/bits"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// planChunk finds the cells that the kernel must look at, and what the chunk's irregular faces will move.
func (s *Solver) planChunk(index int) {
	c, cache := s.chunks[index], &s.caches[index]
	for _, n := range cache.stepping {
		sh := c.sheets[n]
		sh.due = sh.findDue(&sh.marks, s.sheetsBeside(index, n), s.sleepless())
	}
	for i := range c.faces {
		s.planFace(cache, &c.faces[i], orificePull(c.faces[i].velocity))
	}
}

// advanceChunk finds what each regular face that a chunk owns will move.
func (s *Solver) advanceChunk(index int) {
	for _, n := range s.caches[index].stepping {
		sh := s.chunks[index].sheets[n]
		if !sh.due {
			continue
		}
		around := s.sheetsBeside(index, n)
		sh.pullLevels(around[space.East], around[space.South], s.heldBeside(index))
		kernel.Advance(&s.flow.rules[sh.fluid], sh.rows, sh.marks[:])
		for y := range sh.height() {
			if m := &sh.marks[y]; m.HeldEast|m.HeldSouth != 0 {
				s.planHeldFaces(index, n, y, space.East, m.HeldEast)
				s.planHeldFaces(index, n, y, space.South, m.HeldSouth)
			}
		}
	}
}

// sheetsBeside returns, by direction, the nth sheets of a chunk's neighbours. Those with no rows are nil.
func (s *Solver) sheetsBeside(index, n int) (around [4]*sheet) {
	for d := range space.Direction(4) {
		if sh := s.beside(index, d).sheet(n); sh != nil && sh.rows != nil {
			around[d] = sh
		}
	}
	return around
}

// findDue marks the cells that have changed, or are next to one that has. For
// any other, the kernel would find what it did last time: nothing to do.
func (s *sheet) findDue(marks *[ChunkSide]kernel.Marks, around [4]*sheet, all bool) (some bool) {
	var changed [4]*[ChunkSide]uint32
	for d, other := range around {
		if changed[d] = &noChanges; other != nil {
			changed[d] = &other.changed
		}
	}
	const last = ChunkSide - 1
	var anyDue uint32
	north := changed[space.North][last]
	for y, here := range s.changed[:s.height()] {
		south := changed[space.South][0]
		if y < last {
			south = s.changed[y+1]
		}
		due := here | here<<1 | here>>1 | north | south | changed[space.West][y]>>last | changed[space.East][y]<<last
		if all {
			due = math.MaxUint32
		}
		marks[y].Due, anyDue, north = due, anyDue|due, here
	}
	return anyDue != 0
}

var noChanges [ChunkSide]uint32

// planHeldFaces takes the faces of one row that the kernel held back.
func (s *Solver) planHeldFaces(index, n, y int, d space.Direction, held uint32) {
	for ; held != 0; held &= held - 1 {
		r := s.refIn(index, n, y*ChunkSide+bits.TrailingZeros32(held))
		f := face{near: r, far: r.toward(d), direction: d}

		near, far := s.at(f.near), s.at(f.far)
		pull := pulls(near.row, d)[near.lane()] + pulls(far.row, d.Opposite())[far.lane()]
		velocity := &velocities(near.row, d)[near.lane()]
		f.sill, f.top = apertureOf(near.floor, near.ceiling, far.span)
		f.velocity = *velocity
		s.planFace(&s.caches[index], &f, pull)
		*velocity = f.velocity
	}
}

func velocities(row *kernel.Row, d space.Direction) *kernel.Lanes {
	if d == space.East {
		return &row.VelocityEast
	}
	return &row.VelocitySouth
}

func pulls(row *kernel.Row, d space.Direction) *kernel.Lanes {
	return [...]*kernel.Lanes{&row.PullEast, &row.PullSouth, &row.PullWest, &row.PullNorth}[d]
}

// applyChunk moves what the kernel found for a chunk's regular faces.
func (s *Solver) applyChunk(index int) {
	cache := &s.caches[index]
	for _, n := range cache.stepping {
		sh := s.chunks[index].sheets[n]
		if !sh.due {
			continue
		}
		around := s.sheetsBeside(index, n)
		sh.pullFlows(around[space.West], around[space.North], s.heldBeside(index))

		resting := s.flow.rules[sh.fluid].Seep == 0 // a viscous fluid between its turns has yet to act on changes
		for y := range sh.height() {
			if !resting {
				sh.changed[y] = sh.marks[y].Moved // that left pulls, which this pass will clear
			}
		}
		kernel.Apply(sh.rows, sh.marks[:])
		cache.restless = sh.readMarks() || cache.restless
	}
}

// readMarks takes in what both passes found, and reports whether anything moved or accelerated.
func (s *sheet) readMarks() bool {
	var restless, wet uint32
	for y := range s.height() {
		m := &s.marks[y]
		s.changed[y] |= m.Accelerated | m.Moved | m.HeldEast | m.HeldSouth
		restless, wet = restless|m.Accelerated|m.Moved, wet|m.Wet
	}
	const last = ChunkSide - 1
	s.wetEdges = edgesOf(wet, 1) | edgesOf(s.marks[0].Wet, 0) | edgesOf(s.marks[last].Wet, last)
	s.live = restless|wet != 0
	return restless != 0
}
