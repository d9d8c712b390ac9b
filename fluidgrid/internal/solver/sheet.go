package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// sheet is the nth span from the top of every column in a chunk. Open ground
// is sheet 0 and the caves under it are sheet 1, so most faces join two spans
// of one sheet, and the kernel can take them a row at a time.
type sheet struct {
	spans  []span       // by indexInChunk; zero where a column has fewer
	rows   []kernel.Row // with a halo row at each end; nil until fluid comes near
	extras []extra

	fluid       space.Fluid // what every pool without layers holds
	live        bool        // it may have fluid or motion for the kernel
	wetEdges    uint8       // bit d: there may be fluid along the edge in direction d
	sealedSpans int

	// A bit for each cell, by row. The kernel skips cells that have not changed, and whose neighbours have not.
	changed [ChunkSide]uint32
	marks   [ChunkSide]kernel.Marks
	due     bool // some cell is, in this sub-step
}

// span is a vertical run of tiles that can hold fluid.
type span struct {
	floor, ceiling int32
	extraSlot      int16 // 1 + its index in the sheet's extras; 0 for none
	sealed         bool  // full, under pressure, and so part of a junction
	shut           bool  // nothing flows into it or out
}

// sameShape reports whether two spans come from the same terrain.
func (s *span) sameShape(other span) bool {
	return s.floor == other.floor && s.ceiling == other.ceiling && s.shut == other.shut
}

// underGate reports whether the span is the opening of a part-open gate.
func (s *span) underGate() bool { return s.ceiling%full != 0 }

// extra is what only a few spans have.
type extra struct {
	span     int      // index in the sheet
	layers   []parcel // the pool from the bottom up; empty if it is all the sheet's fluid
	drops    []parcel // the falling stream, from the bottom up
	airborne int32    // the sum of the drops
	wait     uint8    // the ticks until a stream that falls by chance next does; 0 if that is still to be drawn
}

// parcel is some of one fluid.
type parcel struct {
	z      int32 // the tile it is in; unused for layers
	amount int32
	fluid  space.Fluid
}

// empty reports whether the sheet is free to take on another fluid.
func (s *sheet) empty() bool { return !s.live && s.sealedSpans == 0 && len(s.extras) == 0 }

func (s *sheet) height() int { return len(s.spans) / ChunkSide }

func (s *sheet) cell(index int) cell {
	c := cell{sheet: s, span: &s.spans[index], index: index}
	if s.rows != nil {
		c.row = &s.rows[uint(index)/ChunkSide+1]
	}
	return c
}

// prepareRows gives a sheet its rows, and lays out the chunks that its fluid could reach next.
func (s *Solver) prepareRows(index int, sh *sheet) {
	count := sh.height() + 2
	sh.rows = slices.Grow(s.takeSpareRows(), count)[:count]
	clear(sh.rows)
	for i := range sh.spans {
		sh.cell(i).reset()
	}
	for near := range s.around(index) {
		s.link(near)
	}
}
