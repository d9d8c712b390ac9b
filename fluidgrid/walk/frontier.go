package walk

import "github.com/sluice/sluice/fluidgrid"

// tile is a position in a grid, made small.
type tile struct{ x, y, z int16 }

func tileOf(p fluidgrid.Pos) tile { return tile{int16(p.X), int16(p.Y), int16(p.Z)} }

func (t tile) pos() fluidgrid.Pos { return fluidgrid.Pos{X: int(t.x), Y: int(t.y), Z: int(t.z)} }

// frontier is a binary heap. That of the standard library would allocate for each entry.
type frontier []candidate

type candidate struct {
	rank uint64 // the least cost of a path through it, and then of the rest of that
	tile
}

func (f *frontier) push(cost, estimate int, p fluidgrid.Pos) {
	added := candidate{uint64(cost+estimate)<<24 | uint64(estimate), tileOf(p)}
	heap := append(*f, added)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].rank > added.rank; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *f = added, heap
}

func (f *frontier) pop() fluidgrid.Pos {
	heap, last := *f, len(*f)-1
	best, moved, i := heap[0], heap[last], 0
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && heap[child+1].rank < heap[child].rank {
			child++
		}
		if heap[child].rank >= moved.rank {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *f = moved, heap[:last]
	return best.pos()
}
