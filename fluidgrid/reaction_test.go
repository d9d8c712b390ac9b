package fluidgrid_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

var obsidian = Tile{Shape: Wall, Material: Obsidian}

func (w world) expectTile(p Pos, want Tile) {
	w.t.Helper()
	if got := w.Tile(p); got != want {
		w.t.Fatalf("tick %d: %v is %+v, want %+v", w.Tick(), p, got, want)
	}
}

func TestWaterOnMagmaMakesObsidianAndSteam(t *testing.T) {
	w := sideViewOf(t, Config{}, ".", ".", "~", "~", "&", "&")
	w.Step()
	w.expectTile(at(0, 0, 1), obsidian)
	equal(t, "steam", w.GasAmount(at(0, 0, 2), Steam), 1000)
	if reacted := maps.Collect(w.Reacted()); len(reacted) != 1 || reacted[at(0, 0, 1)] != 0 {
		t.Errorf("the reactions were %v", reacted)
	}
	w.settle(100)
	equal(t, "the magma under it", w.Amount(at(0, 0, 0), Magma), 1000)
	equal(t, "the water over it", w.Amount(at(0, 0, 2), Water), 1000)
	if causes := w.Ledger(Water).Causes; causes[1] != (LedgerLine{Cause: Reacted, Removed: 1000}) {
		t.Errorf("water's ledger is %+v", causes)
	}
}

func TestMagmaThatComesDownOnWaterSetsAtTheSurface(t *testing.T) {
	for preset := range Fortress + 1 {
		for way, rows := range map[string][]string{
			"falling": {"#&", "#.", "#."},
			"lying":   {"#.", "#&", "#&"},
			"flowing": {"&#", "&#", "&."},
		} {
			w := sideViewOf(t, Config{Preset: preset}, append(rows, "#~", "#~", "#~", "#~")...)
			w = w.reloaded()
			w.settle(2000)
			w.expectTile(at(1, 0, 4), obsidian)
			equal(t, way+": the water under it", w.depth(1, 0), 3000)
			equal(t, way+": the magma under it", int(w.Volume(box(1, 0, 0, 1, 0, 3), Magma)), 0)
		}
	}
}

func TestFluidsSideBySideReactInTheMagmasTiles(t *testing.T) {
	for name, left := range map[string]int{"in a chunk": 5, "across two": ChunkSide} {
		for _, roof := range []string{".", "#", "_"} { // the last puts the magma in another sheet
			water := strings.Repeat("~", left)
			w := sideViewOf(t, Config{}, strings.Repeat("#", left)+roof+"#", water+"&&", water+"&&")
			w.settle(2000)
			w.expectTile(at(left, 0, 0), obsidian)
			w.expectTile(at(left, 0, 1), obsidian)
			equal(t, name+": the magma that is left", int(w.Ledger(Magma).Grid), 2000)
		}
	}
}

func TestMagmaReactsWithWaterThatIsUnderPressure(t *testing.T) {
	w := sideViewOf(t, Config{}, "~####", "~~~#&")
	w.settle(100)
	w.set(at(3, 0, 0).Box(), open)
	w.fill(at(3, 0, 0).Box(), Magma)
	w.Step()
	w.expectTile(at(3, 0, 0), obsidian)
}

// https://github.com/Traben-0/flowing_fluids/issues/131
func TestAGamesOwnFluidsLayerOrReactByItsRules(t *testing.T) {
	const oil, metal = PipedSteam + 1, PipedSteam + 2
	fluids := append(DefaultFluids(), FluidDef{Name: "oil", Density: 900, Film: 60}, FluidDef{Name: "metal", Density: 7000, Film: 100, Viscosity: 3})
	casting := []Reaction{{A: Reagent{Fluid: Water, Least: 200, Most: 200}, B: Reagent{Fluid: metal, Least: Full, Most: Full}, Builds: Tile{Shape: Wall, Material: Iron}}}
	pourOn := func(fluid Fluid, mB int, reactions []Reaction) world {
		w := newWorld(t, Config{Size: at(1, 1, 2), Fluids: fluids, Reactions: reactions})
		w.fill(at(0, 0, 0).Box(), fluid)
		w.moved(w.Pour(at(0, 0, 1), Water, mB))
		w.settle(100)
		return w
	}
	w := pourOn(oil, Full, casting)
	equal(t, "oil on top", w.Amount(at(0, 0, 1), oil), Full)
	equal(t, "water under it", w.Amount(at(0, 0, 0), Water), Full)
	w = pourOn(metal, Full, nil)
	equal(t, "with no rule, metal", w.Amount(at(0, 0, 0), metal), Full)
	equal(t, "and water", w.Amount(at(0, 0, 1), Water), Full)
	w = pourOn(metal, Full, casting)
	w.expectTile(at(0, 0, 0), casting[0].Builds)
	equal(t, "with the rule, water", w.depth(0, 0), 800)
	w = pourOn(metal, 1, casting)
	w.expectTile(at(0, 0, 0), open)
	equal(t, "too little water", w.depth(0, 0), 1)
}

func TestAReactionCanMakeAFluid(t *testing.T) {
	const acid, brine = PipedSteam + 1, PipedSteam + 2
	w := sideViewOf(t, Config{
		Fluids:    append(DefaultFluids(), FluidDef{Name: "acid", Density: 1200, Film: 40}, FluidDef{Name: "brine", Density: 1300, Film: 40}),
		Reactions: []Reaction{{A: Reagent{Fluid: Water, Least: 1, Most: 50}, B: Reagent{Fluid: acid, Least: 1, Most: 50}, Makes: brine, MakesMB: 100}},
	}, ".", ".", ".")
	w.fill(at(0, 0, 0).Box(), acid)
	w.fillTo(at(0, 0, 1).Box(), Water, 500)
	w.settle(100)
	if got := [...]int64{w.Ledger(Water).Grid, w.Ledger(acid).Grid, w.Ledger(brine).Grid}; got != [...]int64{0, 500, 1000} {
		t.Errorf("water, acid and brine are %v", got)
	}
}

func TestABadTableOfReactionsOrGasesIsRefusedByName(t *testing.T) {
	with := func(change func(*Reaction)) Config {
		reactions := DefaultReactions()
		change(&reactions[0])
		return Config{Reactions: reactions}
	}
	for cause, config := range map[string]Config{
		"fluid B is 9":            with(func(r *Reaction) { r.B.Fluid = 9 }),
		"both water":              with(func(r *Reaction) { r.B.Fluid = Water }),
		"least of A is 0":         with(func(r *Reaction) { r.A.Least = 0 }),
		"material is 99":          with(func(r *Reaction) { r.Builds.Material = 99 }),
		"that it releases is 7":   with(func(r *Reaction) { r.Releases = 7 }),
		"half-life of fog is 0":   {Gases: []GasDef{{Name: "fog"}}},
		"preset is 5":             {Preset: 5},
		"gas table are called \"": {Gases: append(DefaultGases(), GasDef{Name: "Steam", HalfLife: 1})},
	} {
		config.Size = at(1, 1, 1)
		if _, err := New(config); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func (w world) gas(b Box) (sum int) {
	for puff := range w.Puffs(b) {
		sum += puff.MB
	}
	return sum
}

func TestGasRisesSpreadsUnderACeilingStopsAtADoorAndFades(t *testing.T) {
	w := sideView(t, "##########", "......D...", "......#...", "......#...")
	w.moved(w.Release(at(1, 0, 0), Miasma, 10_000))
	w.run(200)
	within(t, "along the ceiling", w.GasAmount(at(5, 0, 2), Miasma), 900, 1300)
	within(t, "in all, after half a half-life", w.gas(w.Bounds()), 6800, 7200)
	equal(t, "lower down", w.gas(box(0, 0, 0, 9, 0, 1)), 0)
	equal(t, "beyond the door", w.gas(box(6, 0, 0, 9, 0, 3)), 0)
	w.set(at(6, 0, 2).Box(), open)
	w.run(200)
	within(t, "beyond it, once it is open", w.GasAmount(at(9, 0, 2), Miasma), 200, 600)
	w.settle(5000)
}

func TestTheSkyTakesGasAndCursorsHearOfIt(t *testing.T) {
	w := sized(t, 4, 4, 4)
	w.moved(w.Release(at(1, 1, 0), Smoke, 500))
	snapshot, cursor := w.Snapshot(), w.NewCursor()
	for _, change := range []func(){func() {}, func() { w.settle(40) }, func() { w.ok(w.Restore(snapshot)) }} {
		change()
		chunks := 0
		for range cursor.Changed() {
			chunks++
		}
		equal(t, "changed chunks", chunks, 1)
	}
	w.moved(w.Release(at(1, 1, 0), Smoke, 1))
	twin := w.reloaded()
	w.ok(w.Restore(snapshot))
	if d := Diff(w.Grid, twin.Grid); d == nil || d.String() != "gas at (1, 1, 0): 500 mB of smoke, against 501 mB of smoke" {
		t.Errorf("the difference is %v", d)
	}
}
