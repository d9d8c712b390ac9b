package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Mode is what an edit does about fluid that is in its way.
type Mode uint8

// The modes. Package fluidgrid describes each.
const (
	Displace Mode = iota
	Force
	Overwrite
)

// editor is the working memory of an edit.
type editor struct {
	spans    []span
	contents []heldParcel
	blocks   []block // fluid that no longer fits
}

// heldParcel is fluid lifted out of a column while its spans change.
type heldParcel struct {
	parcel
	from span
}

// Build sets the terrain of a box, and returns the fluid lost. If mode is
// Displace and some would be, it changes nothing and returns false.
func (s *Solver) Build(box space.Box, tile space.Tile, mode Mode) (lost Amounts, ok bool) {
	build := func() bool {
		s.reshape(box, func(index int, part space.Box) bool { return s.paint(index, part, tile) }, false)
		lost = s.rehouse(mode != Overwrite)
		return mode != Displace || lost == Amounts{}
	}
	if mode == Displace && tile.Shape.Capacity() < full && s.holdsFluid(box) {
		ok = s.attempt(build)
	} else {
		ok = build()
	}
	return lost, ok
}

// SetColumn sets each tile of a box of one column, and puts the fluid that is in
// the way in the lowest room there. It returns what finds none anywhere.
func (s *Solver) SetColumn(box space.Box, tiles []space.Tile) Amounts {
	s.reshape(box, func(index int, _ space.Box) (changed bool) {
		for i, tile := range tiles {
			changed = s.paint(index, box.Min.Add(space.Pos{Z: i}).Box(), tile) || changed
		}
		return changed
	}, false)
	p := box.Min
	for i := range s.editor.blocks {
		for b := &s.editor.blocks[i]; b.amount > 0 && p.Z <= box.Max.Z; {
			if r, ok := s.spanOf(p); ok {
				b.amount -= int64(s.addBetween(r, b.fluid, int32(b.amount), int32(p.Z)*full, int32(p.Z+1)*full))
			}
			if b.amount > 0 {
				p.Z++
			}
		}
	}
	s.editor.blocks = slices.DeleteFunc(s.editor.blocks, func(b block) bool { return b.amount == 0 })
	return s.rehouse(true)
}

// Clear removes all the fluid in a box, and returns it. What was above is left to fall.
func (s *Solver) Clear(box space.Box) Amounts {
	s.reshape(box, func(_ int, part space.Box) bool { return s.holdsFluid(part) }, true)
	return s.rehouse(false)
}

// reshape brings spans, faces and sleep up to date with what change does to
// each chunk. Fluid that no longer fits, or all in the box if dry is set, goes to editor.blocks.
func (s *Solver) reshape(box space.Box, change func(index int, part space.Box) bool, dry bool) {
	s.editor.blocks = s.editor.blocks[:0]
	s.dissolveOutdated()
	// Every chunk is painted first, since putting fluid back may lay out its neighbours.
	var laidOut []space.Box
	for index, part := range s.chunksIn(box) {
		if change(index, part) && s.chunks[index].spanned {
			laidOut = append(laidOut, part)
		}
	}
	for _, part := range laidOut {
		s.dissolveAround(part)
	}
	for _, part := range laidOut {
		changed := false
		for x, y := range part.Columns() {
			changed = s.reshapeColumn(x, y, part, dry) || changed
		}
		if changed {
			s.wakeAround(part)
		}
	}
}

// withRim returns the whole height of a box's columns and of those around them.
func (s *Solver) withRim(box space.Box) space.Box {
	return space.Box{
		Min: space.Pos{X: box.Min.X - 1, Y: box.Min.Y - 1},
		Max: space.Pos{X: box.Max.X + 1, Y: box.Max.Y + 1, Z: s.Size.Z},
	}.Intersect(s.Bounds())
}

// dissolveAround breaks up the junctions that name spans in a box's columns.
func (s *Solver) dissolveAround(box space.Box) {
	for r := range s.wetSpansIn(s.withRim(box)) {
		if s.at(r).sealed {
			s.dissolveAt(r)
		}
	}
}

// wakeAround renews the faces of a box's columns, and wakes the fluid in and beside them.
func (s *Solver) wakeAround(box space.Box) {
	rim := s.withRim(box)
	for index, part := range s.chunksIn(rim) {
		if s.chunks[index].linked {
			s.relink(index, part)
		}
	}
	for r := range s.wetSpansIn(rim) {
		c := s.edit(r)
		c.row.VelocityEast[c.lane()], c.row.VelocitySouth[c.lane()] = 0, 0
		s.disturb(r, c, restless)
	}
}

// reshapeColumn lifts out a column's fluid, finds its spans again, and puts
// back what fits. It reports whether there was anything to do.
func (s *Solver) reshapeColumn(x, y int, box space.Box, dry bool) bool {
	e := &s.editor
	e.spans = s.scanColumn(e.spans[:0], x, y)
	col := s.column(x, y)
	_, count := col.overlapping(0, s.sky())
	same := count == len(e.spans)
	for n := 0; same && n < count; n++ {
		same = col.span(n).sameShape(e.spans[n])
	}
	inBox := space.Box{Min: space.Pos{X: x, Y: y, Z: box.Min.Z}, Max: space.Pos{X: x, Y: y, Z: box.Max.Z}}
	if same && (!dry || !s.holdsFluid(inBox)) {
		return false
	}

	e.contents = e.contents[:0]
	for n := count - 1; n >= 0; n-- {
		s.liftOut(newRef(x, y, n))
	}
	s.setSpans(x, y, e.spans)
	for _, held := range e.contents {
		p := space.Pos{X: x, Y: y, Z: int(held.z)}
		if r, ok := s.spanOf(p); ok && (!dry || !box.Contains(p)) {
			held.amount -= s.addBetween(r, held.fluid, held.amount, held.z*full, (held.z+1)*full)
		}
		if held.amount > 0 {
			e.addBlock(x, y, held)
		}
	}
	return true
}

// liftOut lists a span's fluid in editor.contents, tile by tile from the bottom.
func (s *Solver) liftOut(r ref) {
	s.unseal(r)
	e, c := &s.editor, s.at(r)
	layers := c.extra().layers
	if len(layers) == 0 {
		layers = []parcel{c.asLayer()}
	}
	height := c.floor
	for _, layer := range layers {
		for top := height + layer.amount; height < top; {
			amount := min(tileBottom(height)+full, top) - height
			e.contents = append(e.contents, heldParcel{parcel{height / full, amount, layer.fluid}, *c.span})
			height += amount
		}
	}
	for _, drop := range c.extra().drops {
		e.contents = append(e.contents, heldParcel{drop, *c.span})
	}
	if c.wet() || c.extraSlot != 0 {
		s.stir(s.chunkOf(r))
	}
}
