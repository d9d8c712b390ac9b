package solver

import (
	"maps"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// outlet is what is remembered of a place that is pushed from again and again.
type outlet struct {
	outletKey
	basin basin
	route route

	stalledAt uint64 // 1 + the count of changes, when it last found no room
	usedAt    int64
}

type outlets struct {
	byKey       map[uint64]*outlet // by their order
	sites       int                // in all of their routes
	lastPlanned *outlet

	kept    int // by the last sweep
	sweptAt int64
}

const (
	// maxSites bounds the routes at about 150 MB. Past it, a new one is kept only until the next is planned.
	maxSites        = 1 << 22
	fewSites        = 1 << 18
	fewOutlets      = 1024
	idleOutletTicks = 100
)

type outletKey struct {
	at space.Pos
	course
}

// order packs the key into a number. At 4,096 levels it takes all 64 bits.
func (k outletKey) order() uint64 {
	return space.Order(k.at)<<20 | uint64(k.limit/full)<<7 | uint64(k.fluid)<<2 | uint64(k.drive)
}

func (s *Solver) outletAt(key outletKey) *outlet {
	all := &s.outlets
	o := all.byKey[key.order()]
	if o == nil {
		s.forgetIdleOutlets()
		o = &outlet{outletKey: key}
		all.byKey[key.order()] = o
	}
	o.usedAt = s.tick
	return o
}

// forgetIdleOutlets keeps the outlets to a number that grows with those in use. Forgetting one costs only a search.
func (s *Solver) forgetIdleOutlets() {
	all := &s.outlets
	crowded := all.sites > maxSites && all.sweptAt != s.tick || all.sites > fewSites && ticksBetween(all.sweptAt, s.tick) > idleOutletTicks
	if len(all.byKey) < 2*all.kept+fewOutlets && !crowded {
		return
	}
	maps.DeleteFunc(all.byKey, func(_ uint64, o *outlet) bool {
		idle := ticksBetween(o.usedAt, s.tick) > idleOutletTicks
		if idle {
			all.dropRoute(o)
		}
		return idle
	})
	all.kept, all.sweptAt = len(all.byKey), s.tick
}

// ticksBetween allows for a restore having turned the clock back.
func ticksBetween(a, b int64) int64 { return max(a-b, b-a) }

func (all *outlets) dropRoute(o *outlet) {
	all.sites -= cap(o.route.sites)
	o.route = route{}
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
	added = s.fillRooms(&o.course)
	s.noteSurge(o.outletKey, added, s.pusher.rooms[0].shell)
	return added
}

// findRoom chooses the nearest room for an amount, and reports whether there is any.
func (s *Solver) findRoom(o *outlet, amount int64) bool {
	p := &s.pusher
	if p.want(amount); !s.followRoute(&o.route, &o.course) {
		all := &s.outlets
		if all.sites > maxSites && all.lastPlanned != o {
			all.dropRoute(all.lastPlanned)
		}
		before := cap(o.route.sites)
		p.want(amount)
		s.startAt(o.course, o.at)
		s.planRoute(&o.route)
		s.seeChunks(s.search.chunks)
		all.sites, all.lastPlanned = all.sites+cap(o.route.sites)-before, o
	}
	return p.found > 0
}
