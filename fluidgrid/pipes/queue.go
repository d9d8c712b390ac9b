package pipes

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// queue is a segment's suppliers or requesters, in the order that they get a mB that will not divide.
type queue[ID cmp.Ordered] []end[ID]

// end is a machine's place in a queue.
type end[ID cmp.Ordered] struct {
	*node[ID]
	bothWays bool // it is in the other queue too

	// In the round under way.
	vessel   Vessel
	limit    int // that it can still give or take
	share    int
	favoured bool
}

func (q queue[ID]) sort() {
	slices.SortFunc(q, func(a, b end[ID]) int { return cmp.Or(cmp.Compare(a.Rota.Turn, b.Rota.Turn), byPlace(a.node, b.node)) })
}

func (q queue[ID]) findVessels(vesselOf func(ID) Vessel) {
	for i := range q {
		q[i].vessel = vesselOf(q[i].Machine)
	}
}

// ask sets each limit to what its machine offers or wants, and returns their sum, up to MaxRate.
// It also reports whether any of those machines does not do both on this segment.
func (q queue[ID]) ask(fluid fluidgrid.Fluid) (sum int, oneWay bool) {
	for i := range q {
		e := &q[i]
		if e.limit = 0; e.vessel == nil {
			continue
		}
		stock := e.vessel.Stock(fluid)
		own, other := stock.Wants, stock.Offers
		if e.Role == Output {
			own, other = other, own
		}
		if own > 0 {
			e.limit = min(own, MaxRate)
			sum, oneWay = min(sum+e.limit, MaxRate), oneWay || !e.bothWays || other <= 0
		}
	}
	return sum, oneWay
}

// divide shares out some mB evenly, as far as the limits allow, and lowers those.
func (q queue[ID]) divide(mB int) {
	open := 0
	for i := range q {
		if q[i].share = 0; q[i].limit > 0 {
			open++
		}
	}
	for mB > 0 && open > 0 {
		each, remainder := max(mB/open, 1), mB < open
		for i := 0; i < len(q) && mB > 0; i++ {
			if e := &q[i]; e.limit > 0 {
				part := min(each, e.limit)
				e.share, e.limit, e.favoured, mB = e.share+part, e.limit-part, e.favoured || remainder, mB-part
				if e.limit == 0 {
					open--
				}
			}
		}
	}
}

// rotate sends those that had a remainder to the back.
func (q queue[ID]) rotate(spare []end[ID]) []end[ID] {
	last, kept, spare := q[len(q)-1].Rota.Turn, 0, spare[:0]
	for i := range q {
		if q[i].favoured {
			last++
			q[i].favoured, q[i].Rota.Turn = false, last
			spare = append(spare, q[i])
		} else if kept++; len(spare) > 0 {
			q[kept-1] = q[i]
		}
	}
	copy(q[kept:], spare)
	return spare
}
