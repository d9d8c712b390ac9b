package fluidgrid_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	. "github.com/sluice/sluice/fluidgrid"
)

func TestAPausedRegionKeepsItsWaterUntilItIsResumed(t *testing.T) {
	skipIfShort(t)
	for preset := range Fortress + 1 {
		w, east := damBreak(t, 2*ChunkSide, Config{Preset: preset}), box(32, 0, 0, 63, 63, 31)
		w.run(200)
		w.ok(w.SetPaused(east, true))
		kept, corner := w.water(east), w.depth(32, 5)
		w.minutesOf(Rain, 1)
		equal(t, "what a pump could take", w.moved(w.Take(at(32, 5, 0), Water, 10, Held)), 0)
		equal(t, "what could be pushed in", w.moved(w.Push(at(32, 5, 0), Water, 10, "pump")), 0)
		w.minutesOf(NoWeather, 0)
		w.settle(50_000)
		equal(t, "the paused water", w.water(east), kept)
		equal(t, "a column on its edge", w.depth(32, 5), corner)

		w.ok(w.SetPaused(east, false))
		w.settle(50_000)
		within(t, "the step where it was paused", w.depth(31, 5)-w.depth(32, 5), -2, 2)
	}
}

func TestEditsInAPausedRegionLoseNothingAndNothingReactsThere(t *testing.T) {
	w := sideViewOf(t, Config{}, "....", "....", "~~~~")
	w.ok(w.SetPaused(w.Bounds(), true))
	w.set(at(0, 0, 0).Box(), wall)
	equal(t, "what could be poured", w.moved(w.Pour(at(3, 0, 0), Water, 500)), 500)
	w.fill(at(2, 0, 1).Box(), Magma)
	w.settle(10)
	if water, magma := w.Ledger(Water), w.Ledger(Magma); water.Removed+magma.Removed != 0 || magma.Grid == 0 {
		t.Errorf("the ledgers are %+v and %+v", water, magma)
	}
}

func TestABudgetDoesNotStarveADiagonalGapBetweenChunks(t *testing.T) {
	skipIfShort(t)
	w := sized(t, 8*ChunkSide, 6*ChunkSide, 4)
	near, far := box(20, 31, 0, 31, 31, 3), box(32, 32, 0, 43, 32, 3)
	w.set(box(0, 0, 0, 255, 63, 3), wall)
	w.set(near, open)
	w.set(far, open)
	w.fill(near, Water)
	w.ok(w.SetBudget(LeastBudget))
	for range 3000 {
		for x := 16; x < 256; x += ChunkSide {
			for y := 80; y < 192; y += ChunkSide {
				w.moved(w.Pour(at(x, y, 0), Water, 5))
			}
		}
		w.Step()
	}
	within(t, "the far channel's water", w.water(far), 18_000, 25_000)
}

func TestUnderABudgetWorkIsBoundedTheFocusGoesFirstAndAllSettles(t *testing.T) {
	skipIfShort(t)
	const side, budget = 8 * ChunkSide, 24
	w, free := sized(t, side, side, 8), sized(t, side, side, 8)
	for _, w := range []world{w, free} {
		for x := ChunkSide - 1; x < side; x += ChunkSide { // a tank in each chunk
			w.set(box(x, 0, 0, x, side-1, 7), wall)
			w.set(box(0, x, 0, side-1, x, 7), wall)
			w.fill(box(x-31, 0, 0, x-24, side-1, 3), Water)
		}
	}
	w.ok(w.SetBudget(budget))
	w.ok(w.SetFocus(at(48, 48, 0)))
	for range 40 {
		w.Step()
		free.Step()
		within(t, "the moving chunks that stepped", w.Stats().Awake-w.Stats().Held, 1, budget)
	}
	equal(t, "the flood at the focus", w.depth(55, 48), free.depth(55, 48))
	within(t, "the flood far from it", w.depth(247, 240), 0, free.depth(247, 240)-1)
	w.settle(60_000)
	within(t, "the far tank", w.depth(247, 240), 1032, 1033)
}

func TestAFloodUnderABudgetCrossesEveryChunkAndEndsLevel(t *testing.T) {
	skipIfShort(t)
	w := damBreak(t, 6*ChunkSide, Config{})
	w.ok(w.SetBudget(LeastBudget))
	w.ok(w.SetFocus(at(0, 0, 0)))
	w.settle(100_000)
	equal(t, "the far corner", w.depth(191, 191), 6*Full)
}

// The flood has more moving chunks than its budget, and junctions where it runs through a tunnel.
func TestUnderABudgetSleepWorkersAndSavesChangeNothing(t *testing.T) {
	skipIfShort(t)
	for seed := range uint64(4) {
		run := func(config Config, interrupt func(world)) world {
			config.Preset = Preset(seed % 2)
			w, random := floodedHills(t, 170, config), rand.New(rand.NewPCG(seed, 0))
			w.set(box(60, 60, 3, 150, 61, 4), open)
			w.set(box(62, 60, 3, 63, 61, 39), open)
			w.set(box(140, 60, 3, 150, 66, 39), open)
			w.fill(box(120, 90, 25, 135, 100, 27), Magma)
			for range 12 {
				place := at(random.IntN(170), random.IntN(170), 10)
				w.ok(w.SetBudget(LeastBudget + random.IntN(8)))
				w.ok(w.SetFocus(place))
				changeOpenWater(w, place.Box(), random)
				w.run(random.IntN(40))
				interrupt(w)
			}
			w.checkLedger()
			return w
		}
		plain := run(Config{}, func(world) {})
		plain.expectSame(run(Config{StayAwake: true, Workers: 3}, func(world) {}).Grid)
		plain.expectSame(run(Config{}, func(w world) { *w.Grid = *w.reloaded().Grid }).Grid)
		plain.expectSame(run(Config{}, func(w world) {
			snapshot := w.Snapshot()
			w.ok(w.SetBudget(0))
			w.run(9)
			w.ok(w.Restore(snapshot))
		}).Grid)
	}
}

func TestNothingMovesInAPausedPartOfASponge(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		w := sponge(t, seed, Config{Preset: Preset(seed % 2)})
		paused := box(ChunkSide, 0, 0, ChunkSide+5, MaxSide, MaxLevels).Intersect(w.Bounds())
		w.run(rapid.IntRange(0, 20).Draw(t, "ticks"))
		w.ok(w.SetPaused(paused, true))
		before := w.Fork()
		w.run(300)
		for p := range paused.Tiles {
			equal(t, "a paused tile's water", w.Amount(p, Water), before.Amount(p, Water))
		}
		w.ok(w.SetPaused(paused, false))
		if w.settle(50_000); Preset(seed%2) == Natural {
			cave{config: Config{Size: w.Size()}, area: w.Bounds()}.checkLevel(w)
		}
	})
}
