package solver

import (
	"errors"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Regime is the state that says what acts on the fluid, and where that may move. Its fields are part of the save format.
type Regime struct {
	Sky     Sky         `cbor:",omitempty"`
	Budget  int         `cbor:",omitempty"` // the most stirring chunks that step; 0 for any number
	Focus   []space.Pos `cbor:",omitempty"`
	Paused  []int       `cbor:",omitempty"` // chunks, in order
	Turns   []Turn      `cbor:",omitempty"` // by chunk, while there is a budget
	Visited []uint64    `cbor:",omitempty"` // a bit for each chunk that has had this minute's weather
}

// The limits of a Regime. A chunk and its partners must be able to step together, beside as many at a focus.
const (
	LeastBudget = 16
	MostBudget  = 1 << 20
	MostFocuses = 256
)

// Regime returns a copy of it.
func (s *Solver) Regime() (r Regime) {
	r.copyFrom(&s.regime)
	return r
}

// copyFrom shares no memory with the other, and reuses its own.
func (r *Regime) copyFrom(other *Regime) {
	*r = Regime{
		other.Sky, other.Budget, append(r.Focus[:0], other.Focus...), append(r.Paused[:0], other.Paused...),
		append(r.Turns[:0], other.Turns...), append(r.Visited[:0], other.Visited...),
	}
}

// Zero reports whether it is as in a new grid.
func (r *Regime) Zero() bool { return r.Sky == Off && r.Budget+len(r.Focus)+len(r.Paused) == 0 }

// LoadRegime takes what Regime returned, and does not trust it.
func (s *Solver) LoadRegime(r Regime) error {
	outside := func(p space.Pos) bool { return !s.holds(p) }
	if r.Sky > Dry || r.Budget != 0 && (r.Budget < LeastBudget || r.Budget > MostBudget) || len(r.Turns) != min(r.Budget, 1)*len(s.chunks) ||
		len(r.Visited) > len(s.chunks)/64+1 || len(r.Focus) > MostFocuses || slices.ContainsFunc(r.Focus, outside) {
		return errors.New("its weather, budget or focus is impossible")
	}
	for i, index := range r.Paused {
		if index < 0 || index >= len(s.chunks) || i > 0 && index <= r.Paused[i-1] {
			return errors.New("its paused chunks are impossible, or out of order")
		}
	}
	s.setRegime(r)
	return nil
}

func (s *Solver) setRegime(r Regime) {
	if !slices.Equal(r.Paused, s.regime.Paused) {
		for _, index := range slices.Concat(r.Paused, s.regime.Paused) {
			s.notePause(index)
		}
		s.paused.clear()
		for _, index := range r.Paused {
			s.paused.add(index)
		}
	}
	s.regime.copyFrom(&r)
}

// notePause drops what the caches knew of a chunk, as if its terrain had changed.
func (s *Solver) notePause(index int) {
	s.noteReshaping(index, s.chunkBox(index))
	s.announce(index)
}

// Sky returns the weather.
func (s *Solver) Sky() Sky { return s.regime.Sky }

// SetSky sets it.
func (s *Solver) SetSky(sky Sky) {
	if s.regime.Sky = sky; !sky.acts() {
		s.regime.Visited = s.regime.Visited[:0]
	}
}

// SetFocus replaces the focuses.
func (s *Solver) SetFocus(focus []space.Pos) { s.regime.Focus = append(s.regime.Focus[:0], focus...) }

// SetBudget sets the budget.
func (s *Solver) SetBudget(chunks int) {
	if s.regime.Budget = chunks; chunks == 0 {
		s.regime.Turns = nil
	} else if len(s.regime.Turns) == 0 {
		s.regime.Turns = make([]Turn, len(s.chunks))
	}
}

// SetPaused pauses or resumes the chunks that a box touches. Their fluid loses its momentum.
func (s *Solver) SetPaused(box space.Box, paused bool) {
	s.dissolveOutdated()
	for index := range s.chunksIn(box) {
		if s.paused.has(index) == paused {
			continue
		}
		s.paused.set(index, paused)
		s.notePause(index)
		s.shock(index)
	}
	s.regime.Paused = slices.AppendSeq(s.regime.Paused[:0], s.paused.all())
}

// shock wakes the fluid in and around a chunk that has been paused or resumed. A paused one passes no pressure.
func (s *Solver) shock(index int) {
	if s.paused.has(index) {
		s.unsealChunk(index)
	}
	s.wakeAround(s.chunkBox(index))
	s.markRim(index)
	for _, sh := range s.chunks[index].sheets {
		if slices.ContainsFunc(sh.extras, func(e extra) bool { return len(e.drops) > 0 }) {
			s.stir(index)
		}
	}
}

// Paused reports whether a column is.
func (s *Solver) Paused(x, y int) bool { return s.paused.count > 0 && s.paused.has(s.chunkAt(x, y)) }

func (s *Solver) isPaused(r ref) bool { return r != outside && s.Paused(int(r.x), int(r.y)) }

// stillPaused takes the paused chunks out of those that are awake. Resuming wakes all that is in them.
func (s *Solver) stillPaused() {
	for _, index := range s.regime.Paused {
		if s.stirring.has(index) || s.uneven.has(index) {
			s.stir(index) // so that a snapshot's chunk is not taken for this one
			s.stirring.remove(index)
			s.uneven.remove(index)
		}
	}
}
