package fluidgrid

import (
	"cmp"
	"iter"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/air"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

type (
	// Gas is an index into a grid's table of gases. A gas rises a level in 4
	// ticks, spreads under ceilings, and fades. It takes no room from fluid, and has no ledger.
	Gas = space.Gas
	// GasDef is an entry in that table: Name, and HalfLife (the ticks in which half of it fades).
	GasDef = space.GasDef
)

// The entries of DefaultGases.
const (
	Steam Gas = iota
	Miasma
	Smoke
)

// MaxGas is the most mB of one gas that a tile holds.
const MaxGas = air.MaxMB

// DefaultGases returns a new table of steam, miasma and smoke, for a game to change or extend.
func DefaultGases() []GasDef {
	return []GasDef{Steam: {Name: "steam", HalfLife: 40}, Miasma: {Name: "miasma", HalfLife: 400}, Smoke: {Name: "smoke", HalfLife: 100}}
}

// Gases returns a copy of the grid's table, indexed by Gas.
func (g *Grid) Gases() []GasDef { return slices.Clone(g.config.Gases) }

// GasNamed finds a gas by its name, in any letter case.
func (g *Grid) GasNamed(name string) (Gas, error) {
	return space.Lookup[Gas](name, "gas", g.gasNames)
}

// Release lets gas out in a tile. It returns how much: none, in a wall.
func (g *Grid) Release(p Pos, gas Gas, mB int) (released int, err error) {
	if err := cmp.Or(g.CheckPos(p), checkRange("gas", int(gas), 0, len(g.config.Gases)-1), checkRange("amount of gas", mB, 0, MaxGas)); err != nil {
		return 0, err
	}
	if mB == 0 || g.Tile(p).Shape.Capacity() == 0 {
		return 0, nil
	}
	g.air.Release(p, gas, int32(mB))
	g.solver.Announce(p)
	return mB, nil
}

// vent lets out a fluid that becomes a gas, and returns how much.
func (g *Grid) vent(p Pos, gasName string, mB int) int {
	gas, _ := space.Lookup[Gas](gasName, "", g.gasNames) // the table has been checked
	released, _ := g.Release(p, gas, min(mB, MaxGas))
	return released
}

// Puff is all of one gas in one tile.
type Puff struct {
	Tile Pos
	Gas  Gas
	MB   int
}

// Puffs yields the gas in a box, from the bottom up. The loop must not change the grid.
func (g *Grid) Puffs(box Box) iter.Seq[Puff] {
	return func(yield func(Puff) bool) {
		box := box.Intersect(g.bounds)
		if box.Empty() {
			return
		}
		g.solver.SeeBox(box)
		for p := range g.air.In(box) {
			if !yield(Puff{p.Tile(), p.Gas(), int(p.MB)}) {
				return
			}
		}
	}
}

// GasAmount returns the mB of one gas in a tile.
func (g *Grid) GasAmount(p Pos, gas Gas) int {
	for puff := range g.Puffs(p.Box()) {
		if puff.Gas == gas {
			return puff.MB
		}
	}
	return 0
}

// setAir replaces all the gas, and tells the cursors.
func (g *Grid) setAir(puffs []air.Puff) {
	if slices.Equal(puffs, g.air.Puffs()) {
		return
	}
	for _, list := range [...][]air.Puff{g.air.Puffs(), puffs} {
		for _, p := range list {
			g.solver.Announce(p.Tile())
		}
	}
	g.air.Set(puffs)
}
