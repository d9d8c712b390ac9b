package pipes

import (
	"cmp"
	"slices"
)

// segment is points that are joined.
type segment[ID cmp.Ordered] struct {
	tier   Tier
	points int
	ends   []*node[ID] // its inputs and outputs

	// These follow from the ends, unless it is untidy.
	untidy                bool
	noted, listed         bool // in the network's untidy, and its working
	exchanges             int  // that could move anything
	first                 *node[ID]
	suppliers, requesters queue[ID]
}

// move puts a point in another segment, or in none.
func (n *Network[ID]) move(point *node[ID], to *segment[ID]) {
	from, isEnd := point.segment, point.Role != Connector
	if from != nil {
		if from.points--; isEnd {
			from.ends[len(from.ends)-1].slot = point.slot
			from.ends = swapOut(from.ends, point.slot)
			n.disturb(from)
		}
	}
	if point.segment = to; to != nil {
		if to.points++; isEnd {
			point.slot, to.ends = len(to.ends), append(to.ends, point)
			n.disturb(to)
		}
	}
}

func (n *Network[ID]) disturb(s *segment[ID]) {
	if s.untidy = true; !s.noted {
		s.noted, n.untidy = true, append(n.untidy, s)
	}
}

// merge puts two points, which are about to be joined, in one segment.
func (n *Network[ID]) merge(a, b *node[ID], tier Tier) {
	if a.segment == nil || b.segment != nil && b.segment.points > a.segment.points {
		a, b = b, a
	}
	if a.segment == nil {
		n.move(a, &segment[ID]{tier: tier})
	}
	if a.segment == b.segment {
		return
	}
	smaller := n.startWalk(0, b)
	for smaller.step() != nil {
		continue
	}
	n.moveAll(smaller.reached, a.segment)
}

// split walks out from both ends of a pipe that has gone, a pipe at a time in
// turn, until the walks meet or one has covered its whole side.
func (n *Network[ID]) split(a, b *node[ID]) {
	old, near, far := a.segment, n.startWalk(0, a), n.startWalk(1, b)
	for point := near.step(); point != nil; point = near.step() {
		if point.seen == far.mark {
			return
		}
		near, far = far, near
	}
	n.moveAll(near.reached, &segment[ID]{tier: old.tier})
	for _, point := range [...]*node[ID]{a, b} {
		if len(point.links) == 0 {
			n.move(point, nil)
		}
	}
}

func (n *Network[ID]) moveAll(points []*node[ID], to *segment[ID]) {
	for _, point := range points {
		n.move(point, to)
	}
	clear(points)
}

// walk is a breadth-first search that can be taken a step at a time.
type walk[ID cmp.Ordered] struct {
	mark, oldest uint64 // its own, and that of the first walk that is under way
	reached      []*node[ID]
	point, link  int // the next to follow
}

func (n *Network[ID]) startWalk(nth int, from *node[ID]) *walk[ID] {
	n.walked++
	w := &n.walks[nth]
	*w, from.seen = walk[ID]{mark: n.walked, oldest: n.walked - uint64(nth), reached: append(w.reached[:0], from)}, n.walked
	return w
}

// step follows one more pipe, and returns where that leads, or nil if none is left.
func (w *walk[ID]) step() *node[ID] {
	for ; w.point < len(w.reached); w.point, w.link = w.point+1, 0 {
		if from := w.reached[w.point]; w.link < len(from.links) {
			to := from.links[w.link].beyond(from)
			if w.link++; to.seen < w.oldest {
				to.seen, w.reached = w.mark, append(w.reached, to)
			}
			return to
		}
	}
	return nil
}

// tidy brings the queues, and the list of working segments, up to date.
func (n *Network[ID]) tidy() {
	if len(n.untidy) == 0 {
		return
	}
	for _, s := range n.untidy {
		s.lineUp()
		if s.noted = false; s.works() && !s.listed {
			s.listed, n.working = true, append(n.working, s)
		}
	}
	clear(n.untidy)
	n.untidy = n.untidy[:0]
	n.working = slices.DeleteFunc(n.working, func(s *segment[ID]) bool {
		s.listed = s.works()
		return !s.listed
	})
}

func (s *segment[ID]) works() bool { return len(s.suppliers) > 0 && len(s.requesters) > 0 }

// lineUp gives each machine one place among the suppliers, and one among the requesters.
func (s *segment[ID]) lineUp() {
	if !s.untidy {
		return
	}
	s.untidy, s.exchanges, s.first, s.suppliers, s.requesters = false, 1, nil, s.suppliers[:0], s.requesters[:0]
	slices.SortFunc(s.ends, func(a, b *node[ID]) int {
		return cmp.Or(cmp.Compare(a.Machine, b.Machine), cmp.Compare(a.Role, b.Role), byPlace(a, b))
	})
	for i, point := range s.ends {
		if point.slot = i; s.first == nil || byPlace(point, s.first) < 0 {
			s.first = point
		}
		sameMachine := i > 0 && s.ends[i-1].Machine == point.Machine
		switch {
		case sameMachine && s.ends[i-1].Role == point.Role:
		case point.Role == Input:
			s.requesters = append(s.requesters, end[ID]{node: point})
		default:
			if s.suppliers = append(s.suppliers, end[ID]{node: point, bothWays: sameMachine}); sameMachine {
				s.requesters[len(s.requesters)-1].bothWays, s.exchanges = true, len(exchanges)
			}
		}
	}
	s.suppliers.sort()
	s.requesters.sort()
}
