package fluidgrid

// Amount returns the mB of one fluid in a tile. Outside the grid there is none.
func (g *Grid) Amount(p Pos, fluid Fluid) int {
	if !g.bounds.Contains(p) || int(fluid) >= len(g.books) {
		return 0
	}
	return g.solver.Amount(p, fluid)
}

// Contents returns the fluid that a tile has most of, and the mB of all its
// fluids together. Outside the grid there is none.
func (g *Grid) Contents(p Pos) (fluid Fluid, mB int) {
	if !g.bounds.Contains(p) {
		return 0, 0
	}
	return g.solver.Contents(p)
}

// Volume returns the mB of one fluid in the part of a box that is in the grid.
func (g *Grid) Volume(box Box, fluid Fluid) int64 {
	if box = box.Intersect(g.bounds); box.Empty() || int(fluid) >= len(g.books) {
		return 0
	}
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
	pool.Fluid, pool.Floor, pool.Surface = g.solver.Pool(p)
	if pool.Depth() == 0 {
		return Pool{}, false
	}
	return pool, true
}
