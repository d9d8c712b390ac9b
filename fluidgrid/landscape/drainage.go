package landscape

import (
	"container/heap"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// drainage is where each column's water goes.
type drainage struct {
	next  []int32 // or outlet
	order []int32 // each after its next
	area  []int32 // that drains through it, itself included
}

const outlet, unreached = -1, -2

// drain floods inwards from the outlets, always at the lowest column. So water leaves a hollow by its lowest pass.
func (h *Heightmap) drain(outlets []int32) drainage {
	d := drainage{next: slices.Repeat([]int32{unreached}, len(h.Heights)), area: make([]int32, len(h.Heights))}
	var shore lowestFirst
	reach := func(i, from int32) {
		if d.next[i] == unreached {
			d.next[i] = from
			jitter := uint32(i) * 0x9E3779B1 >> 28 // or level ground would drain in straight lines
			heap.Push(&shore, (int64(h.Heights[i])+int64(jitter))<<32|int64(i))
		}
	}
	for _, i := range outlets {
		reach(i, outlet)
	}
	for shore.Len() > 0 {
		lowest, _ := heap.Pop(&shore).(int64)
		i := int32(lowest)
		d.order = append(d.order, i)
		h.beside(i, func(next int32) { reach(next, i) })
	}
	for _, i := range slices.Backward(d.order) {
		if d.area[i]++; d.next[i] != outlet {
			d.area[d.next[i]] += d.area[i]
		}
	}
	return d
}

// outlets is the sea, and the edges that water leaves by; or else the lowest column.
func (h *Heightmap) outlets(edges fluidgrid.Edges, sea []bool) []int32 {
	outlets := slices.Concat(h.onEdges(edges, fluidgrid.DrainEdge), h.onEdges(edges, fluidgrid.SeaEdge))
	for i, is := range sea {
		if is {
			outlets = append(outlets, int32(i))
		}
	}
	if len(outlets) == 0 {
		return []int32{int32(slices.Index(h.Heights, slices.Min(h.Heights)))}
	}
	return outlets
}

type lowestFirst []int64

func (q lowestFirst) Len() int           { return len(q) }
func (q lowestFirst) Less(i, j int) bool { return q[i] < q[j] }
func (q lowestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }

func (q *lowestFirst) Push(value any) {
	key, _ := value.(int64)
	*q = append(*q, key)
}

func (q *lowestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
