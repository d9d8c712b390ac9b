package survey_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/survey"
)

func at(x, y, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Y: y, Z: z} }

func set(w *ecs.World, from, to fluidgrid.Pos, shape fluidgrid.Shape) {
	check(w.Grid.SetBox(fluidgrid.Box{Min: from, Max: to}, fluidgrid.Tile{Shape: shape}))
}

func fill(w *ecs.World, from, to fluidgrid.Pos) {
	_, err := w.Grid.Fill(fluidgrid.Box{Min: from, Max: to}, fluidgrid.Water, fluidgrid.Full)
	check(err)
}

func installed(size fluidgrid.Pos, seaLevel int) *ecs.World {
	w, err := ecs.New(ecs.Config{Size: size, Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: seaLevel}})
	check(err)
	check(systems.Install(w))
	return w
}

// shore is 32 tiles square, with land 5 levels high to the west of x = 16, and a sea 4.5 deep to the east.
func shore(levels int) *ecs.World {
	w := installed(at(32, 32, levels), 4500)
	set(w, at(0, 0, 0), at(15, 31, 4), fluidgrid.Wall)
	check(landscape.FillSea(w.Grid))
	return w
}

// country is generated land, whose rivers are dry.
func country(side int) (*ecs.World, []landscape.Reach) {
	w := installed(at(side, side, 32), 4000)
	land, err := landscape.Generate(at(side, side, 24), 1)
	check(err)
	reaches, err := land.CarveRivers(w.Grid.Edges(), 0)
	check(err)
	check(errors.Join(land.Paint(w.Grid, true), landscape.FillSea(w.Grid)))
	return w, reaches
}

func mapOf(w *ecs.World, spacing int) *survey.Survey {
	s, err := survey.Map(w, spacing)
	check(err)
	return s
}

func sampleAt(s *survey.Survey, x, y int) survey.Sample {
	return s.Samples[y/s.Spacing*s.X+x/s.Spacing]
}

func TestInspectReadsThePoolTheCurrentTheSwellAndTheHead(t *testing.T) {
	w, tile, wind := shore(12), at(24, 16, 1), sea.Wind{Strength: 70}
	check(systems.SetWind(w, wind.Strength))
	for range 10 {
		w.Step()
	}
	want := survey.Reading{Pool: fluidgrid.Pool{Surface: 4500}, Head: 3500}
	want.East, want.South = sea.Current(w.Grid, tile, wind)
	want.Swell = sea.Swell(w.Grid, 24.5*sea.Units, 16.5*sea.Units, tile.Z, 10, wind)
	if got, err := survey.Inspect(w, tile); err != nil || got != want || got.East == 0 || got.Swell == 0 {
		t.Errorf("the sea reads %+v, %v; want %+v", got, err, want)
	}
	if got, err := survey.Inspect(w, at(3, 3, 5)); err != nil || got != (survey.Reading{}) {
		t.Errorf("the land reads %+v, %v", got, err)
	}
	if _, err := survey.Inspect(w, at(math.MinInt, 0, 0)); err == nil {
		t.Error("a tile outside the world was read")
	}
}

func TestNoRiverFallsBetweenSamplesAtAnySpacing(t *testing.T) {
	w, reaches := country(100)
	for _, spacing := range []int{1, 7, 64, fluidgrid.MaxSide} {
		s := mapOf(w, spacing)
		if across := (99 + spacing) / spacing; s.X != across || s.Y != across || len(s.Samples) != across*across {
			t.Fatalf("at a spacing of %d it is %d×%d, with %d samples", spacing, s.X, s.Y, len(s.Samples))
		}
		for _, reach := range reaches {
			if got := sampleAt(s, reach.Tile.X, reach.Tile.Y); got.Kind != survey.River || sampleAt(s, got.Tile.X, got.Tile.Y) != got {
				t.Fatalf("at a spacing of %d the river at %v is %+v", spacing, reach.Tile, got)
			}
		}
	}
}

func TestDryCountryHasEveryKindButFloodsUntilItsPlainIsWet(t *testing.T) {
	w, _ := country(100)
	set(w, at(2, 2, 5), at(3, 3, 31), fluidgrid.Open) // a pit
	hash, examples := w.Hash(), map[survey.Kind]fluidgrid.Pos{}
	for _, sample := range mapOf(w, 1).Samples {
		examples[sample.Kind] = sample.Tile
	}
	if _, flooded := examples[survey.Flood]; flooded || len(examples) != 5 || w.Hash() != hash {
		t.Fatalf("it has %v, and the hash went from %x to %x", examples, hash, w.Hash())
	}
	plain := examples[survey.Floodplain]
	plain.Z = w.Grid.OpenFloor(plain) / fluidgrid.Full
	fill(w, plain, plain)
	if got := sampleAt(mapOf(w, 1), plain.X, plain.Y); got.Kind != survey.Flood || got.Depth == 0 {
		t.Errorf("the wet plain is %+v", got)
	}
}

func TestPondsAndPitsAreBasinsAndACisternIsUnseen(t *testing.T) {
	w := shore(12)
	for _, y := range []int{4, 14, 24} {
		set(w, at(8, y, 3), at(11, y+3, 4), fluidgrid.Open)
	}
	fill(w, at(8, 14, 3), at(11, 17, 3))
	fill(w, at(8, 24, 3), at(11, 27, 3))
	set(w, at(8, 24, 4), at(11, 27, 4), fluidgrid.Wall)
	s := mapOf(w, 1)
	pit, pond, cistern, ocean := sampleAt(s, 9, 5), sampleAt(s, 9, 15), sampleAt(s, 9, 25), sampleAt(s, 24, 5)
	if got, want := fmt.Sprint(pit.Kind, pit.Depth, pond.Kind, pond.Depth, cistern.Kind, cistern.Depth, ocean.Kind, ocean.Depth), "basin 0 basin 1000 land 0 sea 4500"; got != want {
		t.Errorf("they are %s, want %s", got, want)
	}
	if east, south := sea.Current(w.Grid, ocean.Tile, sea.Wind{}); ocean.East != east || ocean.South != south || east == 0 {
		t.Errorf("the sea is %+v, want a current of %d east and %d south", ocean, east, south)
	}
}

func TestWaterRunningOverLandIsAFloodWithItsRealCurrent(t *testing.T) {
	w := shore(12)
	fill(w, at(0, 0, 5), at(5, 31, 6))
	for range 20 {
		w.Step()
	}
	s := mapOf(w, 1)
	if got := sampleAt(s, 8, 16); got.Kind != survey.Flood || got.East < 5000 || s.Tick != 20 {
		t.Errorf("at tick %d it is %+v", s.Tick, got)
	}
}

func TestASeaWallRemovesTheHazardBehindItIfItIsHighAndWhole(t *testing.T) {
	for name, c := range map[string]struct {
		levels, top, end int
		safe             bool
	}{
		"high and whole":         {12, 8, 31, true},
		"too low":                {12, 7, 31, false},
		"with a gap":             {12, 8, 30, false},
		"low, but up to the sky": {7, 6, 31, true},
	} {
		w := shore(c.levels)
		set(w, at(10, 0, 5), at(10, c.end, c.top), fluidgrid.Wall)
		s := mapOf(w, 4)
		if town, beach, ocean := sampleAt(s, 2, 2), sampleAt(s, 13, 2), sampleAt(s, 20, 2); town.Hazard == c.safe || !beach.Hazard || ocean.Hazard {
			t.Errorf("%s: the hazard is %v in the town, %v on the beach and %v at sea", name, town.Hazard, beach.Hazard, ocean.Hazard)
		}
	}
}

func TestAWorldWithNoSeaHasNoHazard(t *testing.T) {
	w, err := ecs.New(ecs.Config{Size: at(8, 8, 4)})
	check(err)
	fill(w, at(0, 0, 0), at(7, 7, 0))
	if samples := mapOf(w, 2).Samples; slices.ContainsFunc(samples, func(s survey.Sample) bool { return s.Hazard || s.Kind != survey.Basin }) {
		t.Errorf("the samples are %+v", samples)
	}
}

func TestABadSpacingNamesTheRange(t *testing.T) {
	for _, spacing := range []int{math.MinInt, 0, math.MaxInt} {
		if _, err := survey.Map(shore(6), spacing); !errors.Is(err, fluidgrid.ErrInvalid) || !strings.Contains(err.Error(), "from 1 to 16384") {
			t.Errorf("%d gives %v", spacing, err)
		}
	}
}

// One operation is a map with a sample every four tiles, of land that has been mapped before.
func BenchmarkMap(b *testing.B) {
	for _, side := range []int{256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w, _ := country(side)
			mapOf(w, 4)
			for b.Loop() {
				mapOf(w, 4)
			}
		})
	}
}
