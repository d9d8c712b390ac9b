package solver

import (
	"math"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Water with momentum runs from an outlet and piles up elsewhere, so the outlet
// goes on finding room after its basin has had enough. A push therefore adds no
// more than the basin holds at the outlet's level.

// maxBasin is the most spans that are counted. A larger basin is taken to be
// endless: unless it is very narrow, the surge in it is slight.
const maxBasin = 2048

// basin is the spans that connect with a tile below the top of its level. It depends only on the terrain.
type basin struct {
	spans     []ref
	endless   bool
	chunks    []int
	reshaping uint64 // 1 + the sum of those chunks', when it was found

	room     int64
	revision uint64 // 1 + the sum of those chunks', when the room was counted
}

// basinRoom returns what more a tile's basin can hold, less what stands above the tile's level.
func (s *Solver) basinRoom(b *basin, p space.Pos) int64 {
	s.updateBasin(b, p)
	s.seeChunks(b.chunks)
	if b.endless {
		return math.MaxInt64
	}
	if revision := 1 + s.revisions(b.chunks); revision != b.revision {
		b.room, b.revision = 0, revision
		for _, r := range b.spans {
			c := s.at(r)
			b.room += int64(min(int32(p.Z+1)*full, c.ceiling) - c.level() - c.extra().airborne)
		}
	}
	return max(b.room, 0)
}

func (s *Solver) reshaping(chunks []int) uint64 {
	sum := uint64(1)
	for _, index := range chunks {
		sum += s.caches[index].reshaping
	}
	return sum
}

// updateBasin finds a tile's basin again if the terrain has changed.
func (s *Solver) updateBasin(b *basin, p space.Pos) {
	if b.reshaping == s.reshaping(b.chunks) {
		return
	}
	*b = basin{spans: b.spans[:0], chunks: b.chunks[:0]}
	s.visits.search++
	b.chunks = s.listChunk(b.chunks, p.X, p.Y)
	if start, ok := s.spanOf(p); ok && s.visit(start) {
		b.spans = append(b.spans, start)
	}
	var buffer [usualContacts]contact
	for i := 0; i < len(b.spans) && !b.endless; i++ {
		x, y := int(b.spans[i].x), int(b.spans[i].y)
		b.chunks = s.listChunksAround(b.chunks, x, y)
		b.endless = s.drains(b.spans[i]) || s.touchesSea(b.spans[i].tileAt(0).Box()) || len(b.spans) > maxBasin
		for _, c := range s.contacts(buffer[:0], b.spans[i]) {
			if c.sill < int32(p.Z+1)*full && s.visit(c.to) {
				b.spans = append(b.spans, c.to)
			}
		}
	}
	if b.reshaping = s.reshaping(b.chunks); b.endless {
		b.spans = nil
	}
}
