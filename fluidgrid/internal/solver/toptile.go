package solver

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Under the top-tile rule, the fluid in a tile that stands on full ones pushes,
// as a pump on the level below would. Open water needs no push, since it evens
// out to the same end. So the rule acts on flooded passages, and on waterfalls.

// role is what an opening does under one limit.
type role uint8

const (
	idle   role = iota
	feeder      // its surface is above the limit
	taker       // it might have room under the limit
	exit        // it is the nearest taker, or part of the same mouth
)

// sealedATick spreads out the cost of building a junction again as it grows: about this many spans a tick.
const sealedATick = 32

// pressesFromTop reports whether the rule holds in a junction. Under a gate,
// fluid that is no higher than the gate's own level evens out, as it would with no gate.
func (s *Solver) pressesFromTop(j *junction, feed int32) bool {
	return s.Fluids[j.fluid].Pressure == space.TopTile && (j.highest%full == 0 || feed > tileTop(j.highest))
}

// pressFromTop sends fluid out of a junction by the nearest of its lowest outlets.
func (s *Solver) pressFromTop(j *junction, feed int32) {
	limit := int32(kernel.Closed)
	for i := range j.openings {
		o := &j.openings[i]
		limit = min(limit, tileTop(max(s.atOrOutside(o.free).level(), o.sill+1)))
	}
	j.beyond = j.beyond[:0]
	var moved int64
	for ; limit < feed; limit += full {
		c := course{fluid: j.fluid, limit: limit, standing: true}
		if o := s.chooseExit(j, c); o != nil && s.hasRoom(j, o, c) {
			moved = s.discharge(j, o, c)
			break
		}
	}

	s.unsealAbove(j, feed-1)
	if moved > 0 && s.tick%int64(1+len(j.members)/sealedATick) != 0 {
		return
	}
	for i := range j.openings {
		if o := &j.openings[i]; s.atOrOutside(o.free).flooded() {
			s.junctions.sealing = append(s.junctions.sealing, pressedSpan{o.free, j.fluid, feed})
		}
	}
}

func (s *Solver) outletOf(o *opening, c course) *outlet {
	top := min(c.limit, s.at(o.free).ceiling)
	return s.outletAt(outletKey{o.free.tileAt(min(max(s.at(o.free).level(), o.sill), top-1)), c})
}

func (s *Solver) hasRoom(j *junction, o *opening, c course) bool {
	if o.free == outside {
		return true
	}
	from := s.outletOf(o, c)
	found := s.findRoom(from, 1)
	for i := range from.route.legs {
		j.beyond = append(j.beyond, from.route.legs[i].chunk)
	}
	return found
}

// discharge moves what the head would drive through a junction if it had only one mouth, and returns how much.
func (s *Solver) discharge(j *junction, by *opening, c course) int64 {
	var feed int32
	for i := range j.openings {
		switch o := &j.openings[i]; o.role {
		case feeder:
			o.outArea, o.supply, feed = 0, min(o.supply, o.head-c.limit), max(feed, o.head)
		case exit:
			o.inArea, o.outArea = 0, o.top-o.sill
		default:
			o.inArea, o.outArea = 0, 0
		}
	}
	if !j.balance(feed, by.head) {
		return 0
	}
	var inflows portions
	for i := range j.openings {
		inflows.whole += max(j.openings[i].flow, 0)
	}
	if by.free == outside {
		inflows.total = inflows.whole
		s.drained[j.fluid] += inflows.total
	} else {
		inflows.total = s.pushFrom(s.outletOf(by, c), inflows.whole)
	}
	s.drawInflows(j, inflows)
	return inflows.total
}

// splash is a stream that has landed on a full tile.
type splash struct {
	tile  space.Pos
	fluid space.Fluid
}

// noteSplash records a landing that took a pool from a level to above the top of that tile.
func (s *Solver) noteSplash(r ref, fluid space.Fluid, before int32) {
	c := s.at(r)
	if top := tileTop(max(before, c.floor+1)); s.Fluids[fluid].Pressure == space.TopTile && c.level() > top {
		s.splashes = append(s.splashes, splash{r.tileAt(top - 1), fluid})
	}
}

// pushSplashes pushes what has landed on each full tile from that tile.
func (s *Solver) pushSplashes() {
	slices.SortFunc(s.splashes, func(a, b splash) int { return cmp.Compare(space.Order(a.tile), space.Order(b.tile)) })
	for _, at := range s.splashes {
		s.Transfer(at.tile.Above(), at.tile, at.fluid, full)
	}
	s.splashes = s.splashes[:0]
}
