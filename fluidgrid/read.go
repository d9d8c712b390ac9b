package fluidgrid

import (
	"iter"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// Amount returns the mB of one fluid in a tile. Outside the grid there is none.
func (g *Grid) Amount(p Pos, fluid Fluid) int {
	if !g.bounds.Contains(p) || int(fluid) >= len(g.books) {
		return 0
	}
	g.solver.See(p)
	return g.solver.Amount(p, fluid)
}

// Contents returns the fluid that a tile has most of, and the mB of all its
// fluids together. Outside the grid there is none.
func (g *Grid) Contents(p Pos) (fluid Fluid, mB int) {
	if !g.bounds.Contains(p) {
		return 0, 0
	}
	g.solver.See(p)
	return g.solver.Contents(p)
}

// Volume returns the mB of one fluid in the part of a box that is in the grid.
func (g *Grid) Volume(box Box, fluid Fluid) int64 {
	if box = box.Intersect(g.bounds); box.Empty() || int(fluid) >= len(g.books) {
		return 0
	}
	g.solver.SeeBox(box)
	return g.solver.Volume(box, fluid)
}

// Pool is the fluid that rests on the ground of one column. Heights are in mB above z = 0.
type Pool struct {
	Fluid          Fluid // at the surface
	Floor, Surface int
}

// Depth returns the pool's depth in mB.
func (p Pool) Depth() int { return p.Surface - p.Floor }

// Pool returns the pool that a tile is in, or that fluid would fall into from
// it. Falling streams are no part of it. If there is none, ok is false.
func (g *Grid) Pool(p Pos) (pool Pool, ok bool) {
	if !g.bounds.Contains(p) {
		return Pool{}, false
	}
	g.solver.See(p)
	pool.Fluid, pool.Floor, pool.Surface = g.solver.Pool(p)
	if pool.Depth() == 0 {
		return Pool{}, false
	}
	return pool, true
}

// Pools yields each pool that reaches into a box, with its lowest tile. The loop must not change the grid.
func (g *Grid) Pools(box Box) iter.Seq2[Pos, Pool] {
	return func(yield func(Pos, Pool) bool) { g.eachPool(box.Intersect(g.bounds), yield) }
}

func (g *Grid) eachPool(box Box, yield func(Pos, Pool) bool) {
	if !box.Empty() {
		g.solver.SeeBox(box)
		g.solver.Pools(box, func(p Pos) bool {
			pool, _ := g.Pool(p)
			return yield(p, pool)
		})
	}
}

// Drift is a pool as something in it feels it: its Floor and Surface in mB, and its speed East and South, where 100,000 is a tile a tick.
type Drift = solver.Drift

// Drift returns that of the pool that a tile is in or over, and the fluid at its surface. With no pool, it is zero.
func (g *Grid) Drift(p Pos) (Drift, Fluid) {
	return g.solver.DriftAt(p)
}

// Head returns the pressure on the bottom of a tile, as the mB of height to
// which its fluid would climb an open shaft from there. For a tile that holds
// nothing, such as a glass wall, it is the greatest that presses on any side.
func (g *Grid) Head(p Pos) int {
	if !g.bounds.Contains(p) {
		return 0
	}
	height := g.solver.Head(p)
	if g.Tile(p).Shape.Capacity() == 0 {
		for _, next := range [...]Pos{p.Toward(East), p.Toward(South), p.Toward(West), p.Toward(North), p.Above(), p.Below()} {
			if shape := g.Tile(next).Shape; g.bounds.Contains(next) && (next.Z <= p.Z || !shape.ClosedBelow()) && shape != Waterlogged {
				height = max(height, g.solver.Head(next))
			}
		}
	}
	return max(height-p.Z*Full, 0)
}

// Current returns the mB a tick that pass east and south through the pool that
// a tile is in or over; west and north are negative. Inside a passage that is
// flooded under pressure, it knows only of what pumps and sources push.
func (g *Grid) Current(p Pos) (east, south int) {
	if !g.bounds.Contains(p) {
		return 0, 0
	}
	return g.solver.Current(p)
}
