package pipes

import "github.com/sluice/sluice/fluidgrid"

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
	for _, s := range n.working {
		moved += int64(n.takeRound(s, s.tier.budget(tick/RoundTicks)))
	}
	return moved
}

func (n *Network[ID]) takeRound(s *segment[ID], budget int) (moved int) {
	if budget == 0 {
		return 0
	}
	n.findVessels(s)
	for nth := 0; nth < len(n.fluids) && moved == 0; nth++ {
		fluid := n.nthChoice(s, nth)
		if !n.allows(s.tier, fluid) {
			continue
		}
		if mB, _ := s.match(fluid); mB > 0 {
			if moved = n.carry(s, fluid, min(mB, budget)); moved > 0 {
				s.first.Rota.Next = fluid + 1
			}
		}
	}
	return moved
}

func (n *Network[ID]) findVessels(s *segment[ID]) {
	s.suppliers.findVessels(n.vesselOf)
	s.requesters.findVessels(n.vesselOf)
}

func (n *Network[ID]) nthChoice(s *segment[ID], nth int) fluidgrid.Fluid {
	return fluidgrid.Fluid((int(s.first.Rota.Next) + nth) % len(n.fluids))
}

func (n *Network[ID]) allows(tier Tier, fluid fluidgrid.Fluid) bool {
	return tier.Fluids.Allows(fluid) && (tier.Hot || n.fluids[fluid].Temperature != fluidgrid.Hot)
}

// match returns the mB of a fluid that are both offered and wanted, and whether any is offered.
// Where every machine would both give and take, it would only go round, and so that is none.
func (s *segment[ID]) match(fluid fluidgrid.Fluid) (mB int, offered bool) {
	offers, onlyGives := s.suppliers.ask(fluid)
	if offers == 0 {
		return 0, false
	}
	if wants, onlyTakes := s.requesters.ask(fluid); onlyGives || onlyTakes {
		mB = min(offers, wants)
	}
	return mB, true
}

// carry delivers first, so that what is refused has never left its source.
func (n *Network[ID]) carry(s *segment[ID], fluid fluidgrid.Fluid, mB int) (moved int) {
	for refused := true; refused; {
		s.requesters.divide(mB - moved)
		refused = false
		for i := range s.requesters {
			if e := &s.requesters[i]; e.share > 0 {
				taken := min(max(e.vessel.Receive(fluid, e.share), 0), e.share)
				if moved, e.Rota.Refused = moved+taken, taken == 0; taken < e.share {
					e.limit, refused = 0, true
				}
			}
		}
		n.spare = s.requesters.rotate(n.spare)
	}
	s.suppliers.divide(moved)
	for i := range s.suppliers {
		if e := &s.suppliers[i]; e.share > 0 {
			e.vessel.Give(fluid, e.share)
		}
	}
	n.spare = s.suppliers.rotate(n.spare)
	return moved
}
