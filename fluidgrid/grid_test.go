package fluidgrid_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func TestABadConfigIsRefusedByName(t *testing.T) {
	size := at(4, 4, 4)
	for cause, config := range map[string]Config{
		"size x is 0":        {},
		"size z is -1":       {Size: at(4, 4, -1)},
		"size y is 100000":   {Size: at(4, 100000, 4)},
		"over the limit":     {Size: at(MaxSide, MaxSide, 1)},
		"workers is -2":      {Size: size, Workers: -2},
		"west edge":          {Size: size, Edges: Edges{West: 9}},
		"number of fluids":   {Size: size, Fluids: []FluidDef{}},
		"density is 0":       {Size: size, Fluids: []FluidDef{{Name: "tar", Film: 50}}},
		`called "Water"`:     {Size: size, Fluids: append(DefaultFluids(), FluidDef{Name: "Water", Density: 1, Film: 50})},
		"material 0 needs a": {Size: size, Materials: []MaterialDef{{Density: 1}}},
	} {
		if _, err := New(config); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestABadCallIsRefusedByNameAndChangesNothing(t *testing.T) {
	w := sideView(t, "....", "~~..")
	before, inside, far := w.Hash(), at(0, 0, 0), at(math.MaxInt32, 0, -1)
	for _, c := range []struct {
		err, kind error
		cause     string
	}{
		{w.SetTile(at(4, 0, 0), wall), ErrOutside, "(4, 0, 0)"},
		{w.SetBox(box(0, 0, 0, 9, 0, 0), wall), ErrOutside, "(9, 0, 0)"},
		{w.SetBox(box(2, 0, 0, 1, 0, 0), wall), ErrInvalid, "lower corner first"},
		{w.SetTile(inside, Tile{Shape: 99}), ErrInvalid, "shape is 99"},
		{w.SetTile(inside, Tile{Material: 99}), ErrInvalid, "material is 99"},
		{second(w.Build(inside.Box(), wall, 7)), ErrInvalid, "build mode"},
		{second(w.Fill(w.Bounds(), Water, 1001)), ErrInvalid, "1001"},
		{second(w.Fill(w.Bounds(), 5, 1)), ErrInvalid, "fluid is 5"},
		{second(w.Clear(far.Box())), ErrOutside, "2147483647"},
		{second(w.Pour(inside, Water, -1)), ErrInvalid, "negative"},
		{second(w.Push(far, Water, 1, "x")), ErrOutside, "2147483647"},
		{second(w.Push(inside, Water, 1, Held)), ErrInvalid, "0 mB is held"},
		{second(w.Take(inside, Water, -5, "x")), ErrInvalid, "-5"},
		{second(w.Transfer(inside, far, Water, 1)), ErrOutside, "2147483647"},
	} {
		if !errors.Is(c.err, c.kind) || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("got %v, want %v with %q", c.err, c.kind, c.cause)
		}
	}
	if w.Hash() != before {
		t.Error("the grid changed")
	}
	if _, err := w.FluidNamed("wotter"); err == nil || !strings.Contains(err.Error(), `"wotter": use one of water, magma`) {
		t.Errorf("got %v for an unknown name", err)
	}
}

func TestReadingOutsideTheGridFindsWallsAndSky(t *testing.T) {
	w := sideView(t, "~")
	for p, want := range map[Pos]Shape{at(-1, 0, 0): Wall, at(0, 0, -1): Wall, at(0, 1, 5): Wall, at(0, 0, 5): Open} {
		_, mB := w.Contents(p)
		if _, pooled := w.Pool(p); w.Tile(p).Shape != want || w.Amount(p, Water) != 0 || mB != 0 || pooled {
			t.Errorf("%v is a %v with %d mB", p, w.Tile(p).Shape, mB)
		}
	}
}

func TestAnEnormousPourFillsTheWorldAndNoMore(t *testing.T) {
	w := sized(t, 5, 5, 5)
	equal(t, "poured", w.moved(w.Pour(at(2, 2, 2), Water, math.MaxInt)), 125_000)
	equal(t, "taken", w.moved(w.Take(at(2, 2, 2), Water, math.MaxInt, "x")), 1000)
}

func TestFractionsAreZeroOnlyWhenDryAndWholeOnlyWhenFull(t *testing.T) {
	for mB, want := range map[int][2]int{0: {0, 0}, 1: {1, 1}, 286: {2, 2}, 500: {4, 4}, 999: {6, 7}, 1000: {7, 8}} {
		if got := [2]int{Sevenths(mB), Eighths(mB)}; got != want {
			t.Errorf("%d mB is %v, want %v", mB, got, want)
		}
	}
}

func TestTheHashSeesTheStateAndNotHowItCameAbout(t *testing.T) {
	inOne, byTile := sized(t, 40, 35, 3), sized(t, 40, 35, 3)
	inOne.set(box(0, 0, 0, 39, 34, 0), wall)
	for x, y := range byTile.Bounds().Columns() {
		byTile.set(at(x, y, 0).Box(), wall)
	}
	byTile.fillTo(byTile.Bounds(), Water, 0) // lays the grid out, and adds nothing
	if inOne.Hash() != byTile.Hash() {
		t.Error("equal grids have different hashes")
	}

	seen := []uint64{inOne.Hash()}
	for _, change := range []func(){
		func() { inOne.set(at(39, 34, 0).Box(), Tile{Shape: Wall, Material: Iron}) },
		func() { inOne.moved(inOne.Pour(at(1, 1, 1), Water, 1)) },
		func() { inOne.moved(inOne.Take(at(1, 1, 1), Water, 1, Held)) },
		inOne.Step,
	} {
		if change(); slices.Contains(seen, inOne.Hash()) {
			t.Errorf("change %d left the hash as it had been", len(seen))
		}
		seen = append(seen, inOne.Hash())
	}
}

func TestEachCursorSeesEachChangeOnce(t *testing.T) {
	w := sized(t, 3*ChunkSide+5, ChunkSide, 4)
	eager, lazy, closed := w.NewCursor(), w.NewCursor(), w.NewCursor()
	count := func(c *Cursor) int { return len(slices.Collect(c.Changed())) }
	equal(t, "chunks new to a cursor", count(eager), 4)
	equal(t, "chunks new to another", count(lazy), 4)
	closed.Close()

	w.set(at(3*ChunkSide, 0, 0).Box(), wall)
	if got := slices.Collect(eager.Changed()); len(got) != 1 || got[0] != box(3*ChunkSide, 0, 0, 3*ChunkSide+4, ChunkSide-1, 3) {
		t.Errorf("after an edit, got %v", got)
	}
	w.moved(w.Pour(at(10, 10, 2), Water, 1000))
	w.settle(500)
	equal(t, "after a pour", count(eager), 1)
	w.run(10)
	equal(t, "while asleep", count(eager), 0)

	for range lazy.Changed() {
		break
	}
	equal(t, "left after stopping early", count(lazy), 1)
	equal(t, "after closing", count(closed), 0)
}

func TestACursorMissesNoChangedTile(t *testing.T) {
	w := floodedHills(t, 70, Config{})
	cursor, mirror := w.NewCursor(), map[Pos]int{}
	for range 12 {
		w.run(17)
		for chunk := range cursor.Changed() {
			for x, y := range chunk.Columns() {
				mirror[at(x, y, 0)] = w.depth(x, y)
			}
		}
		for x, y := range w.Bounds().Columns() {
			equal(t, "the mirror's depth", mirror[at(x, y, 0)], w.depth(x, y))
		}
	}
}

func TestASeaSleepsFlatAfterEveryBucket(t *testing.T) {
	const side = 4*ChunkSide + 7
	for _, depth := range []int{1, 4, 16} {
		w := sized(t, side, side, 20)
		w.fill(box(0, 0, 0, side-1, side-1, depth-1), Water)
		for _, mB := range []int{1000, 7, 30_000, 1000} {
			w.moved(w.Pour(at(40, 50, depth), Water, mB))
			w.settle(1000)
			mean := w.water(w.Bounds()) / (side * side)
			for x, y := range w.Bounds().Columns() {
				within(t, "depth", w.depth(x, y), mean, mean+1)
			}
		}
	}
}

func TestABucketInASeaChangesOnlyItsNeighbourhood(t *testing.T) {
	w := stillSea(t, 10*ChunkSide)
	cursor := w.NewCursor()
	equal(t, "chunks", len(slices.Collect(cursor.Changed())), 100)
	w.moved(w.Pour(at(150, 150, 16), Water, 1000))
	w.settle(1000)
	within(t, "chunks changed", len(slices.Collect(cursor.Changed())), 1, 12)
}
