package solver

import (
	"sync/atomic"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
)

// epoch says who may write to a chunk or a level: only a solver whose epoch is
// the same. A solver that takes a new epoch freezes all it has, at no cost.
type epoch uint64

var lastEpoch atomic.Uint64 // only ever compared for equality, so it cannot reach a result

func newEpoch() epoch { return epoch(lastEpoch.Add(1)) }

// own returns a chunk that may be written, copying it first if it is shared.
func (s *Solver) own(index int) *chunk {
	if c := s.chunks[index]; c.owner == s.epoch {
		return c
	}
	return s.unshare(index)
}

func (s *Solver) unshare(index int) *chunk {
	if s.undoing {
		s.undo = append(s.undo, undoEntry{index, s.chunks[index], s.stirring.has(index), s.uneven.has(index)})
	}
	s.chunks[index] = s.clone(s.chunks[index])
	s.written.add(index)
	return s.chunks[index]
}

// undoEntry is a chunk as it was before an attempt first wrote to it.
type undoEntry struct {
	index            int
	chunk            *chunk
	stirring, uneven bool
}

// attempt runs change, and puts every chunk back as it was if change returns false.
func (s *Solver) attempt(change func() bool) bool {
	before, plunges := s.epoch, len(s.plunges)
	s.epoch, s.undoing = newEpoch(), true
	ok := change()

	for _, old := range s.undo {
		if ok {
			s.chunks[old.index].handOver(s.epoch, before)
			s.recycle(old.chunk, before)
			continue
		}
		s.recycle(s.chunks[old.index], s.epoch)
		s.chunks[old.index] = old.chunk
		s.stirring.set(old.index, old.stirring)
		s.uneven.set(old.index, old.uneven)
	}
	if !ok {
		s.plunges = s.plunges[:plunges]
	}
	clear(s.undo)
	s.epoch, s.undoing, s.undo = before, false, s.undo[:0]
	return ok
}

func (c *chunk) handOver(from, to epoch) {
	c.owner = to
	for _, l := range c.levels {
		if l.owner == from {
			l.owner = to
		}
	}
}

// maxSpareRows bounds the pool of rows at about 10 MB.
const maxSpareRows = 256

// recycle pools the rows of a discarded chunk, unless someone other than owner may hold it.
func (s *Solver) recycle(c *chunk, owner epoch) {
	for _, sheet := range c.sheets {
		if c.owner == owner && sheet.rows != nil && len(s.spareRows) < maxSpareRows {
			s.spareRows = append(s.spareRows, sheet.rows)
		}
	}
}

// takeSpareRows returns an empty slice, with room if the pool has any.
func (s *Solver) takeSpareRows() []kernel.Row {
	last := len(s.spareRows) - 1
	if last < 0 {
		return nil
	}
	rows := s.spareRows[last]
	s.spareRows = s.spareRows[:last]
	return rows[:0]
}
