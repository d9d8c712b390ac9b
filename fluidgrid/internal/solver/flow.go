package solver

import (
	"math/bits"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// flow is the working memory of a sub-step.
type flow struct {
	awake chunkSet
	jobs  []int // the awake chunks that have been laid out
	rules [space.MaxFluids]kernel.Fluid

	crew           *crew
	advance, apply func(job int) // bound once, since binding a method allocates
}

func (f *flow) init(s *Solver) {
	f.awake, f.crew = newChunkSet(len(s.chunks)), newCrew(s.Workers)
	f.advance = func(job int) { s.advanceChunk(f.jobs[job]) }
	f.apply = func(job int) { s.applyChunk(f.jobs[job]) }
}

// flowOnce takes one sub-step. In each parallel pass a chunk writes only to
// itself, and reads from its neighbours only what that pass does not write, so
// the number of workers cannot change the result.
func (s *Solver) flowOnce(subStep int) {
	s.chooseRules(subStep)
	s.chooseJobs()
	s.flow.crew.run(len(s.flow.jobs), s.flow.advance)
	s.flow.crew.run(len(s.flow.jobs), s.flow.apply)

	for _, index := range s.flow.jobs {
		cache := &s.caches[index]
		if cache.restless {
			s.stir(index)
		}
		for i := range cache.transfers {
			s.makeTransfer(&cache.transfers[i])
		}
	}
}

func (s *Solver) chooseRules(subStep int) {
	const sixteenth, eighth, nothing = 4, 3, 31
	for i, fluid := range s.Fluids {
		rule := kernel.Fluid{Seep: nothing, Film: int32(fluid.Film)}
		switch {
		case fluid.Viscosity == 0:
			rule.Gravity, rule.Seep = kernel.Gravity, sixteenth
		case subStep == 0 && s.tick%int64(fluid.Viscosity) == 0:
			rule.Seep = eighth
		}
		s.flow.rules[i] = rule
	}
}

// chooseJobs lists the awake chunks, and in each the sheets that have fluid in or beside them.
func (s *Solver) chooseJobs() {
	s.findAwake(&s.flow.awake)
	s.flow.jobs = s.flow.jobs[:0]
	for index := range s.flow.awake.all() {
		if !s.chunks[index].linked {
			continue
		}
		cache := &s.caches[index]
		cache.stepping, cache.transfers, cache.restless = cache.stepping[:0], cache.transfers[:0], false
		for n, sh := range s.own(index).sheets {
			if sh.live || s.expectFluid(index, n) {
				cache.stepping = append(cache.stepping, n)
			}
		}
		s.flow.jobs = append(s.flow.jobs, index)
	}
}

// expectFluid readies a dry sheet if there is fluid along one of its edges, and reports whether there is.
func (s *Solver) expectFluid(index, n int) bool {
	for d := range space.Direction(4) {
		if other := s.beside(index, d).sheet(n); other != nil && other.wetEdges&(1<<d.Opposite()) != 0 {
			s.editFor(s.refIn(index, n, 0), other.fluid)
			return true
		}
	}
	return false
}

// advanceChunk finds what each face that a chunk owns will move.
func (s *Solver) advanceChunk(index int) {
	c, cache := s.chunks[index], &s.caches[index]
	var marks [ChunkSide]kernel.Marks
	for _, n := range cache.stepping {
		sh := c.sheets[n]
		sh.pullLevels(s.beside(index, space.East).sheet(n), s.beside(index, space.South).sheet(n))
		kernel.Advance(&s.flow.rules[sh.fluid], sh.rows, marks[:])

		sh.live = false
		for y, m := range marks[:sh.height()] {
			sh.live = sh.live || m.Restless != 0
			if m.HeldEast|m.HeldSouth != 0 {
				s.planHeldFaces(index, n, y, space.East, m.HeldEast)
				s.planHeldFaces(index, n, y, space.South, m.HeldSouth)
			}
		}
		cache.restless = cache.restless || sh.live
	}
	for i := range c.faces {
		s.planFace(cache, &c.faces[i])
	}
}

// planHeldFaces takes the faces of one row that the kernel held back.
func (s *Solver) planHeldFaces(index, n, y int, d space.Direction, held uint32) {
	for ; held != 0; held &= held - 1 {
		r := s.refIn(index, n, y*ChunkSide+bits.TrailingZeros32(held))
		next := space.Pos{X: int(r.x), Y: int(r.y)}.Toward(d)
		f := face{near: r, far: newRef(next.X, next.Y, n), direction: d}

		near, far := s.at(f.near), s.at(f.far)
		velocity := &velocities(near.row, d)[near.lane()]
		f.sill, f.top, f.velocity = max(near.floor, far.floor), min(near.ceiling, far.ceiling), *velocity
		s.planFace(&s.caches[index], &f)
		*velocity = f.velocity
	}
}

func velocities(row *kernel.Row, d space.Direction) *kernel.Lanes {
	if d == space.East {
		return &row.VelocityEast
	}
	return &row.VelocitySouth
}

// applyChunk moves what the kernel found for a chunk's regular faces.
func (s *Solver) applyChunk(index int) {
	cache := &s.caches[index]
	var marks [ChunkSide]kernel.Marks
	for _, n := range cache.stepping {
		sh := s.chunks[index].sheets[n]
		sh.pullFlows(s.beside(index, space.West).sheet(n), s.beside(index, space.North).sheet(n))
		kernel.Apply(sh.rows, marks[:])

		var moved, wet uint32
		for _, m := range marks[:sh.height()] {
			moved, wet = moved|m.Restless, wet|m.Wet
		}
		const last = ChunkSide - 1
		sh.wetEdges = edgesOf(wet, 1) | edgesOf(marks[0].Wet, 0) | edgesOf(marks[last].Wet, last)
		sh.live = sh.live || moved|wet != 0
		cache.restless = cache.restless || moved != 0
	}
}
