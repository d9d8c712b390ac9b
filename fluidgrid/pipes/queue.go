package pipes

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// queue is a segment's suppliers or its requesters, in the order of their places.
type queue[ID cmp.Ordered] []end[ID]

// end is a machine's place in a queue.
type end[ID cmp.Ordered] struct {
	*node[ID]
	bothWays bool // it is in the other queue too

	// In the round under way.
	vessel Vessel
	limit  int // that it can still give or take
	share  int
}

func (q queue[ID]) sort() {
	slices.SortFunc(q, func(a, b end[ID]) int { return byPlace(a.node, b.node) })
}

func (q queue[ID]) findVessels(vesselOf func(ID) Vessel) {
	for i := range q {
		q[i].vessel = vesselOf(q[i].Machine)
	}
}

// party is which machines take part in an exchange. A store is one that would give back to a segment what it took from it.
type party uint8

const (
	stores party = 1 << iota
	others
)

// ask sets each limit to what its machine offers or wants, and returns their sum, up to MaxRate.
func (q queue[ID]) ask(fluid fluidgrid.Fluid, among party) (sum int) {
	for i := range q {
		e := &q[i]
		if e.limit = 0; e.vessel == nil {
			continue
		}
		stock, own := e.vessel.Stock(fluid), others
		if e.bothWays && stock.Stores {
			own = stores
		}
		if e.Role == Output {
			stock.Wants = stock.Offers
		}
		if own&among != 0 {
			e.limit = min(max(stock.Wants, 0), MaxRate)
			sum = min(sum+e.limit, MaxRate)
		}
	}
	return sum
}

// divide shares out some mB evenly, as far as the limits allow, and lowers those.
func (q queue[ID]) divide(fluid fluidgrid.Fluid, mB int) {
	open := 0
	for i := range q {
		if q[i].share = 0; q[i].limit > 0 {
			open++
		}
	}
	for open > 0 && mB >= open {
		each := mB / open
		for i := range q {
			if e := &q[i]; e.limit > 0 {
				if mB -= e.allot(each); e.limit == 0 {
					open--
				}
			}
		}
	}
	if open > 0 && mB > 0 {
		q.dealRemainder(Only(fluid), mB)
	}
}

func (e *end[ID]) allot(mB int) int {
	mB = min(mB, e.limit)
	e.share, e.limit = e.share+mB, e.limit-mB
	return mB
}

// dealRemainder gives 1 mB each to some that are waiting, and begins again once all have had theirs.
func (q queue[ID]) dealRemainder(fluid FluidSet, mB int) {
	for i := 0; i < len(q) && mB > 0; i++ {
		if e := &q[i]; e.limit > 0 && e.Rota.Served&fluid == 0 {
			e.Rota.Served, mB = e.Rota.Served|fluid, mB-e.allot(1)
		}
	}
	if mB > 0 {
		for i := range q {
			q[i].Rota.Served &^= fluid
		}
		q.dealRemainder(fluid, mB)
	}
}
