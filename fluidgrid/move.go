package fluidgrid

import (
	"cmp"
	"fmt"
)

// Fill tops up every tile of a box until it has mB of the fluid, or is full.
// It returns the total added, and books it as Filled.
func (g *Grid) Fill(box Box, fluid Fluid, mB int) (added int64, err error) {
	if err := cmp.Or(g.CheckBox(box), g.CheckFluid(fluid), checkRange("amount a tile", mB, 0, Full)); err != nil {
		return 0, err
	}
	if def := g.Fluid(fluid); def.Gas != "" {
		return 0, fmt.Errorf("%w: %s cannot lie in the grid: release it as a gas", ErrInvalid, def.Name)
	}
	g.solver.SeeBox(box)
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
	g.solver.SeeBox(box)
	amounts := g.solver.Clear(box)
	return g.bookRemoved(amounts[:], Cleared), nil
}

// Pour adds fluid at a tile, as from a bucket. What does not fit there goes
// beside it, or to the surface if the tile is under fluid. It returns how much
// found room (none, in a wall or a flooded room), and books it as Poured.
func (g *Grid) Pour(p Pos, fluid Fluid, mB int) (added int, err error) {
	return g.Spill(p, fluid, mB, Poured)
}

// Spill is Pour with a cause of the caller's, such as Held.
func (g *Grid) Spill(p Pos, fluid Fluid, mB int, cause Cause) (added int, err error) {
	return g.add(p, fluid, mB, cause, g.solver.Pour)
}

// Push adds fluid as a pump or a spring does: through full tiles to the
// nearest room, sideways and down before up, and never above p's level. This
// works for fluids without pressure too. A part-open gate on the way lets
// through 125 mB for each eighth. It returns how much found room.
func (g *Grid) Push(p Pos, fluid Fluid, mB int, cause Cause) (added int, err error) {
	return g.add(p, fluid, mB, cause, g.solver.Push)
}

func (g *Grid) add(p Pos, fluid Fluid, mB int, cause Cause, move func(Pos, Fluid, int64) int64) (int, error) {
	if err := g.checkMove(p, fluid, mB); err != nil {
		return 0, err
	}
	if err := g.checkHeld(fluid, mB, cause); err != nil {
		return 0, err
	}
	if gas := g.solver.Fluids[fluid].Gas; gas != "" {
		vented := g.vent(p, gas, mB)
		g.books[fluid].record(cause, int64(vented), 0)
		g.books[fluid].record(Vented, 0, int64(vented))
		return vented, nil
	}
	added := move(p, fluid, int64(mB))
	g.books[fluid].record(cause, added, 0)
	return int(added), nil
}

// Take removes up to mB of a fluid from one tile, and returns how much there
// was. Fluid standing above the tile sinks into it at once.
func (g *Grid) Take(p Pos, fluid Fluid, mB int, cause Cause) (removed int, err error) {
	return g.remove(p, fluid, mB, cause, g.solver.Take)
}

// Scoop removes exactly mB of a fluid, or none if less than that is connected
// with the tile, and returns which. It comes off the top, so the bed is the last to dry.
func (g *Grid) Scoop(p Pos, fluid Fluid, mB int, cause Cause) (removed int, err error) {
	return g.remove(p, fluid, mB, cause, g.solver.Scoop)
}

// Draw removes up to mB of a fluid from whatever pools reach into a box, and
// returns how much. It takes the top first, and can take the last mB of a pool of any size.
func (g *Grid) Draw(intake Box, fluid Fluid, mB int, cause Cause) (removed int, err error) {
	if err := cmp.Or(g.CheckBox(intake), g.checkMove(intake.Min, fluid, mB)); err != nil {
		return 0, err
	}
	g.solver.SeeBox(intake)
	drawn := g.solver.Draw(intake, fluid, int64(mB))
	g.books[fluid].record(cause, 0, drawn)
	return int(drawn), nil
}

func (g *Grid) remove(p Pos, fluid Fluid, mB int, cause Cause, move func(Pos, Fluid, int64) int64) (int, error) {
	if err := g.checkMove(p, fluid, mB); err != nil {
		return 0, err
	}
	g.solver.See(p)
	removed := move(p, fluid, int64(mB))
	g.books[fluid].record(cause, 0, removed)
	return int(removed), nil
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
