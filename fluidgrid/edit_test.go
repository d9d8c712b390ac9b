package fluidgrid_test

import (
	"errors"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func TestEveryKindOfEditWakesASleepingPool(t *testing.T) {
	edits := map[string]func(world, Pos){
		"tile":  func(w world, hole Pos) { w.ok(w.SetTile(hole, open)) },
		"box":   func(w world, hole Pos) { w.set(Box{Min: hole.Add(at(-1, -1, 0)), Max: hole}, open) },
		"grate": func(w world, hole Pos) { w.set(hole.Box(), Tile{Shape: FloorGrate}) },
		"overwrite": func(w world, hole Pos) {
			_, err := w.Build(hole.Box(), open, Overwrite)
			w.ok(err)
		},
	}
	for name, edit := range edits {
		for _, hole := range []Pos{at(10, 10, 4), at(ChunkSide-1, ChunkSide-1, 4), at(ChunkSide, ChunkSide, 4)} {
			w := sized(t, 2*ChunkSide, 2*ChunkSide, 6)
			w.set(box(0, 0, 4, 2*ChunkSide-1, 2*ChunkSide-1, 5), wall)
			pool := Box{Min: hole.Add(at(-1, -1, 1)), Max: hole.Add(at(1, 1, 1))}
			w.set(pool, open)
			w.fill(pool, Water)
			w.settle(100)

			edit(w, hole)
			w.Step()
			if w.water(pool) == 9000 {
				t.Errorf("%s at %v: nothing has left the pool a tick later", name, hole)
			}
		}
	}
}

func TestBuildingInFluidPushesItAsideEvenly(t *testing.T) {
	for _, c := range []struct {
		tile         Tile
		middle, side int
	}{{wall, 0, 900}, {ramp, 600, 610}} {
		w := sized(t, 3, 1, 2)
		w.fillTo(box(0, 0, 0, 2, 0, 0), Water, 600)
		w.set(at(1, 0, 0).Box(), c.tile)
		equal(t, "water", w.water(w.Bounds()), 1800)
		within(t, "the middle", w.depth(1, 0), 0, c.middle)
		within(t, "the west", w.depth(0, 0), c.side, 900)
		within(t, "west less east", w.depth(0, 0)-w.depth(2, 0), -1, 1)
	}
}

func TestALargeBlockRaisesTheWholePond(t *testing.T) {
	w := sized(t, 20, 20, 8)
	w.fill(box(0, 0, 0, 19, 19, 3), Water)
	w.set(box(5, 5, 0, 14, 14, 3), wall)
	w.settle(5000)
	equal(t, "the depth beside it", w.depth(0, 0), 5000)
}

func TestDisplacedFluidStaysInItsOwnRoom(t *testing.T) {
	w := sideView(t, "..#..", "~~#..")
	w.set(box(1, 0, 0, 3, 0, 0), wall)
	equal(t, "the dry room", w.water(box(3, 0, 0, 4, 0, 1)), 0)
	equal(t, "the wet one", w.water(box(0, 0, 0, 1, 0, 1)), 2000)
}

func TestBuildingInASealedRoomIsRefusedUnlessForced(t *testing.T) {
	w := sideView(t, "###", "~~~")
	w.settle(100)
	before, middle := w.Hash(), at(1, 0, 0)
	if err := w.SetTile(middle, wall); !errors.Is(err, ErrNoRoom) || w.Hash() != before || !w.Asleep() {
		t.Fatalf("got %v; asleep is %v and the hash went from %x to %x", err, w.Asleep(), before, w.Hash())
	}

	lost, err := w.Build(middle.Box(), wall, Force)
	w.ok(err)
	equal(t, "lost", int(lost), 1000)
	if line := w.Ledger(Water).Causes[0]; line != (LedgerLine{Cause: Crushed, Removed: 1000}) {
		t.Errorf("the ledger begins with %+v", line)
	}
	w.checkLedger()
}

func TestPushGoesSidewaysAndDownBeforeUpAndNeverAboveItsLevel(t *testing.T) {
	w := sideView(t, ".#.#.", "&#.#.", "&#.#.", "&&&&.")
	push := func(mB int) int { return w.moved(w.Push(at(0, 0, 2), Magma, mB, "pump")) }
	equal(t, "pushed", push(1000), 1000)
	equal(t, "at the far end", w.Amount(at(4, 0, 0), Magma), 1000)
	equal(t, "up the nearer shaft", w.Amount(at(2, 0, 1), Magma), 0)

	equal(t, "pushed until full", push(9000), 4000)
	equal(t, "pushed when stalled", push(1), 0)
	equal(t, "above the output", int(w.Volume(box(0, 0, 3, 4, 0, 3), Magma)), 0)

	w.set(at(3, 0, 2).Box(), open)
	equal(t, "pushed into a newly dug tile", push(9000), 1000)
}

func TestAStalledPushLetsTheGridSleep(t *testing.T) {
	w := sideView(t, "....", "~~~~")
	w.settle(100)
	equal(t, "pushed", w.moved(w.Push(at(0, 0, 0), Water, 500, "spring")), 0)
	if !w.Asleep() {
		t.Error("it woke the grid")
	}
}

func TestPouringUnderWaterAddsAtTheSurface(t *testing.T) {
	w := sideView(t, "...", "~~~", "~~~")
	equal(t, "poured", w.moved(w.Pour(at(1, 0, 0), Water, 1000)), 1000)
	equal(t, "on top", w.Amount(at(1, 0, 2), Water), 1000)
	equal(t, "poured into too little room", w.moved(w.Pour(at(1, 0, 0), Water, 5000)), 2000)
}

func TestTransferTakesOnlyWhatFindsRoom(t *testing.T) {
	w := sideView(t, "~#^")
	equal(t, "moved", w.moved(w.Transfer(at(0, 0, 0), at(2, 0, 0), Water, 1000)), 500)
	equal(t, "left", w.depth(0, 0), 500)
}

func TestHeldFluidStaysOnTheBooks(t *testing.T) {
	w := sideView(t, "~")
	equal(t, "taken", w.moved(w.Take(at(0, 0, 0), Water, 300, Held)), 300)
	equal(t, "put back", w.moved(w.Push(at(0, 0, 0), Water, 100, Held)), 100)
	if l := w.Ledger(Water); l.Grid != 800 || l.Held != 200 || l.Added != 1000 || l.Removed != 0 {
		t.Errorf("the ledger is %+v", l)
	}
}

func TestClearLeavesWhatWasAboveToFall(t *testing.T) {
	w := sideView(t, "~", "~", "~")
	removed, err := w.Clear(box(0, 0, 0, 0, 0, 1))
	w.ok(err)
	equal(t, "removed", int(removed), 2000)
	equal(t, "still on top", w.Amount(at(0, 0, 2), Water), 1000)
	w.settle(20)
	equal(t, "on the ground", w.Amount(at(0, 0, 0), Water), 1000)
}

func TestAPushNeverOverfillsABasinHoweverItSurges(t *testing.T) {
	for _, c := range []struct{ length, z, rate int }{{3, 2, 1000}, {10, 0, 190}, {200, 1, 1000}} {
		w := sized(t, c.length, 1, 6)
		for range 3000 {
			w.moved(w.Push(at(0, 0, c.z), Water, c.rate, "spring"))
			w.Step()
		}
		equal(t, "water", w.water(w.Bounds()), c.length*(c.z+1)*Full)
	}
}
