package solver

// columnMask is a set of the columns of one chunk, a row to a word.
type columnMask [ChunkSide]uint32

func (m *columnMask) has(x, y int) bool { return m[y%ChunkSide]>>(x%ChunkSide)&1 != 0 }

func (m *columnMask) add(x, y int) { m[y%ChunkSide] |= 1 << (x % ChunkSide) }

// spreadThrough adds every column of another set that is joined to this one.
func (m *columnMask) spreadThrough(open *columnMask) {
	for before := (columnMask{}); before != *m; {
		before = *m
		for y, row := range &before {
			m[y] = (row | row<<1 | row>>1 | m[max(y-1, 0)] | m[min(y+1, ChunkSide-1)]) & open[y]
		}
	}
}
