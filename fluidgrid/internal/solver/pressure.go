package solver

import (
	"math"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

const (
	// fine is the parts of a mB in which heads and flows are solved, so that
	// many openings that each pass less than 1 mB can feed one that passes more.
	fine = 256
	// wholeDrop is the conductance that moves 1 mB a tick for each mB of head.
	wholeDrop = 1 << 12
	// torricelli makes a flow area × √(2g·drop), in the units above.
	torricelli = 459
	// maxRounds bounds the search for the heads, each round of which about halves the error.
	maxRounds = 16
)

// node is a part of a junction with one head, in mB/fine.
type node struct {
	head                  int64
	conductance, weighted int64 // sums for the next round
}

// runJunctions passes fluid through every junction that is out of balance.
func (s *Solver) runJunctions() {
	s.rebuildJunctions()
	all := &s.junctions
	all.sealing, all.unsealing = all.sealing[:0], all.unsealing[:0]
	for _, j := range all.list {
		if !s.isDue(j) {
			continue
		}
		j.fresh = false
		feed, lowest := s.readOpenings(j)
		if s.pressesFromTop(j, feed) {
			s.listPress(j, feed)
			continue
		}
		flowing := j.balance(feed, lowest)
		if flowing {
			s.exchange(j)
		}
		s.reviewSeals(j, feed, flowing)
	}
	s.runPresses()
	for _, span := range all.unsealing {
		s.unseal(span.ref)
	}
	for _, span := range all.sealing {
		s.seal(span.ref, span.fluid, span.head)
	}
}

// isDue includes a junction that opens on a paused chunk, since that cannot stir to say that it has closed.
func (s *Solver) isDue(j *junction) bool {
	return j.fresh || s.sleepless() || slices.ContainsFunc(j.chunks, s.stirring.has) || slices.ContainsFunc(j.beyond, s.stirring.has) ||
		s.paused.count > 0 && (slices.ContainsFunc(j.chunks, s.paused.has) || slices.ContainsFunc(j.beyond, s.paused.has))
}

// balance plans the flows between two heights of surface, and reports whether they are worth moving.
func (j *junction) balance(feed, lowest int32) bool {
	j.solveHeads(int64(feed+min(lowest, feed)) * fine / 2)
	return j.planFlows()
}

// readOpenings returns the highest surface that can feed a junction, and the lowest that it can feed.
func (s *Solver) readOpenings(j *junction) (feed, lowest int32) {
	lowest = kernel.Closed
	most := lowest
	if s.Fluids[j.fluid].Pressure == space.NoPressure { // it is under a gate, and felt only on that level
		most = tileTop(j.highest)
	}
	for i := range j.openings {
		o := &j.openings[i]
		free := s.atOrOutside(o.free)
		bed, surface := s.band(free, j.fluid)
		bed = max(bed, o.sill)
		o.head, o.supply = min(max(surface, o.sill), most), max(surface-bed, 0)
		o.inArea, o.outArea = max(min(surface, o.top)-bed, 0), 0
		if !free.flooded() {
			o.outArea = max(o.top-bed, 0)
		}
		if s.isPaused(o.free) {
			o.inArea, o.outArea, o.supply = 0, 0, 0
		}
		if o.inArea > 0 {
			feed = max(feed, o.head)
		}
		if o.outArea > 0 {
			lowest = min(lowest, o.head)
		}
	}
	return feed, lowest
}

// conductance returns the flow through an area for each unit of a drop in head.
func conductance(area int32, drop int64) int64 {
	root := int64(math.Sqrt(float64(max(drop, -drop, 1)))) // IEEE square roots agree on every platform
	return (int64(area)*torricelli + root - 1) / root
}

// conductance is capped so that no tick carries a free span past the junction's head.
func (o *opening) conductance(head int64) int64 {
	drop, area := int64(o.head)*fine-head, o.inArea
	if drop < 0 {
		area = o.outArea
	}
	return min(conductance(area, drop), wholeDrop/o.sharing)
}

// solveHeads finds the head at which the flows into each node sum to zero.
func (j *junction) solveHeads(guess int64) {
	for i := range j.nodes {
		j.nodes[i] = node{head: guess}
	}
	for round, moving := 0, true; moving && round < maxRounds; round++ {
		for i := range j.openings {
			o := &j.openings[i]
			n := &j.nodes[o.node]
			n.pull(o.conductance(n.head), int64(o.head)*fine)
		}
		for _, neck := range j.necks {
			from, to := &j.nodes[neck.from], &j.nodes[neck.to]
			c := min(conductance(neck.area, from.head-to.head), int64(neck.area)*wholeDrop/full)
			from.pull(c, to.head)
			to.pull(c, from.head)
		}
		moving = false
		for i := range j.nodes {
			n := &j.nodes[i]
			step := n.weighted / max(n.conductance, 1)
			*n = node{head: n.head + step}
			moving = moving || max(step, -step) > fine/16
		}
	}
}

// pull draws the next round's head towards another.
func (n *node) pull(conductance, head int64) {
	n.conductance += conductance
	n.weighted += conductance * (head - n.head)
}

// planFlows turns the heads into whole mB at each opening that sum to zero,
// however rough the heads are. It reports whether they are worth moving:
// swapping 1 mB between surfaces that differ by 1 would go on for ever.
func (j *junction) planFlows() bool {
	var in, out int64
	for i := range j.openings {
		o := &j.openings[i]
		head := j.nodes[o.node].head
		o.flow = min(o.conductance(head)*(int64(o.head)*fine-head)/wholeDrop, int64(o.supply)*fine/o.sharing)
		in, out = in+max(o.flow, 0), out+max(-o.flow, 0)
	}
	if in == 0 || out == 0 {
		return false
	}

	total := max(min(in, out)/fine, 1)
	inflows, outflows := portions{total: total, whole: in}, portions{total: total, whole: out}
	var descent int64
	for i := range j.openings {
		o := &j.openings[i]
		if o.flow > 0 {
			o.flow = int64(inflows.next(o.flow))
		} else {
			o.flow = -int64(outflows.next(-o.flow))
		}
		descent += o.flow * int64(o.head)
	}
	return descent > total
}

// exchange delivers the planned flows, and takes in exactly as much as found room.
func (s *Solver) exchange(j *junction) {
	var inflows portions
	for i := range j.openings {
		if o := &j.openings[i]; o.flow < 0 {
			inflows.whole -= o.flow
			inflows.total += int64(s.receive(&transfer{to: o.free, sill: o.sill, top: o.top, fluid: j.fluid}, int32(-o.flow)))
		}
	}
	s.drawInflows(j, inflows)
}

func (s *Solver) drawInflows(j *junction, inflows portions) {
	for i := range j.openings {
		if o := &j.openings[i]; o.flow > 0 {
			s.changePool(o.free, j.fluid, -inflows.next(o.flow))
		}
	}
}

// reviewSeals lists the spans that should join a junction or leave it. There
// is no air pressure, so nothing stays sealed above what feeds it. Only a flow
// uncovers a mouth, or one that is too slight to move could be sealed and unsealed for ever.
func (s *Solver) reviewSeals(j *junction, feed int32, flowing bool) {
	all := &s.junctions
	s.unsealAbove(j, feed)
	for i := range j.openings {
		o := &j.openings[i]
		head := int32(j.nodes[o.node].head / fine)
		if flowing && s.at(o.member).ceiling > max(head, o.head) {
			all.unsealing = append(all.unsealing, pressedSpan{ref: o.member})
		} else if s.atOrOutside(o.free).flooded() {
			all.sealing = append(all.sealing, pressedSpan{o.free, j.fluid, head})
		}
	}
}

func (s *Solver) unsealAbove(j *junction, height int32) {
	if j.highest <= height {
		return
	}
	for _, r := range j.members {
		if s.at(r).ceiling > height {
			s.junctions.unsealing = append(s.junctions.unsealing, pressedSpan{ref: r})
		}
	}
}
