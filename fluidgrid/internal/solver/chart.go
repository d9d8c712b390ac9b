package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// chart is the columns that the sea reaches: those with room at its level, all the way to a sea edge. It is a cache of the terrain.
type chart struct {
	chunks     []chartedChunk
	reshapings uint64 // 1 + the solver's, when it was last checked
	revision   uint64 // grows whenever it is drawn again
	pending    []int  // chunks that the sea has yet to spread through
}

type chartedChunk struct {
	open, reached columnMask
	reshaping     uint64 // 1 + the one that open is of; 0 until the sea comes to it
}

// seaRange is the mB by which a pool may stand off the sea's level, and still be the sea.
const seaRange = 2 * full

// IsSea reports whether the sea reaches a column, and a pool there has its bed under the sea's level, and its surface near that.
func (s *Solver) IsSea(x, y int, floor, surface int32) bool {
	return floor < s.SeaLevel && max(surface-s.SeaLevel, s.SeaLevel-surface) <= seaRange && s.SeaReaches(x, y)
}

// SeaReaches reports whether the chart has a column.
func (s *Solver) SeaReaches(x, y int) bool {
	if len(s.shore.chunks) == 0 || s.SeaLevel == 0 {
		return false
	}
	if revision := s.chartRevision(); s.watch != nil {
		s.watch.chart = revision
	}
	return s.chart.chunks[s.chunkAt(x, y)].reached.has(x, y)
}

// chartRevision brings the chart up to date. Only an edit that moves the coast has it drawn again.
func (s *Solver) chartRevision() uint64 {
	c := &s.chart
	if c.reshapings == s.changes.reshapings+1 {
		return c.revision
	}
	stale := c.chunks == nil
	if c.reshapings = s.changes.reshapings + 1; stale {
		c.chunks = make([]chartedChunk, len(s.chunks))
	}
	for index := range c.chunks {
		if known := &c.chunks[index]; known.reshaping != 0 && known.reshaping != s.caches[index].reshaping+1 {
			before := known.open
			stale = *s.openAtSeaLevel(index) != before || stale
		}
	}
	if stale {
		s.drawChart()
	}
	return c.revision
}

func (s *Solver) openAtSeaLevel(index int) *columnMask {
	known := &s.chart.chunks[index]
	if known.reshaping != s.caches[index].reshaping+1 {
		known.open, known.reshaping = columnMask{}, s.caches[index].reshaping+1
		z := (s.SeaLevel - 1) / full
		for x, y := range s.chunkBox(index).Columns() {
			shape := s.chunks[index].levels[z].tiles[indexInChunk(x, y)].Shape
			if !shape.ClosedAbove() && (z+1)*full-int32(shape.Capacity()) < s.SeaLevel {
				known.open.add(x, y)
			}
		}
	}
	return &known.open
}

func (s *Solver) drawChart() {
	c := &s.chart
	c.revision++
	for index := range c.chunks {
		c.chunks[index].reached = columnMask{}
	}
	for _, index := range s.shore.chunks {
		for x, y := range s.chunkBox(index).Columns() {
			if s.touchesSea(space.Pos{X: x, Y: y}.Box()) {
				s.chartColumn(x, y)
			}
		}
	}
	for len(c.pending) > 0 {
		index := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		reached := &c.chunks[index].reached
		reached.spreadThrough(s.openAtSeaLevel(index))
		for d := range space.Direction(4) {
			for x, y := range s.sideOf(index, d).Columns() {
				if next := (space.Pos{X: x, Y: y}).Toward(d); reached.has(x, y) && s.holds(next) {
					s.chartColumn(next.X, next.Y)
				}
			}
		}
	}
}

func (s *Solver) chartColumn(x, y int) {
	c, index := &s.chart, s.chunkAt(x, y)
	if reached := &c.chunks[index].reached; !reached.has(x, y) && s.openAtSeaLevel(index).has(x, y) {
		if reached.add(x, y); len(c.pending) == 0 || c.pending[len(c.pending)-1] != index {
			c.pending = append(c.pending, index)
		}
	}
}
