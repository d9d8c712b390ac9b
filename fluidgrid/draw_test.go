package fluidgrid_test

import (
	"errors"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func TestDrawEmptiesAPoolOfAnySizeFromOneCorner(t *testing.T) {
	skipIfShort(t)
	for _, preset := range []Preset{Natural, Fortress} {
		for _, side := range []int{1, 3, 40} {
			w := newWorld(t, Config{Size: at(side, side, 2), Preset: preset})
			w.fillTo(box(0, 0, 0, side-1, side-1, 0), Water, 203)
			drawn := 0
			for mB := 1; mB > 0; w.run(5) {
				mB = w.moved(w.Draw(at(0, 0, 0).Box(), Water, 200, Held))
				drawn += mB
			}
			if ledger := w.Ledger(Water); ledger.Grid != 0 || drawn != 203*side*side || ledger.Held != int64(drawn) {
				t.Errorf("preset %d, side %d: it drew %d mB, and the ledger is %+v", preset, side, drawn, ledger)
			}
		}
	}
}

func TestDrawTakesTheTopOfWhatItTouches(t *testing.T) {
	w := sideView(t,
		"~~~#~#~",
		"~~##~#~",
	)
	if got := w.moved(w.Draw(box(2, 0, 1, 4, 0, 1), Water, 2000, "drawn")); got != 2000 {
		t.Fatalf("it drew %d mB", got)
	}
	for x, want := range []int{500, 500, 500, 0, 500, 0, 1000} {
		if got := w.Amount(at(x, 0, 1), Water); got != want {
			t.Errorf("column %d has %d mB on top, want %d", x, got, want)
		}
	}
	if got := w.moved(w.Draw(at(6, 0, 1).Box(), Magma, 5, "drawn")); got != 0 {
		t.Errorf("it drew %d mB of a fluid that is not there", got)
	}
	if _, err := w.Draw(box(6, 0, 1, 7, 0, 1), Water, 5, "drawn"); !errors.Is(err, ErrOutside) {
		t.Errorf("an intake outside the world gives %v", err)
	}
}

func TestSteamThatIsLetOutIsVentedAsAGas(t *testing.T) {
	w := sideView(t, ".#")
	w.ok(w.BookHeld(PipedSteam, 900, "boiled"))
	inWall, inAir := w.moved(w.Spill(at(1, 0, 0), PipedSteam, 500, Held)), w.moved(w.Spill(at(0, 0, 0), PipedSteam, 500, Held))
	ledger := w.Ledger(PipedSteam)
	if inWall != 0 || inAir != 500 || w.GasAmount(at(0, 0, 0), Steam) != 500 || ledger.Grid != 0 || ledger.Held != 400 || ledger.Causes[1] != (LedgerLine{Cause: Vented, Removed: 500}) {
		t.Errorf("it let out %d and %d mB, and the ledger is %+v", inWall, inAir, ledger)
	}
	if _, err := w.Fill(at(0, 0, 0).Box(), PipedSteam, 1); !errors.Is(err, ErrInvalid) {
		t.Errorf("filling a tile with steam gives %v", err)
	}
	if _, err := New(Config{Size: w.Size(), Fluids: DefaultFluids(), Gases: []GasDef{}}); err == nil {
		t.Error("a fluid may become a gas that is not in the table")
	}
	if fluids := newWorld(t, Config{Size: w.Size(), Gases: []GasDef{}}).Fluids(); len(fluids) != 2 {
		t.Errorf("with no gases, the default fluids are %v", fluids)
	}
}
