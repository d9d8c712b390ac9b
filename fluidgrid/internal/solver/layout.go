package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// face joins two spans that the kernel's rows do not, or that it held back.
type face struct {
	near, far ref             // far may be outside
	sill, top int32           // the aperture
	velocity  int32           // from near to far
	direction space.Direction // from near to far, unless diagonal
	diagonal  bool
}

// layOut gives a chunk its sheets.
func (s *Solver) layOut(index int) {
	if s.chunks[index].spanned {
		return
	}
	s.own(index).spanned = true
	var buffer [usualContacts]span
	for x, y := range s.chunkBox(index).Columns() {
		s.setSpans(x, y, s.scanColumn(buffer[:0], x, y))
	}
}

// setSpans replaces a column's spans with dry ones.
func (s *Solver) setSpans(x, y int, spans []span) {
	index := s.chunkAt(x, y)
	s.needSheets(index, len(spans))
	for n, sh := range s.own(index).sheets {
		here := sh.cell(indexInChunk(x, y))
		here.floor, here.ceiling, here.shut = 0, 0, false
		if n < len(spans) {
			here.floor, here.ceiling, here.shut = spans[n].floor, spans[n].ceiling, spans[n].shut
		}
		here.reset()
	}
}

func (s *Solver) needSheets(index, count int) {
	for c := s.own(index); len(c.sheets) < count; {
		box := s.chunkBox(index)
		c.sheets = append(c.sheets, &sheet{spans: make([]span, (box.Max.Y-box.Min.Y+1)*ChunkSide)})
	}
}

// link gives a chunk its irregular faces.
func (s *Solver) link(index int) {
	if s.chunks[index].linked {
		return
	}
	for near := range s.around(index) {
		s.layOut(near)
	}
	s.own(index).linked = true
	s.relink(index, s.chunkBox(index))
}

// relink finds anew the irregular faces that some columns of a chunk own.
func (s *Solver) relink(index int, box space.Box) {
	c := s.own(index)
	c.faces = slices.DeleteFunc(c.faces, func(f face) bool {
		return box.Contains(space.Pos{X: int(f.near.x), Y: int(f.near.y), Z: box.Min.Z})
	})
	for x, y := range box.Columns() {
		for n, end := s.column(x, y).overlapping(0, s.sky()); n < end; n++ {
			c.faces = s.irregularFaces(c.faces, newRef(x, y, n))
		}
	}
	slices.SortStableFunc(c.faces, func(a, b face) int { return a.near.compare(b.near) })
}

// sky returns the height of the top of the world.
func (s *Solver) sky() int32 { return int32(s.Size.Z) * full }

// irregularFaces appends those that a span owns: to other sheets on its east
// and south, through diagonal gaps on its south, and over drain edges.
func (s *Solver) irregularFaces(faces []face, r ref) []face {
	x, y := int(r.x), int(r.y)
	own, south := s.column(x, y).span(int(r.sheet)), s.column(x, y+1)
	if r.sheet > 0 || south.has(1) || s.column(x+1, y).has(1) {
		faces = s.facesToOtherSheets(faces, r)
	}
	for d := range space.Direction(4) {
		if s.drainsAt(x, y, d) {
			faces = append(faces, face{near: r, far: outside, sill: own.floor, top: own.ceiling, direction: d})
		}
	}
	if south.has(0) && south.span(0).floor <= own.floor && south.span(0).ceiling >= own.ceiling { // it flanks both diagonals, and is no wall
		return faces
	}
	for _, farX := range [...]int{x - 1, x + 1} {
		corner := s.column(farX, y+1)
		for n, end := corner.overlapping(own.floor, own.ceiling); n < end; n++ {
			shared := face{
				near: r, far: newRef(farX, y+1, n), diagonal: true,
				sill: max(own.floor, corner.span(n).floor), top: min(own.ceiling, corner.span(n).ceiling),
			}
			faces = diagonalGaps(faces, shared, s.column(farX, y), south)
		}
	}
	return faces
}

func (s *Solver) facesToOtherSheets(faces []face, r ref) []face {
	var buffer [usualContacts]contact
	for _, c := range s.contacts(buffer[:0], r) {
		if c.direction <= space.South && c.to.sheet != r.sheet {
			faces = append(faces, face{near: r, far: c.to, sill: c.sill, top: c.top, direction: c.direction})
		}
	}
	return faces
}

// diagonalGaps appends each part of a diagonal face where both columns that flank it are wall.
func diagonalGaps(faces []face, whole face, left, right column) []face {
	for height := whole.sill; height < whole.top; {
		gapTop, resume := whole.top, whole.top
		for _, flank := range [...]column{left, right} {
			if first, end := flank.overlapping(height, whole.top); first < end {
				lowest := flank.span(end - 1)
				if floor := tileBottom(lowest.floor); floor < gapTop {
					gapTop, resume = floor, lowest.ceiling
				}
			}
		}
		if gapTop > height {
			gap := whole
			gap.sill, gap.top = height, gapTop
			faces = append(faces, gap)
		}
		height = resume
	}
	return faces
}

// tileBottom rounds a height down to the edge of its tile.
func tileBottom(height int32) int32 { return height - height%full }

// tileTop rounds one up.
func tileTop(height int32) int32 { return tileBottom(height + full - 1) }

// ownedFace names an orthogonal face from its owner's side, so the direction is east or south.
type ownedFace struct {
	near, far ref
	direction space.Direction
}

// ownedFaceOf names the face between a span and the next in a direction.
func ownedFaceOf(from, to ref, d space.Direction) ownedFace {
	if d > space.South {
		return ownedFace{to, from, d.Opposite()}
	}
	return ownedFace{from, to, d}
}

// velocityOf returns where a face's velocity is kept, or nil if it has never had one.
func (s *Solver) velocityOf(f ownedFace) *int32 {
	if f.near.sheet == f.far.sheet {
		if near := s.at(f.near); near.row != nil {
			return &velocities(near.row, f.direction)[near.lane()]
		}
		return nil
	}
	faces := s.facesFrom(f.near)
	for faces[0].far != f.far {
		faces = faces[1:]
	}
	return &faces[0].velocity
}

// facesFrom returns the irregular faces that a span owns, and those after them in its chunk.
func (s *Solver) facesFrom(r ref) []face {
	faces := s.chunks[s.chunkOf(r)].faces
	i, _ := slices.BinarySearchFunc(faces, r, func(other face, r ref) int { return other.near.compare(r) })
	return faces[i:]
}
