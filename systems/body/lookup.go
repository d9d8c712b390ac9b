package body

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Index finds bodies by where they are.
type Index struct {
	world *ecs.World
	cells cells       // of the places in the world's BodyBlocks
	reach gravity.Vec // from any body's position to the edge of its box
}

// Lookup returns the world's index, brought up to date, which takes a few nanoseconds
// for each body. So call it once in a system's tick, and again after moving or adding bodies.
func Lookup(w *ecs.World) *Index {
	x, blocks := ecs.Shared(w, func(w *ecs.World) *Index { return &Index{world: w} }), w.BodyBlocks()
	if x.reach = (gravity.Vec{}); len(x.cells.links) != len(blocks)*ecs.BlockSize {
		x.cells.reset(len(blocks) * ecs.BlockSize)
	}
	for n, bodies := range blocks {
		for i := range bodies {
			b := &bodies[i]
			if b.ID == 0 {
				x.cells.remove(n*ecs.BlockSize + i)
				continue
			}
			if x.cells.put(n*ecs.BlockSize+i, b.Position.Tile()); b.Shape != (gravity.Shape{}) {
				x.reach = spread(x.reach, b.Shape, gravity.Vec{})
			}
		}
	}
	return x
}

// In appends the bodies that touch a box of tiles, in the order of their IDs. For one tile, pass its Box.
func (x *Index) In(box fluidgrid.Box, found []*ecs.Body) []*ecs.Body {
	const far = 1 << 15 // past any position
	if box = box.Intersect(fluidgrid.Pos{}.Box().Grow(far)); box.Empty() {
		return found
	}
	first, blocks, around := len(found), x.world.BodyBlocks(), box
	if x.reach != (gravity.Vec{}) {
		reach := x.reach.Tile()
		around = box.Grow(max(reach.X, reach.Z) + 1).Intersect(fluidgrid.Pos{}.Box().Grow(far - 1))
	}
	x.cells.near(around.Min, around.Max, func(place int) {
		if b := &blocks[place/ecs.BlockSize][place%ecs.BlockSize]; b.ID != 0 && !b.Tiles(b.Position).Intersect(box).Empty() {
			found = append(found, b)
		}
	})
	slices.SortFunc(found[first:], func(a, b *ecs.Body) int { return cmp.Compare(a.ID, b.ID) })
	return found
}
