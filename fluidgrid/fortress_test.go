package fluidgrid_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

var fortress = Config{Preset: Fortress}

// feed keeps a tile topped up, and pushes nothing, as a lake would.
func (w world) feed(p Pos, ticks int) {
	for range ticks {
		w.fill(p.Box(), Water)
		w.Step()
	}
}

func TestFortressFluidFallsEachLevelInFiveToTwentyTicksByTheSeed(t *testing.T) {
	waits := map[int]bool{}
	for seed := range uint64(8) {
		w := newWorld(t, Config{Size: at(1, 1, 30), Preset: Fortress, Seed: seed})
		w.fill(at(0, 0, 29).Box(), Fluid(seed%2))
		for z := 29; z > 0; z-- {
			start := w.Tick()
			for w.Amount(at(0, 0, z), Fluid(seed%2)) > 0 {
				w.Step()
			}
			within(t, "a level's ticks", int(w.Tick()-start), 5, 20)
			waits[int(w.Tick()-start)] = true
		}
	}
	equal(t, "the number of different waits", len(waits), 16)
}

func TestFortressWaterHasNoMomentumAndKeepsItsLastSeventh(t *testing.T) {
	w := sideViewOf(t, fortress, "~.......", "~.......", "~.......")
	for !w.Asleep() {
		w.Step()
		within(t, "the far end", w.depth(7, 0), 0, 375)
	}
	w = sideViewOf(t, fortress, "...")
	w.fillTo(at(1, 0, 0).Box(), Water, 143)
	w.settle(100)
	equal(t, "a lone seventh", w.depth(1, 0), 143)
	w = newWorld(t, Config{Size: at(21, 21, 1), Preset: Fortress})
	w.fill(at(10, 10, 0).Box(), Water)
	w.settle(200)
	within(t, "the middle of a bucket's puddle", w.water(box(9, 10, 0, 11, 10, 0))/3, 143, 160)
	equal(t, "all within two tiles of that", w.water(box(8, 8, 0, 12, 12, 0)), Full)
}

func TestAGameCanChangeTheFortressFigures(t *testing.T) {
	water := Fortress.Adapt(DefaultFluids()[Water])
	water.Film = 20
	w := newWorld(t, Config{Size: at(1, 1, 1), Preset: Fortress, Fluids: []FluidDef{water, {Name: "oil", Density: 900, Film: 60, Pressure: Hydrostatic}}})
	if oil := w.Fluid(1); w.Fluid(Water) != water || oil.Pressure != TopTile || oil.Film != 143 {
		t.Errorf("the table is %+v", w.Fluids())
	}
}

func TestFortressWaterClimbsToOneLevelBelowItsTopTileAtAnyDistance(t *testing.T) {
	for _, length := range []int{1, 3, 30, 200, 2000} {
		rows := slices.Repeat([]string{"~" + strings.Repeat("#", length) + "."}, 9)
		w := sideViewOf(t, fortress, append(rows, "~"+strings.Repeat(".", length+1))...)
		w.feed(at(0, 0, 9), 200+20*length)
		equal(t, "the far arm", w.depth(length+1, 0), 9000)
	}
}

func TestFortressPressurePassesThroughAFullPondToTheNextBend(t *testing.T) {
	w := sideViewOf(t, fortress, "~#...#.", "~#...#.", "~#...#.", "~#...#.", "~......")
	w.feed(at(0, 0, 4), 2000)
	within(t, "the pond", w.depth(3, 0), 3990, 4000)
	within(t, "the last arm", w.depth(6, 0), 3990, 4000)
}

func TestAFilmOnAPondDoesNotHoldBackTheLakeBehindIt(t *testing.T) {
	for _, film := range []int{1, 20} {
		w := sideViewOf(t, fortress, "~~~~#...#.#", "~~~~#~~~#.#", "~~~~~~~~~~#")
		w.fillTo(at(5, 0, 2).Box(), Water, film)
		w.settle(500)
		equal(t, "the outlet", w.Amount(at(9, 0, 1), Water), Full)
	}
}

func TestWaterNeverRisesOverAStreamThatItFeeds(t *testing.T) {
	w := sideViewOf(t, fortress, ".#", "~~", "~~", ".#")
	for !w.Asleep() {
		w.Step()
		equal(t, "above where it began", w.Amount(at(0, 0, 3), Water), 0)
	}
}

func TestTheNearestOfTheLowestOutletsTakesAllTheFlow(t *testing.T) {
	for name, c := range map[string]struct {
		rows         []string
		taker, other Box
	}{
		"the nearer of two": {[]string{
			"~~#.....#......",
			"~~#.....#......",
			"~~#.....#......",
			"~~#~#####~#####",
			"~~~~~~~~~~#####",
		}, box(3, 0, 2, 7, 0, 4), box(9, 0, 2, 14, 0, 4)},
		"the lower, though it is further": {[]string{
			"~~#.....#######",
			"~~#.....#######",
			"~~#~#####......",
			"~~#~#####......",
			"~~~~~~~~~~#####",
		}, box(9, 0, 1, 14, 0, 4), box(3, 0, 3, 7, 0, 4)},
	} {
		w := sideViewOf(t, fortress, append([]string{"~~#############"}, c.rows...)...)
		for w.water(c.taker) < 4000 && w.Tick() < 500 {
			w.feed(at(0, 0, 5), 1)
			equal(t, name+": the other", w.water(c.other), 0)
		}
		w.feed(at(0, 0, 5), 500)
		within(t, name+": the other, at last", w.water(c.other), 9000, 18_000)
	}
}

func TestOneTankFeedsOnlyTheNearestOfTheLowestOfItsTunnels(t *testing.T) {
	for name, rows := range map[string][]string{
		"the nearer": {
			"....#~~~#########......",
			"....#~~~#########......",
			"....#~~~#########......",
			"###~~~~~~~~~~~~~~~#####",
		},
		"the lower": {
			"..###~~~#..............",
			"..###~~~~..............",
			"..###~~~###############",
			".~~~~~~~###############",
		},
	} {
		w := sideViewOf(t, fortress, append([]string{"#####~~~###############"}, rows...)...)
		for w.water(box(0, 0, 1, 3, 0, 1)) < 1000 && w.Tick() < 100 {
			within(t, name+": the other", w.water(box(10, 0, 1, 22, 0, 3)), 0, 400) // what runs out of a tunnel with no push
			w.feed(at(6, 0, 4), 1)
		}
		w.feed(at(6, 0, 4), 1500)
		within(t, name+": the other, at last", w.water(box(10, 0, 1, 22, 0, 3)), 17_900, 26_000)
	}
}

func TestFortressPressureGoesOverAFloodedHumpAndOutByADrainEdge(t *testing.T) {
	w := sideViewOf(t, Config{Preset: Fortress, Edges: Edges{East: DrainEdge}}, "~#######", "~#~~~###", "~~~#~###", "####~~~~")
	w.feed(at(0, 0, 3), 200)
	within(t, "mB a tick", int(w.Ledger(Water).Removed)/200, 200, 400)
}

func TestFortressFlowGrowsWithTheHeadAndTheOpening(t *testing.T) {
	passed := func(depth, width int) int {
		w := newWorld(t, Config{Size: at(60, 25, 14), Preset: Fortress})
		w.set(box(30, 0, 0, 39, 24, 13), wall)
		w.set(box(30, 10, 0, 39, 9+width, 0), open)
		w.fill(box(30, 10, 0, 39, 9+width, 0), Water)
		w.fill(box(0, 0, 0, 29, 24, depth-1), Water)
		w.run(100)
		return w.water(box(40, 0, 0, 59, 24, 13))
	}
	one := passed(10, 1)
	within(t, "three times the width, in percent", 100*passed(10, 3)/one, 230, 310)
	within(t, "a third of the head, in percent", 100*passed(4, 1)/one, 45, 70)
}

func TestFortressMagmaDoesNotClimb(t *testing.T) {
	w := sideViewOf(t, fortress, "&&&&#...", "&&&&#...", "&&&&#...", "&&&&....")
	w.settle(5000)
	equal(t, "above the bend", int(w.Volume(box(5, 0, 1, 7, 0, 3), Magma)), 0)
}

func TestARiverThatIsPushedAlongHasACurrent(t *testing.T) {
	for preset := range Fortress + 1 {
		w := newWorld(t, Config{Size: at(40, 2, 2), Preset: preset, Edges: Edges{West: DrainEdge}})
		for range 3000 {
			w.moved(w.Push(at(39, 0, 0), Water, 100, "spring"))
			w.Step()
		}
		for _, x := range []int{3, 20, 35} {
			east, south := w.Current(at(x, 0, 1))
			beside, _ := w.Current(at(x, 1, 1))
			within(t, "the current east", east+beside, -110, -90)
			within(t, "the current south", south, -5, 5)
		}
		w.settle(20_000)
		if east, south := w.Current(at(20, 0, 0)); east != 0 || south != 0 {
			t.Errorf("still water has a current of %d, %d", east, south)
		}
	}
}
