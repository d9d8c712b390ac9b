package solver

import "sort"

// pool is part of a body: one span, or a whole sheet.
type pool struct {
	ref
	cells     int64
	bed, brim int32 // the range of levels that suits every cell
	low, high int32 // the range of their levels now
	levels    int64 // and the sum
}

// at returns where the pool stands when its body is at a level.
func (p *pool) at(level int32) int32 { return min(max(level, p.bed), p.brim) }

// raisable returns how many cells could stand 1 mB over the body's level, and how many have the fluid to.
func (p *pool) raisable(level int32) (could, would int64) {
	could = p.cells * int64(p.at(level+1)-p.at(level))
	return could, min(max(p.levels-p.cells*int64(level), 0), could)
}

// flatten gives the surveyed body one level, and stills it. What will not
// divide goes first to the pools that are higher already, so a flat body stays as it is.
func (s *Solver) flatten() {
	l := &s.leveller
	for _, face := range l.moving {
		s.disturb(face.near, s.edit(face.near), surveyed)
		*s.velocityOf(face) = 0
	}

	if s.joinSea() {
		return
	}
	level, forLower := flatLevel(l.pools)
	if furthest := furthestFrom(level, l.pools); furthest > maxShift && s.ease(level, furthest) {
		return
	}
	var forHigher int64
	for i := range l.pools {
		_, would := l.pools[i].raisable(level)
		share := min(would, forLower)
		forHigher, forLower = forHigher+share, forLower-share
	}
	for i := range l.pools {
		p := &l.pools[i]
		could, would := p.raisable(level)
		kept := min(would, forHigher)
		gained := min(could-would, forLower)
		forHigher, forLower = forHigher-kept, forLower-gained
		s.setPool(p, p.at(level), kept+gained)
	}
}

// excess returns the mB that a pool has over a level, or minus what it lacks.
func (p *pool) excess(level int32) int64 { return p.levels - p.cells*int64(p.at(level)) }

// furthestFrom returns the most that any pool's mean must move to reach a level.
func furthestFrom(level int32, pools []pool) (furthest int64) {
	for i := range pools {
		excess := pools[i].excess(level)
		furthest = max(furthest, max(excess, -excess)/pools[i].cells)
	}
	return furthest
}

// ease takes every pool the same part of the way to a level, so that the furthest moves by maxShift.
// It reports whether it could: if no pool is under the level, all the excess is remainder.
func (s *Solver) ease(level int32, furthest int64) bool {
	pools := s.leveller.pools
	var gives, takes portions
	for i := range pools {
		excess := pools[i].excess(level)
		gives.whole, takes.whole = gives.whole+max(excess, 0), takes.whole+max(-excess, 0)
	}
	if takes.whole == 0 {
		return false
	}
	takes.total = (takes.whole*maxShift + furthest - 1) / furthest
	gives.total = takes.total
	for i := range pools {
		if excess := pools[i].excess(level); excess > 0 {
			s.shiftPool(&pools[i], -gives.next(excess))
		} else if excess < 0 {
			s.shiftPool(&pools[i], takes.next(-excess))
		}
	}
	return true
}

// shiftPool shares some mB evenly over a pool's cells.
func (s *Solver) shiftPool(p *pool, change int32) {
	s.leveller.shifted = s.leveller.shifted || change != 0
	switch {
	case change == 0:
	case p.cells > 1:
		shares, sign := portions{total: int64(max(change, -change)), whole: p.cells}, min(max(change, -1), 1)
		s.rewriteExpanse(p.ref, func(_ int, level int32) int32 { return level + sign*shares.next(1) })
	default:
		s.changePool(p.ref, s.leveller.fluid, change)
		s.disturb(p.ref, s.at(p.ref), restless) // it may now touch another body, and so is surveyed again
		s.land(p.ref)
	}
}

// setPool puts a pool at a level, and some of its cells 1 mB higher.
func (s *Solver) setPool(p *pool, level int32, raised int64) {
	change := p.cells*int64(level) + raised - p.levels
	if p.cells == 1 {
		s.shiftPool(p, int32(change))
	} else if change != 0 || p.low < level || p.high > level+1 {
		s.rewriteExpanse(p.ref, func(i int, _ int32) int32 { return level + int32(min(max(raised-int64(i), 0), 1)) })
	}
}

// flatLevel returns the highest level that the pools can all stand at, and the mB left over.
func flatLevel(pools []pool) (level int32, remainder int64) {
	low, high := pools[0].low, pools[0].high
	for i := range pools {
		low, high = min(low, pools[i].low), max(high, pools[i].high)
	}
	surplus := func(level int32) (sum int64) {
		for i := range pools {
			sum += pools[i].excess(level)
		}
		return sum
	}
	level = low + int32(sort.Search(int(high-low), func(i int) bool { return surplus(low+int32(i)+1) < 0 }))
	return level, surplus(level)
}
