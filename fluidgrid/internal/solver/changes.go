package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// changes tells readers which chunks changed. Writers set one bit, however
// many readers there are; it is passed on when any of them looks.
type changes struct {
	pending    chunkSet
	readers    []*Reader
	count      uint64 // the sum of the chunks' revisions
	reshapings uint64 // and of their reshapings
}

// Reader is the set of chunks that one reader has yet to see.
type Reader struct {
	solver   *Solver
	unseen   chunkSet
	reshaped map[int]space.Box // by chunk; nil unless it has been asked for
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

// Revisions returns numbers that grow with any change, and with any change of terrain.
func (s *Solver) Revisions() (all, terrain uint64) { return s.changes.count, s.changes.reshapings }

// TerrainRevision is Revision for terrain alone.
func (s *Solver) TerrainRevision(x, y int) uint64 { return s.caches[s.chunkAt(x, y)].reshaping }

// noteReshaping records that the terrain of part of a chunk has been written.
func (s *Solver) noteReshaping(index int, part space.Box) {
	s.caches[index].terrainDigest = 0
	s.caches[index].reshaping++
	s.changes.reshapings++
	for _, r := range s.changes.readers {
		if r.reshaped != nil {
			r.reshaped[index] = r.reshapedWith(index, part)
		}
	}
}

func (r *Reader) reshapedWith(index int, part space.Box) space.Box {
	if box, ok := r.reshaped[index]; ok {
		return box.Union(part)
	}
	return part
}

// TakeReshaped returns a box around the terrain of a chunk that has changed since it last did. Its first call begins the record.
func (r *Reader) TakeReshaped(chunk space.Box) (box space.Box, ok bool) {
	if r.reshaped == nil {
		r.reshaped = map[int]space.Box{}
	}
	index := r.solver.chunkAt(chunk.Min.X, chunk.Min.Y)
	box, ok = r.reshaped[index]
	delete(r.reshaped, index)
	return box, ok
}

// NewReader returns a reader that has seen nothing yet.
func (s *Solver) NewReader() *Reader {
	r := &Reader{solver: s, unseen: newChunkSet(len(s.chunks))}
	for index := range s.chunks {
		r.unseen.add(index)
	}
	s.changes.readers = append(s.changes.readers, r)
	return r
}

// Unseen yields each chunk that changed since it was last yielded.
func (r *Reader) Unseen(yield func(space.Box) bool) {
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

// Close stops telling the reader of changes.
func (r *Reader) Close() {
	changes := &r.solver.changes
	changes.readers = slices.DeleteFunc(changes.readers, func(other *Reader) bool { return other == r })
	r.unseen.clear()
}
