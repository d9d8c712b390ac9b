package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// water is the fluid of the sea, the rain and tsunamis: the first in the table.
const water space.Fluid = 0

// shore is the chunks along the sea edges. Each tick puts the columns on those edges at the sea's level.
type shore struct {
	chunks  []int
	checked []uint64 // 1 + each one's revision when it was last found to need nothing
	count   uint64   // and that of the whole grid, when all were
}

func (s *Solver) findShore() {
	for index := range s.across * s.down {
		if s.Seas != [4]bool{} && s.touchesSea(s.chunkBox(index)) {
			s.shore.chunks, s.shore.checked = append(s.shore.chunks, index), append(s.shore.checked, 0)
		}
	}
}

func (s *Solver) touchesSea(box space.Box) bool {
	return s.Seas[space.West] && box.Min.X == 0 || s.Seas[space.North] && box.Min.Y == 0 ||
		s.Seas[space.East] && box.Max.X == s.Size.X-1 || s.Seas[space.South] && box.Max.Y == s.Size.Y-1
}

// tendShore reports whether any column on a sea edge is off the sea's level, and puts them right if it is to act.
func (s *Solver) tendShore(act bool) (off bool) {
	h := &s.shore
	if len(h.chunks) == 0 || h.count == s.changes.count+1 {
		return false
	}
	for i, index := range h.chunks {
		switch {
		case h.checked[i] == s.caches[index].revision+1 || s.paused.has(index):
		case !s.tendEdges(index, act):
			h.checked[i] = s.caches[index].revision + 1
		case !act:
			return true
		default:
			off = true
		}
	}
	if !off {
		h.count = s.changes.count + 1
	}
	return off
}

func (s *Solver) tendEdges(index int, act bool) (off bool) {
	s.layOut(index)
	for d := range space.Direction(4) {
		side := s.sideOf(index, d)
		if !s.Seas[d] || s.holds(side.Min.Toward(d)) {
			continue
		}
		for x, y := range side.Columns() {
			for n, end := s.column(x, y).overlapping(0, s.sky()); n < end; n++ {
				off = s.meetSea(newRef(x, y, n), act) || off
			}
		}
	}
	return off
}

// meetSea tops a span up with water, or takes off whatever is on top.
func (s *Solver) meetSea(r ref, act bool) (off bool) {
	c := s.at(r)
	fluid, change := water, min(max(s.SeaLevel, c.floor), c.brim())-c.level()
	if change < 0 {
		fluid = c.topFluid()
		bed, surface := s.band(c, fluid)
		change = max(change, bed-surface)
	}
	if change == 0 || c.shut {
		return false
	}
	if act {
		s.changePool(r, fluid, change)
		s.land(r)
		s.tally.bookSea(fluid, int64(change))
	}
	return true
}

func (t *Tally) bookSea(fluid space.Fluid, change int64) {
	t.FromSea += max(change, 0)
	t.ToSea[fluid] += max(-change, 0)
}

// isOpenToSea reports whether a pool of the surveyed body is on a sea edge, with room at that level.
func (s *Solver) isOpenToSea(p *pool) bool {
	box := p.tileAt(0).Box()
	if p.cells > 1 {
		box = s.chunkBox(s.chunkOf(p.ref))
	}
	return p.bed < s.SeaLevel && s.SeaLevel <= p.brim && s.touchesSea(box)
}

// joinSea puts a calm body that is open to the sea, and nearly at its level, exactly there. Its edge alone would take for ever.
func (s *Solver) joinSea() bool {
	l, open := &s.leveller, false
	for i := 0; len(s.shore.chunks) > 0 && l.fluid == water && !open && i < len(l.pools); i++ {
		open = s.isOpenToSea(&l.pools[i])
	}
	if !open || furthestFrom(s.SeaLevel, l.pools) > maxShift {
		return false
	}
	for i := range l.pools {
		p := &l.pools[i]
		s.tally.bookSea(water, -p.excess(s.SeaLevel))
		s.setPool(p, p.at(s.SeaLevel), 0)
	}
	return true
}
