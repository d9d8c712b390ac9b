package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// spanTable keeps a T for each span, outside the state. It grows a sheet at a time.
type spanTable[T any] [][]*[ChunkSide * ChunkSide]T

func (t *spanTable[T]) at(s *Solver, r ref) *T {
	if *t == nil {
		*t = make(spanTable[T], len(s.chunks))
	}
	sheets := &(*t)[s.chunkOf(r)]
	for len(*sheets) <= int(r.sheet) {
		*sheets = append(*sheets, nil)
	}
	if (*sheets)[r.sheet] == nil {
		(*sheets)[r.sheet] = new([ChunkSide * ChunkSide]T)
	}
	return &(*sheets)[r.sheet][indexInChunk(int(r.x), int(r.y))]
}

// visits marks the spans that searches have reached. Each search has a higher number than the last.
type visits struct {
	search uint64
	marks  spanTable[uint64]
}

// visit marks a span, and reports whether it is new to the current search.
func (s *Solver) visit(r ref) bool {
	mark := s.visits.marks.at(s, r)
	first := *mark != s.visits.search
	*mark = s.visits.search
	return first
}

// listChunk lays out a column's chunk and appends it, unless the current search already has.
func (s *Solver) listChunk(chunks []int, x, y int) []int {
	index := s.chunkAt(x, y)
	cache := &s.caches[index]
	if cache.visit == s.visits.search {
		return chunks
	}
	cache.visit, cache.listedAt = s.visits.search, len(chunks)
	s.layOut(index)
	return append(chunks, index)
}

// listChunksAround does the same for the columns beside one.
func (s *Solver) listChunksAround(chunks []int, x, y int) []int {
	if edgesOf(1<<(x%ChunkSide), y%ChunkSide) == 0 {
		return chunks
	}
	for d := range space.Direction(4) {
		if next := (space.Pos{X: x, Y: y}).Toward(d); s.Bounds().Contains(next) {
			chunks = s.listChunk(chunks, next.X, next.Y)
		}
	}
	return chunks
}
