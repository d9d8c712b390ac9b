package fluidgrid

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// Cause is why fluid entered or left the grid. A game may use its own words.
type Cause string

// The causes that the grid books itself, and one that it treats specially.
const (
	Filled     Cause = "filled"  // by Fill
	Poured     Cause = "poured"  // by Pour
	Cleared    Cause = "cleared" // by Clear
	Crushed    Cause = "crushed" // by Build in Force or Overwrite mode, or by what a Reaction builds
	Drained    Cause = "drained" // over a drain edge
	Reacted    Cause = "reacted" // by a Reaction
	Sea        Cause = "sea"     // both ways, over a sea edge
	Rained     Cause = "rained"
	Evaporated Cause = "evaporated"
	Vented     Cause = "vented" // as a gas, by being let out

	// Held, given to Take, Scoop or Draw, moves fluid into an entity's keeping, and given
	// to Push or Spill moves it back. That is neither a removal nor an addition.
	Held Cause = "held"
)

// Ledger accounts for one fluid, in mB. Grid + Held always equals Added − Removed.
type Ledger struct {
	Grid           int64 // counted from the tiles
	Held           int64
	Added, Removed int64
	Causes         []LedgerLine // in alphabetical order
}

// LedgerLine is all that one cause has added and removed.
type LedgerLine struct {
	Cause          Cause
	Added, Removed int64
}

// Ledger returns a fluid's account. It counts the fluid in the grid, so its cost grows with the wet area.
func (g *Grid) Ledger(fluid Fluid) Ledger {
	if g.CheckFluid(fluid) != nil {
		return Ledger{}
	}
	book := g.books[fluid]
	ledger := Ledger{Grid: g.Volume(g.bounds, fluid), Held: book.held, Causes: slices.Clone(book.lines)}
	for _, line := range book.lines {
		ledger.Added += line.Added
		ledger.Removed += line.Removed
	}
	return ledger
}

// BookHeld books fluid that an entity has come by outside the grid or, if mB is negative, has used up.
func (g *Grid) BookHeld(fluid Fluid, mB int, cause Cause) error {
	if cause == Held {
		return fmt.Errorf("%w: held fluid must come or go for some other cause than %q", ErrInvalid, Held)
	}
	if err := cmp.Or(g.CheckFluid(fluid), checkRange("amount", mB, -math.MaxInt32, math.MaxInt32)); err != nil {
		return err
	}
	if err := g.checkHeld(fluid, max(-mB, 0), Held); err != nil {
		return err
	}
	g.books[fluid].record(cause, int64(max(mB, 0)), int64(max(-mB, 0)))
	g.books[fluid].held += int64(mB)
	return nil
}

// checkHeld refuses to take more out of the entities' keeping than they have.
func (g *Grid) checkHeld(fluid Fluid, mB int, cause Cause) error {
	if held := g.books[fluid].held; cause == Held && mB > 0 && int64(mB) > held {
		g.solver.SeeTime()
		return fmt.Errorf("%w: cannot give up %d mB of %s when %d mB is held", ErrInvalid, mB, g.fluidNames[fluid], held)
	}
	return nil
}

// RestartLedger forgets every cause, and books the fluid that there is as
// Filled. Call it after painting a map, so that overpainting is not a loss.
func (g *Grid) RestartLedger() {
	for i := range g.books {
		var net int64
		for _, line := range g.books[i].lines {
			net += line.Added - line.Removed
		}
		g.books[i].lines = nil
		g.books[i].record(Filled, net, 0)
	}
}

// book is the part of a fluid's ledger that cannot be counted from the tiles.
type book struct {
	held  int64
	lines []LedgerLine
}

func (b *book) record(cause Cause, added, removed int64) {
	if cause == Held || added == 0 && removed == 0 {
		b.held += removed - added
		return
	}
	i, found := slices.BinarySearchFunc(b.lines, cause, func(line LedgerLine, cause Cause) int {
		return strings.Compare(string(line.Cause), string(cause))
	})
	if !found {
		b.lines = slices.Insert(b.lines, i, LedgerLine{Cause: cause})
	}
	b.lines[i].Added += added
	b.lines[i].Removed += removed
}

func (g *Grid) bookTally(t *solver.Tally) {
	g.bookRemoved(t.Drained[:len(g.books)], Drained)
	g.bookRemoved(t.ToSea[:len(g.books)], Sea)
	g.books[Water].record(Sea, t.FromSea, 0)
	g.books[Water].record(Rained, t.Rained, 0)
	g.books[Water].record(Evaporated, 0, t.Evaporated)
}

// bookRemoved books amounts that are indexed by Fluid, and returns their sum.
func (g *Grid) bookRemoved(amounts []int64, cause Cause) (sum int64) {
	for fluid, amount := range amounts {
		if amount != 0 {
			g.books[fluid].record(cause, 0, amount)
			sum += amount
		}
	}
	return sum
}

func (b *book) appendState(buffer []byte) []byte {
	buffer = binary.AppendVarint(binary.AppendVarint(buffer, b.held), int64(len(b.lines)))
	for _, line := range b.lines {
		buffer = append(binary.AppendVarint(buffer, int64(len(line.Cause))), line.Cause...)
		buffer = binary.AppendVarint(binary.AppendVarint(buffer, line.Added), line.Removed)
	}
	return buffer
}
