package solver

// risers is the sites that a search may rise to: a queue for each level.
type risers struct {
	levels          []riserQueue
	lowest, highest int // the levels outside these are empty
}

type riserQueue struct {
	sites []site
	taken int
}

func (r *risers) reset() {
	for left := true; left; {
		left = r.takeLowest(false) != nil
	}
}

func (r *risers) add(at site) {
	z := int(at.bottom / full)
	for len(r.levels) <= z {
		r.levels = append(r.levels, riserQueue{})
	}
	if r.lowest > r.highest {
		r.lowest, r.highest = z, z
	}
	r.lowest, r.highest, r.levels[z].sites = min(r.lowest, z), max(r.highest, z), append(r.levels[z].sites, at)
}

// takeLowest removes the sites of the lowest level, or just the first. They are good until the next add.
func (r *risers) takeLowest(justOne bool) []site {
	for ; r.lowest <= r.highest && r.lowest < len(r.levels); r.lowest++ {
		q := &r.levels[r.lowest]
		if left := q.sites[q.taken:]; len(left) > 0 {
			if justOne {
				left = left[:1]
			}
			q.taken += len(left)
			return left
		}
		q.sites, q.taken = q.sites[:0], 0
	}
	return nil
}
