package fluidgrid

import (
	"cmp"
	"fmt"
)

// Fill tops up every tile of a box until it has mB of the fluid, or is full.
// It returns the total added, and books it as Filled.
func (g *Grid) Fill(box Box, fluid Fluid, mB int) (added int64, err error) {
	if err := cmp.Or(g.CheckBox(box), g.checkFluid(fluid), checkRange("amount a tile", mB, 0, Full)); err != nil {
		return 0, err
	}
	added = g.solver.Fill(box, fluid, int32(mB))
	g.books[fluid].record(Filled, added, 0)
	return added, nil
}

// Clear removes every fluid from a box; what was above falls into it. It
// returns the total removed, and books it as Cleared.
func (g *Grid) Clear(box Box) (removed int64, err error) {
	if err := g.CheckBox(box); err != nil {
		return 0, err
	}
	amounts := g.solver.Clear(box)
	return g.bookRemoved(amounts[:], Cleared), nil
}

// Pour adds fluid at a tile, as from a bucket. What does not fit there goes
// beside it, or to the surface if the tile is under fluid. It returns how much
// found room (none, in a wall or a flooded room), and books it as Poured.
func (g *Grid) Pour(p Pos, fluid Fluid, mB int) (added int, err error) {
	if err := g.checkMove(p, fluid, mB); err != nil {
		return 0, err
	}
	poured := g.solver.Pour(p, fluid, int64(mB))
	g.books[fluid].record(Poured, poured, 0)
	return int(poured), nil
}

// Push adds fluid as a pump or a spring does: through full tiles to the
// nearest room, sideways and down before up, and never above p's level. This
// works for fluids without pressure too. It returns how much found room.
func (g *Grid) Push(p Pos, fluid Fluid, mB int, cause Cause) (added int, err error) {
	if err := g.checkMove(p, fluid, mB); err != nil {
		return 0, err
	}
	if held := g.books[fluid].held; cause == Held && int64(mB) > held {
		return 0, fmt.Errorf("%w: cannot put back %d mB of %s when %d mB is held", ErrInvalid, mB, g.fluidNames[fluid], held)
	}
	pushed := g.solver.Push(p, fluid, int64(mB))
	g.books[fluid].record(cause, pushed, 0)
	return int(pushed), nil
}

// Take removes up to mB of a fluid from one tile, and returns how much there
// was. Fluid standing above the tile sinks into it at once.
func (g *Grid) Take(p Pos, fluid Fluid, mB int, cause Cause) (removed int, err error) {
	if err := g.checkMove(p, fluid, mB); err != nil {
		return 0, err
	}
	taken := g.solver.Take(p, fluid, int64(mB))
	g.books[fluid].record(cause, 0, taken)
	return int(taken), nil
}

// Transfer takes up to mB of the fluid that lies in one tile, and pushes it at
// another as Push does. Only what finds room is taken, and that is returned.
// It does not catch a falling stream.
func (g *Grid) Transfer(from, to Pos, fluid Fluid, mB int) (moved int, err error) {
	if err := cmp.Or(g.checkMove(from, fluid, mB), g.CheckPos(to)); err != nil {
		return 0, err
	}
	return int(g.solver.Transfer(from, to, fluid, int64(mB))), nil
}
