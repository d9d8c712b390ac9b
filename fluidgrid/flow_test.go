package fluidgrid_test

import (
	"math"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func TestWaterFallsATileATickAsAStream(t *testing.T) {
	w := sized(t, 1, 1, 24)
	w.moved(w.Pour(at(0, 0, 20), Water, 700))
	for z := 19; z >= 0; z-- {
		w.Step()
		equal(t, "the falling tile", w.Amount(at(0, 0, z), Water), 700)
	}
}

func TestAFluidsFallRateIsData(t *testing.T) {
	fluids := DefaultFluids()
	fluids[Magma].FallTicks = 4
	w := newWorld(t, Config{Size: at(1, 1, 12), Fluids: fluids})
	w.moved(w.Pour(at(0, 0, 10), Magma, Full))
	w.run(20)
	equal(t, "magma five levels down", w.Amount(at(0, 0, 5), Magma), Full)
}

func TestWaterOffALedgeFallsThroughEachLevel(t *testing.T) {
	w := sideView(t, "~~~.", "###.", "###.", "###.", "###.", "###.")
	w.run(3)
	within(t, "in mid-air", w.water(box(3, 0, 1, 3, 0, 5)), 1, 3000)
	equal(t, "on the ground", w.Amount(at(3, 0, 0), Water), 0)
	w.settle(2000)
	within(t, "on the ground at last", w.depth(3, 0), 2850, 3000)
}

func TestABucketWetsAFewTilesAndStops(t *testing.T) {
	w := sized(t, 41, 41, 4)
	w.moved(w.Pour(at(20, 20, 2), Water, Full))
	w.settle(500)
	wet := 0
	for x, y := range w.Bounds().Columns() {
		wet += min(w.depth(x, y), 1)
	}
	within(t, "wet tiles", wet, 5, 45)
}

func TestADamBreakFollowsRittersSolution(t *testing.T) {
	const gravity = 9.81 / 400 // tiles a tick²
	for _, c := range []struct{ depth, ticks int }{{1, 150}, {2, 150}, {2, 100}, {3, 200}} {
		w := sized(t, 400, 1, 6)
		w.fill(box(0, 0, 0, 199, 0, c.depth-1), Water)
		w.run(c.ticks)

		celerity := math.Sqrt(gravity * float64(c.depth))
		var missed, total float64
		for x := range 400 {
			if speed := (float64(x) - 199.5) / float64(c.ticks); -celerity < speed && speed < 2*celerity {
				exact := Full * (2*celerity - speed) * (2*celerity - speed) / (9 * gravity)
				missed, total = missed+math.Abs(float64(w.depth(x, 0))-exact), total+exact
			}
		}
		t.Logf("%d deep after %d ticks: %.1f%% from exact", c.depth, c.ticks, 100*missed/total)
		if missed/total > 0.10 {
			t.Error("that is over 10%")
		}
	}
}

func TestAFloodFrontRunsAboutTenTilesASecond(t *testing.T) {
	w := sized(t, 400, 1, 10)
	w.fill(box(0, 0, 0, 199, 0, 5), Water)
	for w.depth(260, 0) < 20 && w.Tick() < 500 {
		w.Step()
	}
	within(t, "ticks for 60 tiles", int(w.Tick()), 100, 140)
}

func TestAWaveTravelsAtTheShallowWaterSpeed(t *testing.T) {
	w := sized(t, 300, 1, 8)
	w.fill(box(0, 0, 0, 299, 0, 3), Water)
	w.fillTo(box(0, 0, 4, 9, 0, 4), Water, 400)
	w.run(400)
	crest := 0
	for x := range 300 {
		if w.depth(x, 0) > w.depth(crest, 0) {
			crest = x
		}
	}
	within(t, "the crest", crest, 118, 138) // √(9.81 × 4) tiles/s for 20 s is 125
}

func TestADeepLakeEndsFlatAndAsleep(t *testing.T) {
	skipIfShort(t)
	w := sized(t, 96, 80, 32)
	w.fill(box(0, 0, 0, 39, 28, 23), Water)
	w.settle(6000)
	t.Logf("asleep at tick %d", w.Tick())
	mean := w.water(w.Bounds()) / (96 * 80)
	for x, y := range w.Bounds().Columns() {
		within(t, "depth", w.depth(x, y), mean, mean+1)
	}
}

func TestAPondLevelsWhileARiverRunsBesideIt(t *testing.T) {
	w := newWorld(t, Config{Size: at(30, 30, 6), Edges: Edges{East: DrainEdge}})
	w.set(box(0, 2, 0, 29, 2, 5), wall)
	w.set(box(29, 2, 0, 29, 29, 5), wall)
	w.fill(box(0, 3, 0, 9, 12, 3), Water)
	for range 3000 {
		w.moved(w.Push(at(0, 0, 0), Water, 100, "spring"))
		w.Step()
	}
	within(t, "the pond's tilt", w.depth(0, 3)-w.depth(28, 29), -1, 1)
}

func TestARampHoldsHalfATile(t *testing.T) {
	w := sideView(t, "~#", ".#", ".#", "^#")
	w.settle(100)
	equal(t, "on the ramp", w.Amount(at(0, 0, 0), Water), 500)
	equal(t, "above it", w.Amount(at(0, 0, 1), Water), 500)
}

func TestARampedChannelCarries3800MBASecondAsASheet(t *testing.T) {
	w := newWorld(t, Config{Size: at(56, 1, 12), Edges: Edges{East: DrainEdge}})
	for step := range 6 {
		w.set(box(0, 0, 5-step, step*8+7, 0, 5-step), wall)
		w.set(at(step*8+8, 0, 5-step).Box(), ramp)
	}
	feed := func(ticks int) {
		for range ticks {
			equal(t, "accepted", w.moved(w.Push(at(0, 0, 6), Water, 190, "spring")), 190)
			w.Step()
		}
	}
	feed(800)
	before := w.Ledger(Water).Removed
	feed(200)
	within(t, "mB a second", int(w.Ledger(Water).Removed-before)/10, 3750, 3850)
	pool, _ := w.Pool(at(24, 0, 3))
	equal(t, "on a ramp, none of it falling", pool.Depth(), w.depth(24, 0))
	within(t, "depth", w.depth(28, 0), 200, 1000)
}

func TestEachDrainEdgeDrainsAlike(t *testing.T) {
	var left []int
	for _, edges := range []Edges{{East: DrainEdge}, {South: DrainEdge}, {West: DrainEdge}, {North: DrainEdge}} {
		w := newWorld(t, Config{Size: at(9, 9, 3), Edges: edges})
		w.fill(w.Bounds(), Water)
		w.run(60)
		left = append(left, w.water(w.Bounds()))
		within(t, "what is left", left[len(left)-1], left[0]-50, left[0]+50)
		w.settle(5000)
		within(t, "the film left at last", w.water(w.Bounds())/81, 0, 40)
		if line := w.Ledger(Water).Causes[0]; line.Cause != Drained || line.Removed == 0 {
			t.Errorf("the ledger begins with %+v", line)
		}
	}
}

func TestTheBroadFacesOfAThinWorldNeverDrain(t *testing.T) {
	w := newWorld(t, Config{Size: at(9, 1, 3), Edges: Edges{North: DrainEdge, South: DrainEdge}})
	w.fill(box(0, 0, 0, 2, 0, 2), Water)
	w.settle(2000)
	equal(t, "water", w.water(w.Bounds()), 9000)
}

func TestNothingIsLostAtTheTopOfTheWorld(t *testing.T) {
	w := sized(t, 40, 3, 4)
	w.fill(box(0, 0, 0, 33, 2, 3), Water)
	w.settle(6000)
	equal(t, "water", w.water(w.Bounds()), 34*3*4000)
}

func TestMagmaSpreadsSlowerThanWater(t *testing.T) {
	reach := func(fluid Fluid) (x int) {
		w := sized(t, 60, 1, 4)
		w.fill(box(0, 0, 0, 9, 0, 2), fluid)
		w.run(80)
		for w.Amount(at(x, 0, 0), fluid) > 0 {
			x++
		}
		return x - 10
	}
	within(t, "magma's reach", reach(Magma), 1, reach(Water)/3)
}

func TestFluidsLieInLayersWithTheDensestLowest(t *testing.T) {
	w := sideView(t, "&&&...", "......", "~~~~~~", "~~~~~~")
	w.settle(5000)
	for x := range 6 {
		within(t, "magma on the bed", w.Amount(at(x, 0, 0), Magma), 480, 520)
		equal(t, "water over it", w.Amount(at(x, 0, 0), Water), Full-w.Amount(at(x, 0, 0), Magma))
		within(t, "water on top", w.Amount(at(x, 0, 2), Water), 499, 501)
	}
}

func TestFluidsLayerEvenWithNoRoomToSpare(t *testing.T) {
	w := sideView(t, "&&~~", "&&~~")
	w.settle(2000)
	within(t, "magma on the lower level", int(w.Volume(box(0, 0, 0, 3, 0, 0), Magma)), 3950, 4000)
}

func TestUnlikeFluidsMeetAtAChunksEdge(t *testing.T) {
	w := sized(t, 2*ChunkSide, 1, 4)
	w.fill(box(0, 0, 0, ChunkSide-1, 0, 1), Water)
	w.fill(box(ChunkSide, 0, 0, 2*ChunkSide-1, 0, 0), Magma)
	w.settle(50_000)
	pool, _ := w.Pool(at(2*ChunkSide-1, 0, 0))
	if pool.Fluid != Water || pool.Surface != 1500 || w.Amount(at(0, 0, 0), Magma) == 0 {
		t.Errorf("the east has %+v, and the west %d mB of magma", pool, w.Amount(at(0, 0, 0), Magma))
	}
}

func TestAFluidUnderAnotherEndsFlatToo(t *testing.T) {
	w := sized(t, 40, 1, 8)
	w.fill(box(0, 0, 0, 19, 0, 1), Magma)
	w.fill(box(0, 0, 0, 39, 0, 3), Water)
	w.settle(20_000)
	for _, x := range []int{0, 39} {
		equal(t, "magma", int(w.Volume(box(x, 0, 0, x, 0, 7), Magma)), 1000)
		equal(t, "water", w.depth(x, 0), 3000)
	}
}

func TestMagmaElsewhereInAChunkDoesNotSlowAFlood(t *testing.T) {
	passed := func(magma Box) int {
		w := sized(t, 32, 32, 4)
		w.set(box(0, 1, 0, 31, 1, 3), wall)
		w.fill(magma, Magma)
		w.fill(box(0, 0, 0, 9, 0, 1), Water)
		w.run(40)
		return w.water(box(14, 0, 0, 31, 0, 3))
	}
	besideAPuddle := passed(at(31, 31, 0).Box())
	within(t, "beside a lake of it, in percent", 100*passed(box(0, 2, 0, 31, 31, 0))/besideAPuddle, 95, 105)
}

func TestALongSlopeEasesAwayWithoutJumping(t *testing.T) {
	w := sized(t, 1000, 1, 2)
	w.fillTo(box(0, 0, 0, 999, 0, 0), Water, 500)
	w.fill(box(0, 0, 0, 499, 0, 0), Water)
	for before := 500; !w.Asleep() && w.Tick() < 10_000; before = w.depth(999, 0) {
		w.Step()
		within(t, "the far end's rise in a tick", w.depth(999, 0)-before, -40, 40)
	}
	equal(t, "the far end at last", w.depth(999, 0), 750)
}

// The film is too thin to flow, and too little to raise the whole lake by 1 mB.
func TestALakeTakesInAFilmOnALedgeThatItJustCovers(t *testing.T) {
	w := sized(t, 20, 20, 2)
	w.set(at(0, 0, 0).Box(), ramp)
	w.fillTo(box(1, 0, 0, 19, 0, 0), Water, 503)
	w.fillTo(box(0, 1, 0, 19, 19, 0), Water, 503)
	w.fillTo(at(0, 0, 0).Box(), Water, 39)
	w.settle(1000)
	within(t, "the depth on the ramp", w.depth(0, 0), 3, 4)
}
