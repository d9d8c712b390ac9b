package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// outlet is what is remembered of a place that is pushed from again and again.
type outlet struct {
	outletKey
	basin basin
	route route

	stalledAt uint64 // 1 + the count of changes, when it last found no room
}

type outletKey struct {
	at space.Pos
	course
}

// order packs the key into a number.
func (k outletKey) order() uint64 {
	order := space.Order(k.at)<<19 | uint64(k.limit/full)<<6 | uint64(k.fluid)<<1
	if k.standing {
		order++
	}
	return order
}

// These bound the memory of outlets, the second at about 150 MB. Forgetting one costs only a search.
const (
	maxOutlets     = 1 << 16
	maxCachedSites = 1 << 22
)

func (s *Solver) outletAt(key outletKey) *outlet {
	p := &s.pusher
	o := p.outlets[key.order()]
	if o == nil {
		if p.outlets == nil || len(p.outlets) >= maxOutlets || p.cachedSites > maxCachedSites {
			p.outlets, p.cachedSites = map[uint64]*outlet{}, 0
		}
		o = &outlet{outletKey: key}
		p.outlets[key.order()] = o
	}
	return o
}

// Push adds fluid at a tile, or at the nearest room that is not above its level. It returns how much fitted.
func (s *Solver) Push(p space.Pos, fluid space.Fluid, amount int64) (added int64) {
	if amount == 0 {
		return 0
	}
	o := s.outletAt(outletKey{p, course{fluid: fluid, limit: int32(p.Z+1) * full}})
	if o.stalledAt == s.changes.count+1 && s.watch == nil {
		return 0
	}
	if def := &s.Fluids[fluid]; def.Viscosity == 0 && def.Pressure == space.Hydrostatic {
		amount = min(amount, s.basinRoom(&o.basin, p))
	}
	if added = s.pushFrom(o, amount); added == 0 {
		o.stalledAt = s.changes.count + 1
	}
	return added
}

func (s *Solver) pushFrom(o *outlet, amount int64) (added int64) {
	if amount == 0 || !s.findRoom(o, amount) {
		return 0
	}
	added = s.fillRooms(o.fluid)
	s.noteSurge(o.outletKey, added, s.pusher.rooms[0].shell)
	return added
}

// findRoom chooses the nearest room for an amount, and reports whether there is any.
func (s *Solver) findRoom(o *outlet, amount int64) bool {
	p := &s.pusher
	if p.want(amount); !s.followRoute(&o.route, &o.course) {
		before := cap(o.route.sites)
		p.want(amount)
		s.startAt(o.course, o.at)
		s.planRoute(&o.route)
		s.seeChunks(s.search.chunks)
		p.cachedSites += cap(o.route.sites) - before
	}
	return p.found > 0
}
