package fluidgrid

import (
	"cmp"
	"fmt"
	"slices"
)

// Part is one kind of state.
type Part string

// The parts of a grid, in the order that Diff compares them.
const (
	ConfigPart   Part = "config"
	TickPart     Part = "tick"
	TerrainPart  Part = "terrain"
	FluidPart    Part = "fluid"
	MomentumPart Part = "momentum" // its Tile is the surface of a pool
	SleepPart    Part = "sleep"    // its Tile is the corner of a chunk
	PushPart     Part = "pushes"   // the recent ones, which make currents, and fluid just put into one that it reacts with
	RegimePart   Part = "regime"   // the weather, the budget, the focus and what is paused
	EditPart     Part = "edits"
	GasPart      Part = "gas"
	LedgerPart   Part = "ledger"
)

// Difference is where two grids part.
type Difference struct {
	Part Part
	Tile Pos    // for terrain, fluid, momentum, sleep and gas
	A, B string // what each has there, for a person to read
}

// String says it in one line, such as "fluid at (3, 0, 1): 500 mB of water, against 0 mB of water".
func (d *Difference) String() string {
	where := string(d.Part)
	if slices.Contains([]Part{TerrainPart, FluidPart, MomentumPart, SleepPart, GasPart}, d.Part) {
		where += " at " + d.Tile.String()
	}
	return fmt.Sprintf("%s: %s, against %s", where, d.A, d.B)
}

// Diff returns the first difference between two grids, or nil if they are in
// the same state. Neither may be in use by another goroutine.
func Diff(a, b *Grid) *Difference {
	if d := cmp.Or(diffConfigs(a.config, b.config), diffValues(TickPart, "", a.Tick(), b.Tick())); d != nil {
		return d
	}
	if p, found := a.solver.DifferentTerrain(b.solver); found {
		return &Difference{TerrainPart, p, a.describeTile(p), b.describeTile(p)}
	}
	if chunks := a.solver.DifferentChunks(b.solver); len(chunks) > 0 {
		return diffFluid(a, b, chunks)
	}
	if d := cmp.Or(
		diffTables(PushPart, "push", a.solver.Surges(), b.solver.Surges()),
		diffTables(PushPart, "plunge", a.solver.Plunges(), b.solver.Plunges()),
		diffValues(RegimePart, "", fmt.Sprintf("%+v", a.solver.Regime()), fmt.Sprintf("%+v", b.solver.Regime())),
		diffTables(EditPart, "edit", a.edits, b.edits),
		diffGas(a, b), diffGas(b, a).swapped(),
	); d != nil {
		return d
	}
	for i, name := range a.fluidNames {
		ours, theirs := a.books[i], b.books[i]
		if d := cmp.Or(diffValues(LedgerPart, name+" held ", ours.held, theirs.held), diffTables(LedgerPart, name+" line", ours.lines, theirs.lines)); d != nil {
			return d
		}
	}
	return nil
}

func diffFluid(a, b *Grid, chunks []int) *Difference {
	if p, fluid, found := a.solver.DifferentAmount(b.solver, chunks); found {
		describe := func(g *Grid) string { return fmt.Sprintf("%d mB of %s", g.Amount(p, fluid), g.fluidNames[fluid]) }
		return &Difference{FluidPart, p, describe(a), describe(b)}
	}
	if p, ours, theirs, found := a.solver.DifferentMotion(b.solver, chunks); found {
		return &Difference{MomentumPart, p, ours, theirs}
	}
	p, ours := a.solver.DescribeSleep(chunks[0])
	_, theirs := b.solver.DescribeSleep(chunks[0])
	return &Difference{SleepPart, p, ours, theirs}
}

// diffGas finds a puff of one grid that the other has otherwise.
func diffGas(a, b *Grid) *Difference {
	for p := range a.Puffs(a.bounds) {
		if theirs := b.GasAmount(p.Tile, p.Gas); theirs != p.MB {
			describe := func(mB int) string { return fmt.Sprintf("%d mB of %s", mB, a.config.Gases[p.Gas].Name) }
			return &Difference{GasPart, p.Tile, describe(p.MB), describe(theirs)}
		}
	}
	return nil
}

func (d *Difference) swapped() *Difference {
	if d != nil {
		d.A, d.B = d.B, d.A
	}
	return d
}

func (g *Grid) describeTile(p Pos) string {
	tile := g.Tile(p)
	return fmt.Sprint(g.materialNames[tile.Material], " ", tile.Shape)
}

func diffConfigs(a, b *Config) *Difference {
	return cmp.Or(
		diffValues(ConfigPart, "size ", a.Size, b.Size),
		diffValues(ConfigPart, "edges ", a.Edges, b.Edges),
		diffValues(ConfigPart, "seed ", a.Seed, b.Seed),
		diffTables(ConfigPart, "fluid", a.Fluids, b.Fluids),
		diffTables(ConfigPart, "material", a.Materials, b.Materials),
		diffTables(ConfigPart, "gas", a.Gases, b.Gases),
		diffTables(ConfigPart, "reaction", a.Reactions, b.Reactions),
	)
}

func diffValues[T comparable](part Part, label string, a, b T) *Difference {
	if a == b {
		return nil
	}
	return &Difference{Part: part, A: fmt.Sprintf("%s%+v", label, a), B: fmt.Sprintf("%s%+v", label, b)}
}

func diffTables[T comparable](part Part, entry string, a, b []T) *Difference {
	for i := range max(len(a), len(b)) {
		if i < min(len(a), len(b)) && a[i] == b[i] {
			continue
		}
		describe := func(table []T) string {
			if i >= len(table) {
				return fmt.Sprintf("no %s %d", entry, i)
			}
			return fmt.Sprintf("%s %d %+v", entry, i, table[i])
		}
		return &Difference{Part: part, A: describe(a), B: describe(b)}
	}
	return nil
}
