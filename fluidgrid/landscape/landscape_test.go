package landscape_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var coast = fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 5500}

// crags is steep, full of pits, and slopes no way in particular.
func crags(seed uint32) *landscape.Heightmap {
	h := &landscape.Heightmap{X: 150, Y: 110}
	for i := range h.X * h.Y {
		h.Heights = append(h.Heights, int32(30*landscape.Noise(i%h.X, i/h.X, 23, seed)+9*landscape.Noise(i%h.X, i/h.X, 5, seed+1)))
	}
	return h
}

func TestEveryPaintedBedDescendsGentlyAndGrowsAllTheWayOut(t *testing.T) {
	size := fluidgrid.Pos{X: 150, Y: 110, Z: 48}
	for seed := range uint32(12) {
		land, edges := crags(seed), []fluidgrid.Edges{coast, {North: fluidgrid.DrainEdge}, {}}[seed%3]
		if seed%2 == 0 {
			land = must(landscape.Generate(size, uint64(seed)))
		}
		grid, reaches := must(fluidgrid.New(fluidgrid.Config{Size: size, Edges: edges})), must(land.CarveRivers(edges, 200))
		if err := land.Paint(grid, true); err != nil || len(reaches) < 50 {
			t.Fatalf("seed %d: %d reaches, %v", seed, len(reaches), err)
		}
		sea := landscape.ReachedBySea(grid, edges.SeaLevel)
		for _, r := range reaches {
			if bed := grid.OpenFloor(r.Tile); bed != r.Tile.Z*fluidgrid.Full || r.Bank <= r.Tile.Z {
				t.Fatalf("seed %d: %+v is painted at %d", seed, r, bed)
			}
			if r.Next >= 0 {
				next := reaches[r.Next]
				if step := next.Tile.Add(fluidgrid.Pos{X: -r.Tile.X, Y: -r.Tile.Y, Z: -r.Tile.Z}); step.X*step.X+step.Y*step.Y != 1 ||
					step.Z > 0 || step.Z < -1 || next.Catchment <= r.Catchment || next.Radius < r.Radius {
					t.Fatalf("seed %d: %+v runs into %+v", seed, r, next)
				}
			} else if edges == coast && r.Tile.X < size.X-1 && !sea[r.Tile.Y*size.X+r.Tile.X] || edges.North == fluidgrid.DrainEdge && r.Tile.Y > 0 {
				t.Fatalf("seed %d: a river ends inland at %v", seed, r.Tile)
			}
		}
	}
}

func TestABedHasAFloodplainBesideItThatIsNoLower(t *testing.T) {
	land := must(landscape.Generate(fluidgrid.Pos{X: 192, Y: 128, Z: 30}, 3))
	must(land.CarveRivers(fluidgrid.Edges{East: fluidgrid.DrainEdge}, 0))
	banks := 0
	for i, cover := range land.Covers[:len(land.Covers)-land.X-1] {
		for south := i + land.X - min(i%land.X, 1); cover == landscape.Riverbed && south <= i+land.X+1 && i%land.X < land.X-1; south++ {
			if land.Covers[south] == landscape.Riverbed {
				continue
			}
			if banks++; land.Covers[south] != landscape.Floodplain || land.Heights[south] <= land.Heights[i] {
				t.Fatalf("the bed at %d, %d has a bank of cover %d, %d mB higher", i%land.X, i/land.X, land.Covers[south], land.Heights[south]-land.Heights[i])
			}
		}
	}
	if banks < 100 {
		t.Errorf("there are only %d tiles of bank", banks)
	}
}

func TestTheSeaIsFilledUnderABridgeAndOverARamp(t *testing.T) {
	grid := must(fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 4, Y: 1, Z: 8}, Edges: coast}))
	if err := errors.Join(
		grid.SetTile(fluidgrid.Pos{X: 2, Z: 7}, fluidgrid.Tile{Shape: fluidgrid.Floor}), grid.SetTile(fluidgrid.Pos{}, fluidgrid.Tile{Shape: fluidgrid.Ramp}), landscape.FillSea(grid),
	); err != nil {
		t.Fatal(err)
	}
	if got := grid.Ledger(fluidgrid.Water).Grid; got != 4*5500-500 {
		t.Errorf("it holds %d mB", got)
	}
}

func TestASeedGivesItsOwnLand(t *testing.T) {
	heights := func(seed uint64) []int32 {
		return must(landscape.Generate(fluidgrid.Pos{X: 40, Y: 40, Z: 20}, seed)).Heights
	}
	if first := heights(1); !slices.Equal(first, heights(1)) || slices.Equal(first, heights(2)) {
		t.Error("the land does not follow the seed")
	}
}

func TestBadLandIsRefusedWithTheCause(t *testing.T) {
	_, huge := landscape.Generate(fluidgrid.Pos{X: 1 << 20, Y: 1, Z: 1}, 0)
	_, small := crags(0).CarveRivers(coast, 3)
	_, short := (&landscape.Heightmap{X: 2, Y: 2}).CarveRivers(coast, 0)
	misfit := crags(0).Paint(must(fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 9, Y: 9, Z: 9}})), false)
	for want, err := range map[string]error{"size x": huge, "from 16 to": small, "has 0 heights": short, "does not match": misfit} {
		if !errors.Is(err, fluidgrid.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func BenchmarkGenerateCarveAndPaint(b *testing.B) {
	for _, side := range []int{320, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			size := fluidgrid.Pos{X: side, Y: side, Z: 48}
			for b.Loop() {
				land, grid := must(landscape.Generate(size, 1)), must(fluidgrid.New(fluidgrid.Config{Size: size, Edges: coast}))
				must(land.CarveRivers(coast, 0))
				if err := errors.Join(land.Paint(grid, false), landscape.FillSea(grid)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
