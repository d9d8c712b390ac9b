package solver

import (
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
	for i, fluid := range s.Fluids {
		rule := kernel.Fluid{Film: int32(fluid.Film), Trickle: int32(fluid.Film) / 4}
		switch {
		case fluid.Viscosity == 0:
			rule.Gravity, rule.Seep = kernel.Gravity, 1
		case subStep == 0 && s.tick%int64(fluid.Viscosity) == 0:
			rule.Seep = 2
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
