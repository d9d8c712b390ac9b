package fluidgrid

import (
	"fmt"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// The limits of SetBudget and SetFocus.
const (
	LeastBudget = solver.LeastBudget
	MostBudget  = solver.MostBudget
	MostFocuses = solver.MostFocuses
)

// SetBudget limits the moving chunks that a step takes, or lifts the limit if it is 0. The others wait their turn,
// so the water there runs slowly. It counts work and not time, so results repeat. It is part of the state.
func (g *Grid) SetBudget(chunks int) error {
	err := CheckBudget(chunks)
	if err == nil {
		g.solver.SetBudget(chunks)
	}
	return err
}

// CheckBudget returns the error that SetBudget would.
func CheckBudget(chunks int) error {
	if chunks != 0 && (chunks < LeastBudget || chunks > MostBudget) {
		return fmt.Errorf("%w: budget is %d, and must be from %d to %d chunks, or 0 for none", ErrInvalid, chunks, LeastBudget, MostBudget)
	}
	return nil
}

// SetFocus says where the players are. Up to two thirds of a budget goes to the moving chunks that are nearest one.
func (g *Grid) SetFocus(places ...Pos) error {
	if err := checkRange("number of focuses", len(places), 0, MostFocuses); err != nil {
		return err
	}
	for _, p := range places {
		if err := g.CheckPos(p); err != nil {
			return err
		}
	}
	g.solver.SetFocus(places)
	return nil
}

// SetPaused pauses or resumes every chunk that a box touches. A paused one keeps its fluid as it is, less
// its momentum: nothing flows, is pushed or is taken, and it has no weather. Edits, Fill, Pour and Spill still work.
func (g *Grid) SetPaused(box Box, paused bool) error {
	err := g.CheckBox(box)
	if err == nil {
		g.solver.SetPaused(box, paused)
	}
	return err
}

// Paused reports whether a tile's chunk is.
func (g *Grid) Paused(p Pos) bool {
	if p.Z = 0; !g.bounds.Contains(p) {
		return false
	}
	g.solver.See(p)
	return g.solver.Paused(p.X, p.Y)
}

type (
	// Stats is the grid's Chunks, those that are Awake and Paused now, those that the last
	// step Stepped and Held back for the budget, and its Times by Stage. It is no part of the state.
	Stats = solver.Stats
	// Stage is an index into those times. It has the method String.
	Stage = solver.Stage
)

// Stats returns them.
func (g *Grid) Stats() Stats { return g.solver.Stats() }
