package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// survey gathers the body that a span belongs to. It gives up, and returns
// false, on meeting a restless cell or one that this round has already seen.
func (s *Solver) survey(start ref) bool {
	l := &s.leveller
	s.visits.search++
	l.pools, l.moving, l.metSeal = l.pools[:0], l.moving[:0], false
	calm := !s.isPaused(start) && s.at(start).fluids()&(1<<l.fluid) != 0 && s.gather(start)
	for i := 0; calm && i < len(l.pools); i++ {
		if p := l.pools[i]; p.cells == 1 {
			calm = s.followContacts(p.ref)
		} else {
			calm = s.followRim(p)
		}
	}
	return calm
}

// gather adds a span to the body, or its whole sheet if that is open water. It reports whether the body can still be calm.
func (s *Solver) gather(r ref) bool {
	l, c := &s.leveller, s.at(r)
	if l.metSeal = l.metSeal || c.sealed; c.sealed && l.stopAtSeals || s.isPaused(r) {
		return true
	}
	if c.row.Unrest[c.lane()] > l.calm {
		return false
	}
	p, whole := s.expanse(s.chunkOf(r), int(r.sheet))
	if whole {
		r = p.ref
	}
	mark := s.visits.marks.at(s, r)
	if *mark >= l.firstSearch {
		return *mark == s.visits.search
	}
	if !whole {
		bed, level := s.band(c, l.fluid)
		p = pool{ref: r, cells: 1, bed: bed, brim: c.brim() - (c.level() - level), low: level, high: level, levels: int64(level)}
	}
	*mark, l.pools = s.visits.search, append(l.pools, p)
	return true
}

// followContacts gathers the pools that are one body with a span's.
func (s *Solver) followContacts(r ref) (calm bool) {
	l := &s.leveller
	pressure := s.Fluids[l.fluid].Pressure == space.Hydrostatic
	var film int32 // with no momentum, it stays where it is
	if s.Fluids[l.fluid].Viscosity > 0 {
		film = int32(s.Fluids[l.fluid].Film)
	}
	bed, level := s.band(s.at(r), l.fluid)
	var buffer [usualContacts]contact
	for _, c := range s.contacts(buffer[:0], r) {
		otherBed, otherLevel := s.band(s.at(c.to), l.fluid)
		joined := min(level, otherLevel, c.top) > max(c.sill, bed, otherBed)+film
		if joined && (pressure || max(level, otherLevel) < c.top) && !s.gather(c.to) {
			return false
		}
		face := ownedFaceOf(r, c.to, c.direction)
		if velocity := s.velocityOf(face); velocity != nil && *velocity != 0 {
			l.moving = append(l.moving, face)
		}
	}
	return true
}

// followRim is followContacts for a whole sheet.
func (s *Solver) followRim(p pool) (calm bool) {
	index, n := s.chunkOf(p.ref), int(p.sheet)
	for d := range space.Direction(4) {
		side := s.sideOf(index, d)
		if beyond := side.Min.Toward(d); !s.Bounds().Contains(beyond) {
			continue
		} else if s.openWaterMeets(p, s.chunkAt(beyond.X, beyond.Y)) {
			side.Max = side.Min // one contact stands for them all
		}
		for x, y := range side.Columns() {
			if !s.followContacts(newRef(x, y, n)) {
				return false
			}
		}
	}
	return true
}

// openWaterMeets reports whether a whole sheet meets nothing in the next chunk but the same open water.
func (s *Solver) openWaterMeets(p pool, next int) bool {
	other, whole := s.expanse(next, int(p.sheet))
	return whole && s.at(other.ref).fluid == s.leveller.fluid && min(p.low, other.low) > max(p.bed, other.bed) &&
		len(s.chunks[next].faces)+len(s.chunks[s.chunkOf(p.ref)].faces) == 0
}
