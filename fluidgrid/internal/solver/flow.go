package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// flow is the working memory of a sub-step.
type flow struct {
	awake chunkSet
	jobs  []int // the awake chunks that have been laid out
	rules [space.MaxFluids]kernel.Fluid

	// The jobs are cut into bands, each of which one worker takes in order.
	bands               int
	crew                *crew
	plan, sweep, finish func(band int) // bound once, since binding a method allocates
}

const (
	shortestBand = 16 // chunks; fewer are not worth sharing
	bandsAWorker = 4  // so that one with a quiet band can take another
)

func (f *flow) init(s *Solver) {
	f.awake, f.crew = newChunkSet(len(s.chunks)), newCrew(s.Workers, s.Workers*bandsAWorker)
	f.plan, f.sweep, f.finish = s.planBand, s.sweepBand, s.finishBand
}

// bandOfJobs returns some of the jobs, and how many of them border on the band before.
func (s *Solver) bandOfJobs(n int) (jobs []int, bordering int) {
	f := &s.flow
	jobs = f.jobs[n*len(f.jobs)/f.bands : (n+1)*len(f.jobs)/f.bands]
	if n > 0 {
		bordering, _ = slices.BinarySearch(jobs, jobs[0]+s.across)
	}
	return jobs, bordering
}

func (s *Solver) planBand(n int) {
	jobs, _ := s.bandOfJobs(n)
	for _, index := range jobs {
		s.planChunk(index)
	}
}

// sweepBand applies each chunk's flows while it is still in the processor's
// cache. Only the chunks to its west and north read its old levels, and they are done.
func (s *Solver) sweepBand(n int) {
	jobs, bordering := s.bandOfJobs(n)
	for i, index := range jobs {
		if s.advanceChunk(index); i >= bordering {
			s.applyChunk(index)
		}
	}
}

// finishBand applies the flows of the chunks that had to wait for another band.
func (s *Solver) finishBand(n int) {
	jobs, bordering := s.bandOfJobs(n)
	for _, index := range jobs[:bordering] {
		s.applyChunk(index)
	}
}

// flowOnce takes one sub-step. Every face reads the same old levels, and a
// chunk writes only to itself, so the number of workers cannot change the result.
func (s *Solver) flowOnce(subStep int) {
	f := &s.flow
	s.chooseRules(subStep)
	s.chooseJobs()
	if f.bands = 1; s.Workers > 1 {
		f.bands = max(min(len(f.jobs)/shortestBand, s.Workers*bandsAWorker), 1)
	}
	f.crew.run(f.bands, f.plan)
	f.crew.run(f.bands, f.sweep)
	f.crew.run(f.bands, f.finish)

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
	for i := range s.Fluids {
		def := &s.Fluids[i]
		s.flow.rules[i] = ruleOf(def, subStep == 0 && s.tick%int64(max(def.Viscosity, 1)) == 0)
	}
}

// ruleOf returns how a fluid moves in a sub-step. A viscous one moves only in its turn.
func ruleOf(def *space.FluidDef, turn bool) kernel.Fluid {
	rule := kernel.Fluid{Film: int32(def.Film), Trickle: int32(def.Film) / 4}
	switch {
	case def.Viscosity == 0:
		rule.Gravity, rule.Seep = kernel.Gravity, 1
	case def.Viscosity == 1:
		rule.Seep = 3 // at 4, a chequerboard would never even out
	case turn:
		rule.Seep = 2
	}
	return rule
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
		for n, sh := range s.chunks[index].sheets {
			if sh.live || s.expectFluid(index, n) {
				cache.stepping = append(cache.stepping, n)
			}
		}
		s.flow.jobs = append(s.flow.jobs, index)
	}
	s.flow.jobs = slices.DeleteFunc(s.flow.jobs, s.canStayShared)
	for _, index := range s.flow.jobs {
		s.own(index)
	}
}

// canStayShared reports whether a snapshot has an awake chunk too, and this
// sub-step would not write to it. That spares copying the ring around a flood.
func (s *Solver) canStayShared(index int) bool {
	c := s.chunks[index]
	if c.owner == s.epoch || s.stirring.has(index) || s.sleepless() {
		return false
	}
	var marks [ChunkSide]kernel.Marks
	for _, n := range s.caches[index].stepping {
		if c.sheets[n].findDue(&marks, s.sheetsBeside(index, n), false) {
			return false
		}
	}
	return !slices.ContainsFunc(c.faces, func(f face) bool { return f.far != outside && s.stirring.has(s.chunkOf(f.far)) })
}

// expectFluid readies a dry sheet if there is fluid along one of its edges, and reports whether there is.
func (s *Solver) expectFluid(index, n int) bool {
	for d := range space.Direction(4) {
		if other := s.beside(index, d).sheet(n); other != nil && other.wetEdges&(1<<d.Opposite()) != 0 {
			if sh := s.chunks[index].sheets[n]; sh.rows == nil || sh.fluid != other.fluid {
				s.editFor(s.refIn(index, n, 0), other.fluid)
			}
			return true
		}
	}
	return false
}
