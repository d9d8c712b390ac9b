package pipes

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// State is that a segment has fluid to carry, or why it has none.
type State string

// The states.
const (
	Flowing     State = "flowing"     // it carried something in its last round, or will in the next
	Unconnected State = "unconnected" // the point has no pipe
	NoSupply    State = "no supply"   // nothing is offered
	NoDemand    State = "no demand"   // what is offered is not wanted
	Barred      State = "barred"      // it is, but the tier does not allow it
)

// Segment describes the points that are joined to one.
type Segment struct {
	Tier   Tier
	Points int
	State  State
	Fluid  fluidgrid.Fluid // that flows, or is barred
}

// Segment returns how a point's segment stands. It asks each machine on that.
func (n *Network[ID]) Segment(point ID) (Segment, error) {
	found, err := n.find(point)
	if err != nil {
		return Segment{}, err
	}
	return n.describe(found.segment), nil
}

// Segments returns that of every input and output, asking each machine only once.
func (n *Network[ID]) Segments() map[ID]Segment {
	byPoint, described := map[ID]Segment{}, map[*segment[ID]]Segment{}
	for id, point := range n.nodes {
		if point.Role == Connector {
			continue
		}
		if _, known := described[point.segment]; !known {
			described[point.segment] = n.describe(point.segment)
		}
		byPoint[id] = described[point.segment]
	}
	return byPoint
}

func (n *Network[ID]) describe(s *segment[ID]) Segment {
	if s == nil {
		return Segment{Points: 1, State: Unconnected}
	}
	s.lineUp()
	state, fluid := n.foresee(s)
	return Segment{s.tier, s.points, state, fluid}
}

// Pending reports whether any segment is Flowing.
func (n *Network[ID]) Pending() bool {
	n.tidy()
	return slices.ContainsFunc(n.working, func(s *segment[ID]) bool {
		state, _ := n.foresee(s)
		return state == Flowing
	})
}

func (n *Network[ID]) foresee(s *segment[ID]) (state State, barred fluidgrid.Fluid) {
	if s.works() && s.first.Rota.Running {
		return Flowing, s.first.Rota.Fluid
	}
	state = NoSupply
	n.findVessels(s)
	for try := 0; try < len(n.fluids)*s.exchanges && len(s.suppliers) > 0; try++ {
		fluid := n.nthChoice(s, try/s.exchanges)
		switch mB, offered := s.match(fluid, try%s.exchanges); {
		case mB > 0 && !n.allows(s.tier, fluid):
			state, barred = Barred, fluid
		case mB > 0 && slices.ContainsFunc(s.requesters, func(e end[ID]) bool { return e.limit > 0 && e.Rota.Refusals < Patience }):
			return Flowing, fluid
		case offered && state == NoSupply:
			state = NoDemand
		}
	}
	return state, barred
}
