package solver

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// ref names a span. It stays good until its column is edited.
type ref struct{ x, y, sheet int16 }

// outside is what lies beyond a drain edge.
var outside = ref{sheet: -1}

func newRef(x, y, sheet int) ref { return ref{int16(x), int16(y), int16(sheet)} }

// compare orders spans north to south, west to east and top down.
func (r ref) compare(other ref) int { return cmp.Compare(r.order(), other.order()) }

func (r ref) order() int64 { return int64(r.y)<<32 + int64(r.x)<<16 + int64(r.sheet) }

// toward returns the next place in the same sheet, which may hold no span.
func (r ref) toward(d space.Direction) ref {
	next := space.Pos{X: int(r.x), Y: int(r.y)}.Toward(d)
	return newRef(next.X, next.Y, int(r.sheet))
}

// tileAt returns the tile of the span's column that a height is in.
func (r ref) tileAt(height int32) space.Pos {
	return space.Pos{X: int(r.x), Y: int(r.y), Z: int(height / full)}
}

// refIn returns the ref of a span from its place in a chunk's sheet.
func (s *Solver) refIn(chunk, sheet, index int) ref {
	return newRef(chunk%s.across*ChunkSide+index%ChunkSide, chunk/s.across*ChunkSide+index/ChunkSide, sheet)
}

func (s *Solver) chunkOf(r ref) int { return s.chunkAt(int(r.x), int(r.y)) }

// cell is a span together with its fluid. One from Solver.at is only for
// reading, and only until the next write, which may copy the chunk.
type cell struct {
	*sheet
	*span
	row   *kernel.Row // nil if the sheet has none
	index int
}

func (s *Solver) at(r ref) cell {
	return s.chunks[s.chunkOf(r)].sheets[r.sheet].cell(indexInChunk(int(r.x), int(r.y)))
}

// edit returns a cell that may be written.
func (s *Solver) edit(r ref) cell {
	index := s.chunkOf(r)
	sh := s.own(index).sheets[r.sheet]
	if sh.rows == nil {
		s.prepareRows(index, sh)
	}
	return sh.cell(indexInChunk(int(r.x), int(r.y)))
}

func (c cell) lane() int { return int(uint(c.index)%ChunkSide) + 1 }

// level returns the height of the pool's surface: the floor if it is dry.
func (c cell) level() int32 {
	if c.row == nil {
		return c.floor
	}
	return c.row.Level[c.lane()]
}

func (c cell) wet() bool { return c.level() > c.floor }

func (c cell) flooded() bool { return c.level() == c.ceiling }

// brim returns the highest level that leaves room for the stream.
func (c cell) brim() int32 { return c.ceiling - c.extra().airborne }

// roomBelow returns how much more fits under a height, which is at the edge of a tile.
func (c cell) roomBelow(height int32) int32 {
	if height >= c.ceiling {
		return c.brim() - c.level()
	}
	room := height - c.level()
	for _, drop := range c.extra().drops {
		if drop.z*full < height {
			room -= drop.amount
		}
	}
	return max(room, 0)
}

// topFluid returns the fluid at the surface of a wet cell.
func (c cell) topFluid() space.Fluid {
	if layers := c.extra().layers; len(layers) > 0 {
		return layers[len(layers)-1].fluid
	}
	return c.fluid
}

// asLayer describes a pool that has no layers as a single one.
func (c cell) asLayer() parcel { return parcel{amount: c.level() - c.floor, fluid: c.fluid} }

// fluids returns a bit for each fluid in the pool.
func (c cell) fluids() (mask uint32) {
	for _, layer := range c.extra().layers {
		mask |= 1 << layer.fluid
	}
	if mask == 0 && c.wet() {
		return 1 << c.fluid
	}
	return mask
}

// pressed returns the bit of the fluid that a junction moves here, so that orthogonal faces leave it alone.
func (c cell) pressed() uint32 {
	if !c.sealed {
		return 0
	}
	return 1 << c.topFluid()
}

var noExtra extra

// extra returns the cell's extra for reading.
func (c cell) extra() *extra {
	if c.extraSlot == 0 {
		return &noExtra
	}
	return &c.extras[c.extraSlot-1]
}

// needExtra returns the cell's extra for writing. Call refresh afterwards.
func (c cell) needExtra() *extra {
	if c.extraSlot == 0 {
		// Slots past the end keep their slices, so a steady waterfall does not allocate.
		c.extras = slices.Grow(c.extras, 1)[:len(c.extras)+1]
		c.extraSlot = int16(len(c.extras))
		c.extra().span = c.index
	}
	return c.extra()
}

// refresh tells the kernel what kind of cell this now is, and frees an unused extra.
func (c cell) refresh() {
	e := c.extra()
	bed, brim := c.floor, c.brim()
	if len(e.layers) > 0 || c.shut {
		brim = kernel.Irregular
	}
	if c.sealed && len(e.layers) < 2 || c.ceiling == 0 {
		bed = kernel.Closed
	}
	c.row.Bed[c.lane()], c.row.Brim[c.lane()] = bed, brim
	c.markChanged()

	if c.extraSlot != 0 && len(e.drops) == 0 {
		e.wait = 0
	}
	if c.extraSlot != 0 && len(e.layers)+len(e.drops) == 0 {
		last := &c.extras[len(c.extras)-1]
		*e, *last = *last, *e
		c.spans[e.span].extraSlot = c.extraSlot
		c.extras, c.extraSlot = c.extras[:len(c.extras)-1], 0
	}
}

// markChanged makes the kernel look at the cell and its neighbours in the next
// two sub-steps: the first may clear a pull, which changes what the second sees.
func (c cell) markChanged() {
	y, bit := c.index/ChunkSide, uint32(1)<<(c.lane()-1)
	c.changed[y] |= bit
	c.marks[y].Moved |= bit
}

// reset leaves a cell dry and still.
func (c cell) reset() {
	if c.row == nil {
		return
	}
	if c.extraSlot != 0 {
		e := c.extra()
		e.layers, e.drops, e.airborne = e.layers[:0], e.drops[:0], 0
	}
	r, lane := c.row, c.lane()
	r.Level[lane], r.Unrest[lane] = c.floor, 0
	r.VelocityEast[lane], r.VelocitySouth[lane] = 0, 0
	r.PullEast[lane], r.PullSouth[lane], r.PullWest[lane], r.PullNorth[lane] = 0, 0, 0, 0
	c.refresh()
}
