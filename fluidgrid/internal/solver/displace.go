package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// block is fluid that an edit has put out of one span.
type block struct {
	x, y        int
	from        span  // as it was
	bottom, top int32 // the tiles that it came from
	amount      int64
	fluid       space.Fluid
	grouped     bool
}

func (e *editor) addBlock(x, y int, held heldParcel) {
	if last := len(e.blocks) - 1; last >= 0 {
		if b := &e.blocks[last]; b.x == x && b.y == y && b.from == held.from && b.fluid == held.fluid {
			b.top = (held.z + 1) * full
			b.amount += int64(held.amount)
			return
		}
	}
	e.blocks = append(e.blocks, block{
		x: x, y: y, from: held.from, bottom: held.z * full, top: (held.z + 1) * full,
		amount: int64(held.amount), fluid: held.fluid,
	})
}

// rehouse pushes the blocks aside, if push is set, and returns what is left.
// Blocks that touched move as one, so that the middle of a large edit has a
// way out, and those that did not stay apart, so that no fluid changes rooms.
func (s *Solver) rehouse(push bool) (left Amounts) {
	blocks := s.editor.blocks
	for _, b := range blocks {
		left[b.fluid] += b.amount
	}
	if !push || len(blocks) == 0 {
		return left
	}

	byColumn := map[space.Pos][]*block{}
	for i := range blocks {
		column := space.Pos{X: blocks[i].x, Y: blocks[i].y}
		byColumn[column] = append(byColumn[column], &blocks[i])
	}
	for i := range blocks {
		if b := &blocks[i]; !b.grouped {
			left[b.fluid] -= s.pushAside(groupOf(b, byColumn))
		}
	}
	return left
}

func groupOf(start *block, byColumn map[space.Pos][]*block) []*block {
	start.grouped = true
	group := []*block{start}
	for i := 0; i < len(group); i++ {
		b := group[i]
		for d := range space.Direction(4) {
			for _, other := range byColumn[space.Pos{X: b.x, Y: b.y}.Toward(d)] {
				if !other.grouped && other.fluid == b.fluid && other.bottom < b.top && b.bottom < other.top {
					other.grouped = true
					group = append(group, other)
				}
			}
		}
	}
	return group
}

// pushAside pushes a group from every span that it touched, and returns how much found room.
func (s *Solver) pushAside(group []*block) int64 {
	var amount int64
	var buffer [usualContacts]contact
	s.startSearch(course{fluid: group[0].fluid, limit: s.sky(), toSurface: true})
	for _, b := range group {
		amount += b.amount
		for _, c := range s.contactsBetween(buffer[:0], b.x, b.y, max(b.bottom, b.from.floor), b.top) {
			s.reach(site{ref: c.to, bottom: c.sill, top: tileTop(c.top)})
		}
	}
	for _, b := range group {
		own := s.column(b.x, b.y)
		for n, end := own.overlapping(max(b.bottom-1, b.from.floor), min(b.top+1, b.from.ceiling)); n < end; n++ {
			r, bottom := newRef(b.x, b.y, n), tileBottom(own.span(n).floor)
			if bottom >= b.top {
				s.search.risers.add(site{ref: r, bottom: bottom, top: bottom + full})
			} else {
				top := min(b.top, tileTop(own.span(n).ceiling))
				s.reach(site{ref: r, bottom: top - full, top: top})
			}
		}
	}
	return s.pushOnce(amount)
}
