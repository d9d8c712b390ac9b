package fluidgrid

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

type (
	// Reaction is what happens where two fluids, A and B, lie touching. It uses
	// up some of each. Then B's tile becomes Builds, unless that is the zero
	// Tile; and MakesMB of the fluid Makes appear, and ReleasesMB of the gas
	// Releases, or less of both in proportion if less than A.Most was used.
	Reaction = space.Reaction
	// Reagent is a Fluid in a Reaction: the Least mB that there must be, and the Most that is used, each from 1 to 1,000.
	Reagent = space.Reagent
)

// MaxMade is the most mB of fluid that a reaction makes at once.
const MaxMade = 10 * Full

const maxReactions = 256

// DefaultReactions returns a new table, for a game to change or extend. In it,
// where water meets magma, the magma's tile becomes an obsidian wall and the water steam.
func DefaultReactions() []Reaction {
	return Config{}.withDefaults().Reactions
}

// defaultReactions goes by name, since a game's own tables may be in another order, or lack some.
func (c Config) defaultReactions() []Reaction {
	water, noWater := space.Lookup[Fluid]("water", "", c.fluidNames())
	magma, noMagma := space.Lookup[Fluid]("magma", "", c.fluidNames())
	if noWater != nil || noMagma != nil {
		return nil
	}
	obsidian, _ := space.Lookup[Material]("obsidian", "", c.materialNames()) // or else the first material
	r := Reaction{
		A: Reagent{Fluid: water, Least: 1, Most: Full}, B: Reagent{Fluid: magma, Least: 1, Most: Full},
		Builds: Tile{Shape: Wall, Material: obsidian},
	}
	if steam, noSteam := space.Lookup[Gas]("steam", "", c.gasNames()); noSteam == nil {
		r.Releases, r.ReleasesMB = steam, Full
	}
	return []Reaction{r}
}

// Reactions returns a copy of the grid's table. Where two could happen, the earlier goes first.
func (g *Grid) Reactions() []Reaction { return slices.Clone(g.config.Reactions) }

// Reacted yields the tile of each reaction in the last step, and its index in
// the table. It is for sound and sparks: it is empty after a load, a fork or a restore.
func (g *Grid) Reacted() iter.Seq2[Pos, int] {
	return func(yield func(Pos, int) bool) {
		for i := range g.reacted {
			if !yield(g.reacted[i].Tile, g.reacted[i].Reaction) {
				return
			}
		}
	}
}

func (g *Grid) bookReaction(r *solver.Reacted) {
	rule := &g.config.Reactions[r.Reaction]
	g.books[rule.A.Fluid].record(Reacted, 0, r.UsedA)
	g.books[rule.B.Fluid].record(Reacted, 0, r.UsedB)
	g.books[rule.Makes].record(Reacted, r.Made, 0)
	g.bookRemoved(r.Crushed[:], Crushed)
	if mB := int64(rule.ReleasesMB) * r.UsedA / int64(rule.A.Most); mB > 0 {
		_, _ = g.Release(r.Vent, rule.Releases, int(mB)) // the table has been checked
	}
}

func (c Config) checkReaction(i int) error {
	r, lastFluid := c.Reactions[i], len(c.Fluids)-1
	err := cmp.Or(
		checkReagent("A", r.A, lastFluid),
		checkReagent("B", r.B, lastFluid),
		c.checkTile(r.Builds),
		checkRange("the fluid that it makes", int(r.Makes), 0, lastFluid),
		checkRange("the mB that it makes", r.MakesMB, 0, MaxMade),
		checkRange("the mB that it releases", r.ReleasesMB, 0, MaxGas),
	)
	if err == nil && r.ReleasesMB > 0 {
		err = checkRange("the gas that it releases", int(r.Releases), 0, len(c.Gases)-1)
	}
	if err == nil && r.MakesMB > 0 && c.Fluids[r.Makes].Gas != "" {
		err = fmt.Errorf("%w: it makes %s, which cannot lie in the grid: release the gas instead", ErrInvalid, c.Fluids[r.Makes].Name)
	}
	if err == nil && r.A.Fluid == r.B.Fluid {
		err = fmt.Errorf("%w: A and B are both %s", ErrInvalid, c.Fluids[r.A.Fluid].Name)
	}
	if err != nil {
		return fmt.Errorf("reaction %d: %w", i, err)
	}
	return nil
}

func checkReagent(name string, r Reagent, lastFluid int) error {
	return cmp.Or(
		checkRange("fluid "+name, int(r.Fluid), 0, lastFluid),
		checkRange("the least of "+name, r.Least, 1, Full),
		checkRange("the most of "+name, r.Most, 1, Full),
	)
}
