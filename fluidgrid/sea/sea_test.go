package sea_test

import (
	"math"
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/fluidgrid/sea"
)

const (
	side     = 128
	seaLevel = 8000
	top      = 7 // the level that the surface is in
)

var (
	gale   = sea.Wind{Strength: sea.StrongestWind}
	middle = at(side/2, side/2, top)
)

func at(x, y, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Y: y, Z: z} }

func box(a, b fluidgrid.Pos) fluidgrid.Box { return fluidgrid.Box{Min: a, Max: b} }

// bay is a sea that is open to the west and the north, around some rocks.
func bay(rocks ...fluidgrid.Box) *fluidgrid.Grid {
	grid, err := fluidgrid.New(fluidgrid.Config{
		Size: at(side, side, 16), Edges: fluidgrid.Edges{West: fluidgrid.SeaEdge, North: fluidgrid.SeaEdge, SeaLevel: seaLevel},
	})
	check(err)
	build(grid, rocks...)
	check(landscape.FillSea(grid))
	return grid
}

func build(grid *fluidgrid.Grid, rocks ...fluidgrid.Box) *fluidgrid.Grid {
	for _, rock := range rocks {
		check(grid.SetBox(rock, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	}
	return grid
}

// pool is as deep as the bay, but holds any fluid within any edges.
func pool(fluid fluidgrid.Fluid, edges fluidgrid.Edges) *fluidgrid.Grid {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: at(side, side, 16), Edges: edges})
	check(err)
	_, err = grid.Fill(box(at(0, 0, 0), at(side-1, side-1, top)), fluid, fluidgrid.Full)
	check(err)
	return grid
}

func lake() *fluidgrid.Grid { return pool(fluidgrid.Water, fluidgrid.Edges{}) }

// tarn is a lake that stands well over the sea of its world.
func tarn() *fluidgrid.Grid {
	return pool(fluidgrid.Water, fluidgrid.Edges{West: fluidgrid.SeaEdge, SeaLevel: 3000})
}

func cave() *fluidgrid.Grid { return build(bay(), box(at(50, 50, 12), at(80, 80, 12))) }

func magmaSea() *fluidgrid.Grid {
	return pool(fluidgrid.Magma, fluidgrid.Edges{West: fluidgrid.SeaEdge, SeaLevel: seaLevel})
}

func TestTheSwellsHeightGoesByWindDepthBanksAndRoofs(t *testing.T) {
	open, shoal := bay(), bay(box(at(0, 0, 0), at(side-1, side-1, top-1)))
	island := bay(box(at(60, 60, 0), at(70, 70, top)))
	for name, c := range map[string]struct {
		grid       *fluidgrid.Grid
		tile       fluidgrid.Pos
		wind, want int
	}{
		"a gale":                    {open, middle, 100, sea.HighestSwell},
		"a breeze":                  {open, middle, 50, 440},
		"no wind":                   {open, middle, 0, 80},
		"too much wind":             {open, middle, math.MaxInt, sea.HighestSwell},
		"too little wind":           {open, middle, math.MinInt, 80},
		"from the bed":              {open, at(64, 64, 0), 100, sea.HighestSwell},
		"from the air":              {open, at(64, 64, 15), 100, sea.HighestSwell},
		"at a sea edge":             {open, at(0, 64, top), 100, sea.HighestSwell},
		"at a wall edge":            {open, at(side-1, 64, top), 100, 0},
		"one tile deep":             {shoal, middle, 100, 200},
		"on land":                   {island, at(64, 64, top+1), 100, 0},
		"beside a bank":             {island, at(59, 64, top), 100, 0},
		"three tiles off":           {island, at(56, 64, top), 100, 400},
		"six tiles off":             {island, at(53, 64, top), 100, sea.HighestSwell},
		"a lake in a gale":          {lake(), middle, 100, 80},
		"a lake with no wind":       {lake(), middle, 0, 0},
		"a lake over the sea":       {tarn(), middle, 100, 80},
		"under a roof":              {cave(), middle, 100, 0},
		"magma at the sea's height": {magmaSea(), middle, 100, 0},
	} {
		if got := sea.Amplitude(c.grid, c.tile, sea.Wind{Strength: c.wind}); got != c.want {
			t.Errorf("%s: it is %d mB, want %d", name, got, c.want)
		}
	}
}

func TestTheSwellIsSmoothLevelOnAverageAndNeverOverItsLimit(t *testing.T) {
	const ticks, place = 20_000, 64*sea.Units + 12_345
	grid := bay()
	hash, sum, highest, last := grid.Hash(), 0, 0, sea.Swell(grid, place, place, top, -1, gale)
	for tick := range int64(ticks) {
		swell := sea.Swell(grid, place, place, top, tick, gale)
		beside := sea.Swell(grid, place+sea.Units/10, place, top, tick, gale)
		if max(swell-last, last-swell) > 90 || max(swell-beside, beside-swell) > 40 {
			t.Fatalf("at tick %d it is %d, after %d and beside %d", tick, swell, last, beside)
		}
		sum, highest, last = sum+swell, max(highest, swell, -swell), swell
	}
	if mean := sum / ticks; highest > sea.HighestSwell || highest < 750 || max(mean, -mean) > 2 || grid.Hash() != hash {
		t.Errorf("its highest is %d and its mean %d; the hash went from %x to %x", highest, mean, hash, grid.Hash())
	}
}

func TestCrestsRunDownwind(t *testing.T) {
	for toward := range fluidgrid.Direction(4) {
		wind, way := sea.Wind{Toward: toward}, fluidgrid.Pos{}.Toward(toward)
		// likeness compares the swell at one place with that some tiles downwind, half a second later.
		likeness := func(tiles int) (sum int) {
			for tick := range int64(1000) {
				sum += sea.Wave(0, 0, tick, wind) * sea.Wave(int32(way.X*tiles*sea.Units), int32(way.Y*tiles*sea.Units), tick+10, wind) / 1000
			}
			return sum
		}
		if down, up := likeness(3), likeness(-3); down <= 0 || up > down/4 {
			t.Errorf("toward the %v the likeness is %d downwind, and %d upwind", toward, down, up)
		}
	}
}

func TestExtremeArgumentsStayInRangeAndOutsideTheWorldIsStill(t *testing.T) {
	grid := bay()
	for _, wind := range []sea.Wind{gale, {Strength: math.MaxInt, Toward: 255}, {Strength: math.MinInt, Toward: 6}} {
		for _, tick := range []int64{math.MinInt64, -1, 17, math.MaxInt64} {
			for _, out := range []int32{math.MinInt32, -sea.Units, -1, side * sea.Units, math.MaxInt32} {
				const in = 64 * sea.Units
				if a, b := sea.Swell(grid, out, in, top, tick, wind), sea.Swell(grid, in, out, top, tick, wind); a != 0 || b != 0 {
					t.Errorf("at %d, outside the world, the swell is %d and %d", out, a, b)
				}
				if wave := sea.Wave(out, out, tick, wind); max(wave, -wave) > 1000 {
					t.Errorf("at %d, tick %d and %+v, the wave is %d", out, tick, wind, wave)
				}
			}
		}
		for _, out := range []int{math.MinInt, -1, side, math.MaxInt} {
			for _, tile := range []fluidgrid.Pos{at(out, 64, top), at(64, out, top), at(64, 64, out)} {
				if east, south := sea.Current(grid, tile, wind); east != 0 || south != 0 || sea.Amplitude(grid, tile, wind) != 0 {
					t.Errorf("%v is not still", tile)
				}
			}
		}
	}
}

func TestWithNoWindTheSeaTurnsInAGyre(t *testing.T) {
	grid := bay()
	for tile, want := range map[fluidgrid.Pos]fluidgrid.Direction{
		at(32, 10, top): fluidgrid.East, at(54, 32, top): fluidgrid.South, at(32, 54, top): fluidgrid.West, at(10, 32, top): fluidgrid.North,
	} {
		way := fluidgrid.Pos{}.Toward(want)
		if east, south := sea.Current(grid, tile, sea.Wind{}); int(east)*way.X+int(south)*way.Y < 1000 {
			t.Errorf("at %v it sets %d east and %d south, want it %v", tile, east, south, want)
		}
	}
}

func TestTheWindsDriftFollowsItAndIsWeakerWithDepth(t *testing.T) {
	grid := bay()
	for toward := range fluidgrid.Direction(4) {
		downwind := func(z int) int {
			east, south := sea.Current(grid, at(32, 32, z), sea.Wind{Strength: sea.StrongestWind, Toward: toward}) // in the eye of a gyre
			way := fluidgrid.Pos{}.Toward(toward)
			return int(east)*way.X + int(south)*way.Y
		}
		if surface := downwind(top); surface < 2400 || downwind(top+3) != surface || downwind(top-4) != surface/2 || downwind(0) >= surface/2 {
			t.Errorf("toward the %v it is %d, %d and %d on the way down", toward, surface, downwind(top-4), downwind(0))
		}
	}
}

func TestACoastTurnsTheCurrentAlongItAndACornerStopsIt(t *testing.T) {
	grid := bay(box(at(100, 0, 0), at(side-1, side-1, top)))
	for y := 10; y < 110; y++ {
		if east, south := sea.Current(grid, at(99, y, top), gale); east != 0 || max(south, -south) < 1000 {
			t.Errorf("at y = %d it sets %d into the coast, and %d along it", y, east, south)
		}
	}
	if east, south := sea.Current(grid, at(99, side-1, top), gale); east > 0 || south > 0 {
		t.Errorf("it sets %d east and %d south, into the corner", east, south)
	}
}

func TestOnlyOpenSeaHasACurrent(t *testing.T) {
	for name, grid := range map[string]*fluidgrid.Grid{"a lake": lake(), "a lake over the sea": tarn(), "a cave": cave(), "magma": magmaSea()} {
		if east, south := sea.Current(grid, middle, gale); east != 0 || south != 0 {
			t.Errorf("%s sets %d east and %d south", name, east, south)
		}
	}
}

func TestASideViewHasASwellAndNoCurrentAcrossIt(t *testing.T) {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: at(40, 1, 16), Edges: fluidgrid.Edges{West: fluidgrid.SeaEdge, SeaLevel: seaLevel}})
	check(err)
	check(landscape.FillSea(grid))
	if got := sea.Amplitude(grid, at(20, 0, top), gale); got != sea.HighestSwell {
		t.Errorf("the swell is %d", got)
	}
	for x := range 39 {
		if east, south := sea.Current(grid, at(x, 0, top), gale); east <= 0 || south != 0 {
			t.Errorf("at x = %d it sets %d east and %d south", x, east, south)
		}
	}
}

func BenchmarkSwell(b *testing.B) {
	grid := bay()
	for i := int32(0); b.Loop(); i++ {
		sea.Swell(grid, i%side*sea.Units, i/side%side*sea.Units, top, int64(i), gale)
	}
}

func BenchmarkWave(b *testing.B) {
	for i := int32(0); b.Loop(); i++ {
		sea.Wave(i%side*sea.Units, i/side%side*sea.Units, int64(i), gale)
	}
}

func BenchmarkCurrent(b *testing.B) {
	grid := bay()
	for i := 0; b.Loop(); i++ {
		sea.Current(grid, at(i%side, i/side%side, top), gale)
	}
}
