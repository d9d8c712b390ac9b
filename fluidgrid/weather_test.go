package fluidgrid_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func (w world) minutesOf(sky Sky, minutes int) {
	w.ok(w.SetSky(sky))
	w.run(minutes * WeatherTicks)
	w.checkLedger()
}

func TestRainFillsHollowsUnderTheSkyAndSnowDoesNot(t *testing.T) {
	w := sideView(t,
		"....###.....",
		"#..##.##....",
		"#..##~###..#",
		"############",
	)
	w.minutesOf(NoWeather, 1)
	w.minutesOf(Snow, 1)
	equal(t, "the water after snow", w.water(w.Bounds()), Full)
	w.minutesOf(Rain, 2)
	for x, want := range []int{0, 2 * RainMB, 2 * RainMB, 0, 0, Full, 0, 0, 0, 2 * RainMB, 2 * RainMB, 0} {
		equal(t, "a column's water", w.depth(x, 0), want)
	}
}

func TestShallowWaterDriesFasterAndARoofKeepsIt(t *testing.T) {
	w := sideView(t,
		"......#",
		".#~#.##",
		".#~#.#~",
		".#~#~#~",
	)
	w.fillTo(at(0, 0, 0).Box(), Water, 300)
	w.minutesOf(Dry, 1)
	puddle, pond, well := 300-w.depth(0, 0), Full-w.depth(4, 0), 3*Full-w.depth(2, 0)
	if puddle <= pond || pond <= well || well <= 0 {
		t.Errorf("a puddle, a pond and a well lose %d, %d and %d mB", puddle, pond, well)
	}
	w.minutesOf(Dry, 50)
	equal(t, "the pond", w.depth(4, 0), 0)
	equal(t, "the cistern", w.depth(6, 0), 2*Full)
}

func TestRainOnALakeLeavesItFlatAndAsleep(t *testing.T) {
	w := stillSea(t, 4*ChunkSide)
	before, awake := w.depth(0, 0), 0
	w.ok(w.SetSky(Rain))
	for range 2 * WeatherTicks {
		w.Step()
		awake += min(w.Stats().Stepped, 1)
	}
	within(t, "the ticks in which it stepped", awake, 1, WeatherTicks/20)
	equal(t, "the rise in one corner", w.depth(0, 0)-before, 2*RainMB)
	equal(t, "the rise in the other", w.depth(127, 127)-before, 2*RainMB)
}

func TestEachChunkHasItsWeatherOnceAMinuteAsLakesJoin(t *testing.T) {
	w := sized(t, 3*ChunkSide, 3*ChunkSide, 2)
	for minute := 1; minute <= 3; minute++ {
		w.minutesOf(Rain, 1)
		equal(t, "the rain", int(w.Ledger(Water).Added), minute*96*96*RainMB)
	}
}

func seaAt(level int, preset Preset) Config {
	return Config{Edges: Edges{West: SeaEdge, SeaLevel: level}, Preset: preset}
}

func TestASeaEdgeFillsAndLowersToItsLevel(t *testing.T) {
	for preset := range Fortress + 1 {
		w := sideViewOf(t, seaAt(2500, preset),
			"........#..",
			"........#..",
			".......##..",
			"......###..",
		)
		w.settle(20_000)
		within(t, "the bay", w.depth(5, 0), 2450, 2500)
		equal(t, "the land behind the dyke", w.depth(9, 0), 0)
		w.fill(box(2, 0, 0, 7, 0, 3), Water)
		w.settle(20_000)
		within(t, "the bay after a flood", w.depth(5, 0), 2500, 2550)
	}
}

func TestNoWeatherChangesTheSea(t *testing.T) {
	w := sideViewOf(t, seaAt(4000, Natural), ".....", "~~~~~", "~~~~~", "#####", "##~##")
	if w.IsSea(at(2, 0, 0)) || !w.IsSea(at(2, 0, 2)) {
		t.Error("the sea and the cistern under it are not told apart")
	}
	w.minutesOf(Rain, 2)
	w.minutesOf(Dry, 2)
	if l := w.Ledger(Water); l.Added != 11*Full || l.Removed != 0 {
		t.Errorf("the ledger is %+v", l)
	}
}

func TestWaterBehindADykeIsNotTheSeaUntilThatIsBreached(t *testing.T) {
	config := seaAt(2000, Natural)
	config.Size = at(3*ChunkSide, 2*ChunkSide, 4)
	w, pond := newWorld(t, config), at(90, 60, 1)
	w.set(box(40, 0, 0, 40, 63, 3), wall)
	w.fill(box(0, 0, 0, 95, 63, 1), Water)
	w.minutesOf(Rain, 1)
	equal(t, "the pond after rain", w.depth(90, 60), 2*Full+RainMB)
	var watch Watch
	w.Watch(&watch, func() {
		if w.IsSea(pond) || !w.IsSea(at(39, 60, 1)) {
			t.Error("the dyke is not the coast")
		}
	})
	w.set(at(40, 3, 1).Box(), open)
	if !w.Changed(&watch) || !w.IsSea(pond) {
		t.Error("the breach has gone unnoticed")
	}
}

func TestATsunamiIsAsHighAndWideAsItsStrengthAndKeepsEveryMB(t *testing.T) {
	for _, strength := range []float64{1, UsualTsunami, StrongestTsunami} {
		w := stillSea(t, 4*ChunkSide)
		still, volume, radius := w.depth(64, 64), w.water(w.Bounds()), int(2*strength)
		_, err := w.Tsunami(at(64, 64, 0), strength)
		w.ok(err)
		within(t, "the crest", w.depth(64, 64)-still, int(strength*450), int(strength*500))
		within(t, "its foot", w.depth(64+radius, 64)-still, 0, 0)
		within(t, "the drawdown", w.depth(64+radius*3/2, 64)-still, -still, -1)
		equal(t, "the volume", w.water(w.Bounds()), volume)
	}
}

func TestTheSeaDrawsBackBeforeATsunamiComes(t *testing.T) {
	w := stillSea(t, 4*ChunkSide)
	still := w.depth(104, 64)
	_, err := w.Tsunami(at(64, 64, 0), 8)
	w.ok(err)
	var trough, crest struct{ mB, tick int }
	for tick := range 100 {
		w.Step()
		if mB := w.depth(104, 64) - still; mB > crest.mB {
			crest.mB, crest.tick = mB, tick
		} else if mB < trough.mB && crest.mB == 0 {
			trough.mB, trough.tick = mB, tick
		}
	}
	if trough.mB > -50 || crest.mB < 100 || trough.tick >= crest.tick {
		t.Errorf("the trough is %+v, and the crest %+v", trough, crest)
	}
}

func TestCalmStopsEveryCurrentAndKeepsTheWater(t *testing.T) {
	skipIfShort(t)
	w := damBreak(t, 64, Config{})
	w.run(20)
	if east, _ := w.Current(at(20, 9, 0)); east <= 0 {
		t.Fatalf("the flood runs at %d", east)
	}
	w.Calm()
	for x, y := range w.Bounds().Columns() {
		if drift, _ := w.Drift(at(x, y, 0)); drift.East != 0 || drift.South != 0 {
			t.Fatalf("at %d, %d it still drifts %+v", x, y, drift)
		}
	}
	w.settle(30_000)
	equal(t, "the depth", w.depth(60, 60), 6*Full)
}

func TestOpenWaterRefusesWhatIsOutOfRangeAndNamesTheRange(t *testing.T) {
	w := sideView(t, "..#.", "~~#.")
	tsunami := func(x int, strength float64) error {
		_, err := w.Tsunami(at(x, 0, 0), strength)
		return err
	}
	_, tooHigh := New(Config{Size: at(4, 4, 4), Edges: Edges{SeaLevel: 4001}})
	before := w.Hash()
	for _, c := range []struct {
		err  error
		want string
	}{
		{tsunami(0, 12.5), "0.1 to 12"}, {tsunami(0, 0), "0.1 to 12"}, {tsunami(0, math.NaN()), "0.1 to 12"}, {tsunami(3, 4), "no open water"},
		{w.SetBudget(15), "16 to 1048576"}, {w.SetBudget(-1), "16 to 1048576"}, {w.SetSky(Dry + 1), "0 to 3"},
		{w.SetFocus(make([]Pos, MostFocuses+1)...), "0 to 256"}, {tooHigh, "0 to 4000"},
	} {
		if !errors.Is(c.err, ErrInvalid) || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("the error is %v, want one with %q", c.err, c.want)
		}
	}
	if w.SetFocus(at(9, 0, 0)) == nil || w.SetPaused(box(0, 0, 0, 9, 0, 0), true) == nil || w.Hash() != before {
		t.Error("a place outside the world is taken, or a refusal has changed the grid")
	}
}

func TestABucketInASleepingSeaWakesOnlyItsNeighbourhood(t *testing.T) {
	for _, edges := range []Edges{{}, {West: SeaEdge, SeaLevel: 4000}} {
		w := newWorld(t, Config{Size: at(512, 512, 8), Edges: edges})
		w.fill(box(0, 0, 0, 511, 511, 3), Water)
		w.settle(100)
		w.moved(w.Pour(at(240, 240, 4), Water, Full))
		for i := 0; !w.Asleep(); i++ {
			w.Step()
			within(t, "the ticks to sleep", i, 0, 2000)
			within(t, "the chunks that stepped", w.Stats().Stepped, 0, 25)
		}
	}
}
