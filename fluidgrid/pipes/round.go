package pipes

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// Step takes a round if the tick is a multiple of RoundTicks, and returns the mB that it moved.
// Its cost follows the inputs and outputs, and it allocates nothing while the pipes stay as they are.
//
// In a round each segment picks one fluid that is allowed, offered and wanted.
// It hands that evenly to the requesters, and takes as much evenly from the suppliers.
func (n *Network[ID]) Step(tick int64) (moved int64) {
	if tick%RoundTicks != 0 {
		return 0
	}
	n.tidy()
	// Whichever has waited longest goes first, or one segment could always empty a machine that two share.
	slices.SortFunc(n.working, func(a, b *segment[ID]) int {
		if order := cmp.Compare(a.first.Rota.Round, b.first.Rota.Round); order != 0 {
			return order
		}
		return byPlace(a.first, b.first)
	})
	for _, s := range n.working {
		moved += int64(n.takeRound(s, tick/RoundTicks))
	}
	return moved
}

// exchanges is who gives to whom, in order.
var exchanges = [...]struct{ from, to party }{{stores | others, others}, {others, stores}}

func (n *Network[ID]) takeRound(s *segment[ID], round int64) (moved int) {
	budget, rota := s.tier.budget(round), &s.first.Rota
	if budget == 0 {
		return 0
	}
	n.findVessels(s)
	for nth := 0; nth < len(n.fluids) && moved == 0; nth++ {
		fluid := n.nthChoice(s, nth)
		for i := 0; i < s.exchanges && moved < budget && n.allows(s.tier, fluid); i++ {
			if mB, _ := s.match(fluid, i); mB > 0 {
				moved += s.carry(fluid, min(mB, budget-moved))
			}
		}
		if rota.Running = moved > 0; rota.Running {
			rota.Round, rota.Fluid = round, fluid
		}
	}
	return moved
}

func (n *Network[ID]) findVessels(s *segment[ID]) {
	s.suppliers.findVessels(n.vesselOf)
	s.requesters.findVessels(n.vesselOf)
}

func (n *Network[ID]) nthChoice(s *segment[ID], nth int) fluidgrid.Fluid {
	return fluidgrid.Fluid((int(s.first.Rota.Fluid) + 1 + nth) % len(n.fluids))
}

func (n *Network[ID]) allows(tier Tier, fluid fluidgrid.Fluid) bool {
	return tier.Fluids.Allows(fluid) && (tier.Hot || n.fluids[fluid].Temperature != fluidgrid.Hot)
}

// match returns the mB of a fluid that are both offered and wanted in one of the exchanges, and whether any is offered.
func (s *segment[ID]) match(fluid fluidgrid.Fluid, exchange int) (mB int, offered bool) {
	offers := s.suppliers.ask(fluid, exchanges[exchange].from)
	if offers == 0 {
		return 0, false
	}
	return min(offers, s.requesters.ask(fluid, exchanges[exchange].to)), true
}

// carry delivers first, so that what is refused has never left its source.
func (s *segment[ID]) carry(fluid fluidgrid.Fluid, mB int) (moved int) {
	for refused := true; refused; {
		s.requesters.divide(fluid, mB-moved)
		refused = false
		for i := range s.requesters {
			if e := &s.requesters[i]; e.share > 0 {
				taken := min(max(e.vessel.Receive(fluid, e.share), 0), e.share)
				if e.Rota.Refusals = min(e.Rota.Refusals+1, Patience); taken > 0 {
					e.Rota.Refusals = 0
				}
				if moved += taken; taken < e.share {
					e.limit, refused = 0, true
				}
			}
		}
	}
	s.suppliers.divide(fluid, moved)
	for i := range s.suppliers {
		if e := &s.suppliers[i]; e.share > 0 {
			e.vessel.Give(fluid, e.share)
		}
	}
	return moved
}
