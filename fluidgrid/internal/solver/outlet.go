package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// outlet is what is remembered of a place that is pushed from.
type outlet struct {
	basin basin

	// After a push finds no room, there is no need to look again until something that it looked at changes.
	stalled   bool
	chunks    []int
	crossed   bool // it looked across a junction
	revisions uint64
}

type outletKey struct {
	at    space.Pos
	fluid space.Fluid
}

// maxOutlets bounds the memory of outlets. Forgetting one costs only a search.
const maxOutlets = 1 << 15

// Push adds fluid at a tile, or at the nearest room that is not above its level. It returns how much fitted.
func (s *Solver) Push(p space.Pos, fluid space.Fluid, amount int64) (added int64) {
	if amount == 0 {
		return 0
	}
	o, limit := s.outletAt(outletKey{p, fluid}), int32(p.Z+1)*full
	if o.stalled && o.revisions == s.revisions(o) {
		return 0
	}
	if def := s.Fluids[fluid]; def.Viscosity == 0 && def.Pressure == space.Hydrostatic {
		if s.updateBasin(&o.basin, p); !o.basin.endless {
			amount = min(amount, s.room(&o.basin, limit))
		}
	}

	added = s.pushFrom(p, fluid, amount, limit, false)
	if o.stalled = added == 0; o.stalled {
		o.chunks = append(append(append(o.chunks[:0], s.chunkAt(p.X, p.Y)), s.pusher.chunks...), o.basin.chunks...)
		o.crossed = s.pusher.crossed
		o.revisions = s.revisions(o)
	}
	return added
}

func (s *Solver) outletAt(key outletKey) *outlet {
	p := &s.pusher
	o := p.outlets[key]
	if o == nil {
		if p.outlets == nil || len(p.outlets) >= maxOutlets {
			p.outlets = map[outletKey]*outlet{}
		}
		o = &outlet{}
		p.outlets[key] = o
	}
	return o
}

func (s *Solver) revisions(o *outlet) (sum uint64) {
	if o.crossed {
		sum = s.junctions.revision
	}
	for _, index := range o.chunks {
		sum += s.caches[index].revision
	}
	return sum
}
