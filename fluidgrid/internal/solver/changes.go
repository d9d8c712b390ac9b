package solver

import (
	"iter"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// changes tells readers which chunks changed. Writers set one bit, however
// many readers there are; it is passed on when any of them looks.
type changes struct {
	pending chunkSet
	readers []*Reader
	count   uint64 // the sum of the chunks' revisions
}

// Reader is the set of chunks that one reader has yet to see.
type Reader struct {
	solver *Solver
	unseen chunkSet
}

// noteChange records that the terrain or the fluid of a chunk has been written.
func (s *Solver) noteChange(index int) {
	s.chunks[index].changedIn = s.epoch
	s.announce(index)
}

func (s *Solver) announce(index int) {
	s.caches[index].revision++
	s.changes.count++
	s.changes.pending.add(index)
}

// Announce tells readers of a change in a column that the solver does not keep.
func (s *Solver) Announce(p space.Pos) { s.announce(s.chunkAt(p.X, p.Y)) }

func (s *Solver) revisions(chunks []int) (sum uint64) {
	for _, index := range chunks {
		sum += s.caches[index].revision
	}
	return sum
}

// Revision returns a number that grows whenever the chunk of a column changes.
func (s *Solver) Revision(x, y int) uint64 { return s.caches[s.chunkAt(x, y)].revision }

// NewReader returns a reader that has seen nothing yet.
func (s *Solver) NewReader() *Reader {
	r := &Reader{s, newChunkSet(len(s.chunks))}
	for index := range s.chunks {
		r.unseen.add(index)
	}
	s.changes.readers = append(s.changes.readers, r)
	return r
}

// Unseen yields each chunk that changed since it was last yielded.
func (r *Reader) Unseen() iter.Seq[space.Box] {
	return func(yield func(space.Box) bool) {
		changes := &r.solver.changes
		for index := range changes.pending.all() {
			for _, reader := range changes.readers {
				reader.unseen.add(index)
			}
		}
		changes.pending.clear()

		for index := range r.unseen.all() {
			r.unseen.remove(index)
			if !yield(r.solver.chunkBox(index)) {
				return
			}
		}
	}
}

// Close stops telling the reader of changes.
func (r *Reader) Close() {
	changes := &r.solver.changes
	changes.readers = slices.DeleteFunc(changes.readers, func(other *Reader) bool { return other == r })
	r.unseen.clear()
}
