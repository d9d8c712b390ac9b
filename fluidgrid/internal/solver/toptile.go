package solver

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Under the top-tile rule, the fluid in a tile that stands on full ones pushes,
// as a pump on the level below would. Open water evens out to the same end with
// no push, so the rule acts on flooded passages, and on waterfalls. A junction
// gives the lowest level that has room and the rate; the push finds the nearest.

// press is a junction that has fluid to move, and the push that will move it.
type press struct {
	*junction
	feeder ref
	from   outletKey
}

// sealedATick spreads out the cost of building a junction again as it grows: about this many spans a tick.
const sealedATick = 32

// feeds reports whether an opening presses at a limit, when the highest surface is at feed.
func (o *opening) feeds(limit, feed int32) bool {
	return o.inArea > 0 && o.head > limit && (o.head > limit+slack || feed <= limit+slack)
}

// pressesFromTop reports whether the rule holds in a junction. Under a gate,
// fluid that is no higher than the gate's own level evens out, as it would with no gate.
func (s *Solver) pressesFromTop(j *junction, feed int32) bool {
	return s.Fluids[j.fluid].Pressure == space.TopTile && (j.highest%full == 0 || feed > tileTop(j.highest))
}

// listPress lists a junction if it has fluid to move, and the spans that should join it or leave.
func (s *Solver) listPress(j *junction, feed int32) {
	all := &s.junctions
	p, moving := s.planPress(j, feed)
	if moving {
		all.presses = append(all.presses, p)
	}
	s.unsealAbove(j, feed-1)
	if moving && s.tick%int64(1+len(j.members)/sealedATick) != 0 {
		return
	}
	for i := range j.openings {
		if o := &j.openings[i]; s.atOrOutside(o.free).flooded() {
			all.sealing = append(all.sealing, pressedSpan{o.free, j.fluid, feed})
		}
	}
}

// planPress finds the lowest level on which a junction's feeders can reach room, and plans the flows to it.
func (s *Solver) planPress(j *junction, feed int32) (_ press, moving bool) {
	limit := int32(kernel.Closed)
	for i := range j.openings {
		limit = min(limit, s.levelOut(&j.openings[i]))
	}
	for j.beyond = j.beyond[:0]; limit < feed; limit += full {
		feeder := &j.openings[slices.IndexFunc(j.openings, func(o opening) bool { return o.feeds(limit, feed) })]
		from := s.outletAt(outletKey{feeder.free.tileAt(feeder.sill), course{fluid: j.fluid, limit: limit, drive: standing}})
		found := s.findRoom(from, 1)
		for i := range from.route.legs {
			j.beyond = append(j.beyond, from.route.legs[i].chunk)
		}
		if found {
			return press{j, feeder.free, from.outletKey}, s.planPressFlows(j, feed, limit)
		}
	}
	return press{}, false
}

// levelOut returns the top of the tile that fluid leaving by an opening would go to first.
func (s *Solver) levelOut(o *opening) int32 {
	free := s.atOrOutside(o.free)
	if free.flooded() && free.topFluid() != s.at(o.member).topFluid() {
		return kernel.Closed
	}
	return tileTop(max(free.level()-slack, o.sill+1))
}

// planPressFlows balances a junction with only the openings above a limit feeding it, and only those under it open.
func (s *Solver) planPressFlows(j *junction, feed, limit int32) bool {
	lowest := limit
	for i := range j.openings {
		switch o := &j.openings[i]; {
		case o.feeds(limit, feed):
			o.outArea, o.supply = 0, min(o.supply, o.head-limit)
		case s.levelOut(o) <= limit:
			o.inArea, o.outArea, lowest = 0, o.top-o.sill, min(lowest, o.head)
		default:
			o.inArea, o.outArea = 0, 0
		}
	}
	return j.balance(feed, lowest)
}

// runPresses takes the lowest first. One that shares its feeder with a lower one that flows must wait.
func (s *Solver) runPresses() {
	presses := s.junctions.presses
	slices.SortStableFunc(presses, func(a, b press) int { return cmp.Compare(a.from.limit, b.from.limit) })
	flowing := presses[:0]
	for i, p := range presses {
		moving := true
		if p.fresh = true; i > 0 { // an earlier one may have drawn on its feeders
			feed, _ := s.readOpenings(p.junction)
			p, moving = s.planPress(p.junction, feed)
		}
		if moving && !slices.ContainsFunc(flowing, func(lower press) bool { return s.yields(p, lower) }) && s.discharge(p) {
			flowing = append(flowing, p)
		}
	}
	s.junctions.presses = presses[:0]
}

// yields reports whether the feeder of a press can reach room on the level of a lower one nearby.
func (s *Solver) yields(p, lower press) bool {
	if lower.from.limit >= p.from.limit || lower.fluid != p.fluid || distance(lower.feeder, p.from.at) >= widestHeap {
		return false
	}
	start := p.feeder.tileAt(max(lower.from.limit-1, s.at(p.feeder).floor))
	return s.findRoom(s.outletAt(outletKey{start, lower.from.course}), 1)
}

// discharge pushes the planned flow, and reports whether any found room.
func (s *Solver) discharge(p press) bool {
	var inflows portions
	for i := range p.openings {
		inflows.whole += max(p.openings[i].flow, 0)
	}
	inflows.total = s.pushFrom(s.outletAt(p.from), inflows.whole)
	s.drawInflows(p.junction, inflows)
	return inflows.total > 0
}
