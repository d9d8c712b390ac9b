package solver

import "math"

// expanse remembers whether a sheet is calm open water from edge to edge.
// Such a sheet is levelled as one pool, which bounds the work of levelling a sea.
type expanse struct {
	pool
	whole    bool
	revision uint64 // 1 + the chunk's
	round    uint64 // the only round that this holds for; 0 for any, since the chunk had no unrest
}

// expanse returns the nth sheet of a chunk as one pool, if it is calm open water.
func (s *Solver) expanse(index, n int) (p pool, whole bool) {
	sh, cache := s.chunks[index].sheet(n), &s.caches[index]
	if sh == nil || sh.rows == nil || len(sh.extras)+sh.sealedSpans > 0 {
		return pool{}, false
	}
	for len(cache.expanses) <= n {
		cache.expanses = append(cache.expanses, expanse{})
	}
	e := &cache.expanses[n]
	if e.revision != cache.revision+1 || e.round != 0 && e.round != s.leveller.firstSearch {
		*e = expanse{revision: cache.revision + 1}
		e.pool, e.whole = sh.asPool(s.leveller.calm)
		if e.ref = s.refIn(index, n, 0); s.uneven.has(index) {
			e.round = s.leveller.firstSearch
		}
	}
	return e.pool, e.whole
}

func (s *sheet) asPool(calm int32) (p pool, whole bool) {
	p = pool{cells: int64(len(s.spans)), brim: math.MaxInt32, low: math.MaxInt32}
	for y := 1; y <= s.height(); y++ {
		row := &s.rows[y]
		for x := 1; x <= ChunkSide; x++ {
			level := row.Level[x]
			p.bed, p.brim = max(p.bed, row.Bed[x]), min(p.brim, row.Brim[x])
			p.low, p.high, p.levels = min(p.low, level), max(p.high, level), p.levels+int64(level)
			if row.VelocityEast[x]|row.VelocitySouth[x] != 0 || row.Unrest[x] > calm {
				return p, false
			}
		}
		if p.low <= p.bed+2*maxShift || p.high >= p.brim-2*maxShift { // it must have room to be shifted whole
			return p, false
		}
	}
	return p, true
}

// rewriteExpanse gives each cell of a whole sheet a new level.
func (s *Solver) rewriteExpanse(r ref, newLevel func(index int, level int32) int32) {
	sh := s.edit(r).sheet
	s.leveller.shifted = true
	for i := range sh.spans {
		c := sh.cell(i)
		c.row.Level[c.lane()], c.row.Unrest[c.lane()] = newLevel(i, c.level()), restless
		c.markChanged()
	}
	s.stir(s.chunkOf(r))
}
