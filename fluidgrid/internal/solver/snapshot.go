package solver

import (
	"maps"
	"slices"
)

// Snapshot is a solver's state at one moment. It never changes, and shares
// every chunk with the solver until the solver writes to it.
type Snapshot struct {
	clock
	pages            []*page
	stirring, uneven chunkSet
	surges           []Surge
	plunges          []Plunge
	regime           Regime
}

// page is a run of chunks. Snapshots share the pages in which nothing was written between them.
type page [pageSize]*chunk

// pageSize makes a page one word of a chunkSet.
const pageSize = 64

// Snapshot freezes the state.
func (s *Solver) Snapshot() *Snapshot {
	pages := slices.Clone(s.frozen)
	for n := range pages {
		if s.written.bits[n] != 0 {
			pages[n] = new(page)
			copy(pages[n][:], s.chunks[n*pageSize:])
		}
	}
	s.freeze(pages)
	return &Snapshot{s.clock, pages, s.stirring.clone(), s.uneven.clone(), s.Surges(), slices.Clone(s.plunges), s.Regime()}
}

// freeze records that the chunks are now those of some pages, and so must be copied before they are written.
func (s *Solver) freeze(pages []*page) {
	s.frozen, s.epoch = pages, newEpoch()
	s.written.clear()
}

// Fork returns a solver with one worker, in the same state.
func (s *Solver) Fork() *Solver {
	config := s.Config
	config.Workers = 1
	fork := newSolver(config, maps.Clone(s.uniform))
	fork.startFrom(s.blank) // so that only the chunks in use need replacing
	fork.Restore(s.Snapshot())
	return fork
}

// replacement is a chunk that a snapshot has otherwise than the solver does.
type replacement struct {
	index    int
	from, to *chunk
	reshaped bool // their spans may differ
}

// Restore takes on the state of a snapshot of any solver with the same size and fluids.
func (s *Solver) Restore(snapshot *Snapshot) {
	replacements := s.replacements(snapshot)
	if len(replacements) > 0 {
		s.dissolveOutdated()
	}
	for _, r := range replacements {
		if r.reshaped {
			s.dissolveAround(s.chunkBox(r.index))
		}
	}
	for _, r := range replacements {
		s.replace(r)
	}
	s.forgetLostSpans()
	for _, j := range s.junctions.list {
		j.fresh = true // it may not have run yet at the time of the snapshot
	}

	s.clock = snapshot.clock
	s.stirring.copy(&snapshot.stirring)
	s.uneven.copy(&snapshot.uneven)
	s.setSurges(append(s.surges[:0], snapshot.surges...))
	s.plunges = append(s.plunges[:0], snapshot.plunges...)
	s.setRegime(snapshot.regime)
	s.freeze(snapshot.pages)
}

func (s *Solver) replacements(snapshot *Snapshot) (found []replacement) {
	for n, p := range snapshot.pages {
		if p == s.frozen[n] && s.written.bits[n] == 0 {
			continue
		}
		for index := n * pageSize; index < min((n+1)*pageSize, len(s.chunks)); index++ {
			if from, to := s.chunks[index], p[index%pageSize]; from != to {
				reshaped := len(from.sheets) != len(to.sheets) || !slices.Equal(from.levels, to.levels)
				found = append(found, replacement{index, from, to, reshaped})
			}
		}
	}
	return found
}

// replace puts a chunk in place, and drops what the caches knew of the last.
func (s *Solver) replace(r replacement) {
	s.chunks[r.index] = r.to
	cache := &s.caches[r.index]
	cache.expanses, cache.digested = cache.expanses[:0], 0
	if r.reshaped {
		s.noteReshaping(r.index, s.chunkBox(r.index))
	}
	if r.reshaped || r.from.changedIn != r.to.changedIn {
		s.announce(r.index)
	}
	for n, sh := range r.to.sheets {
		if sh.sealedSpans > 0 || !r.reshaped && r.from.sheets[n].sealedSpans > 0 {
			s.junctions.replaced = append(s.junctions.replaced, s.refIn(r.index, n, 0))
		}
	}
	s.recycle(r.from, s.epoch)
}

// forgetLostSpans keeps the junctions from naming sheets that replaced chunks do not have.
func (s *Solver) forgetLostSpans() {
	s.junctions.dropDissolved()
	s.junctions.loose = slices.DeleteFunc(s.junctions.loose, func(r ref) bool {
		return s.chunks[s.chunkOf(r)].sheet(int(r.sheet)) == nil
	})
}
