package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Watch is the chunks that some calls looked at, and how they stood then.
type Watch struct {
	chunks           []int
	revisions, count uint64 // the sum of theirs, and of all
	steady           bool   // the calls would give the same results, while those chunks stay as they are
	everywhere       bool   // or rather, while all do
	surges           uint64 // 1 + their revision, if it looked at them
	chart            uint64 // the revision of that, if it did
}

// maxWatched is the most chunks that are listed. Past it, a watch is on the whole grid.
const maxWatched = 1024

// Watch runs look, and records what it sees. It reports whether look wrote to the grid.
func (s *Solver) Watch(w *Watch, look func()) (wrote bool) {
	s.SeeAll() // for a watch that this one is inside
	outer := s.watch
	*w, s.watch = Watch{chunks: w.chunks[:0], count: s.changes.count, steady: !s.StayAwake}, w
	defer func() { s.watch = outer }()
	look()

	wrote = w.count != s.changes.count
	if w.steady = w.steady && !wrote; !w.steady || w.surges|w.chart != 0 {
		s.watch = outer
		s.SeeTime()
	}
	w.revisions = s.revisions(w.chunks)
	return wrote
}

// Changed reports whether the calls that a watch recorded might now give other results.
func (s *Solver) Changed(w *Watch) bool {
	return !w.steady || w.surges != 0 && w.surges != s.surgeRevision+1 || w.chart != 0 && w.chart != s.chartRevision() ||
		w.count != s.changes.count && (w.everywhere || w.revisions != s.revisions(w.chunks))
}

// See records a look at a tile's column.
func (s *Solver) See(p space.Pos) {
	if s.watch != nil {
		s.watch.add(s.chunkAt(p.X, p.Y))
	}
}

// SeeBox records a look at the columns of a box.
func (s *Solver) SeeBox(box space.Box) {
	if s.watch != nil {
		for index := range s.chunksIn(box) {
			s.watch.add(index)
		}
	}
}

// SeeAll records a look that may have gone anywhere.
func (s *Solver) SeeAll() {
	if s.watch != nil {
		s.watch.everywhere = true
	}
}

// SeeTime records a look at something that passes with time.
func (s *Solver) SeeTime() {
	if s.watch != nil {
		s.watch.steady = false
	}
}

func (s *Solver) seeSurges() {
	if s.watch != nil {
		s.watch.surges = s.surgeRevision + 1
	}
}

func (s *Solver) see(index int) {
	if s.watch != nil {
		s.watch.add(index)
	}
}

func (s *Solver) seeChunks(chunks []int) {
	for i := 0; s.watch != nil && i < len(chunks); i++ {
		s.watch.add(chunks[i])
	}
}

// add lets a chunk in twice, unless it is among the last few: that costs only a little time.
func (w *Watch) add(index int) {
	for _, recent := range w.chunks[max(len(w.chunks)-4, 0):] {
		if recent == index {
			return
		}
	}
	if w.everywhere = w.everywhere || len(w.chunks) == maxWatched; !w.everywhere {
		w.chunks = append(w.chunks, index)
	}
}
