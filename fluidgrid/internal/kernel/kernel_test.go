package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// randomRows mixes every kind of cell: dry, shallow, deep, near its ceiling, closed and irregular.
func randomRows(random *rand.Rand, count int) []Row {
	upTo := func(limits ...int32) int32 { return random.Int32N(limits[random.IntN(len(limits))]) }
	velocity := func() int32 { return (1 - 2*upTo(2)) * upTo(1, 100, maxSpeed) }
	rows := make([]Row, count+2)
	for y := range rows {
		r := &rows[y]
		for x := range r.Level {
			r.Bed[x] = 500 * upTo(1, 2, 8)
			r.Level[x] = r.Bed[x] + upTo(1, 100, 3000, 4_000_000)
			r.Brim[x] = r.Level[x] + upTo(1, 500, 100_000, 100_000)
			r.InflowEast[x], r.InflowSouth[x] = velocity(), velocity()
			r.VelocityEast[x], r.VelocitySouth[x], r.Unrest[x] = velocity(), velocity(), upTo(1, 10)
			switch random.IntN(20) {
			case 0:
				r.Bed[x] = Closed
			case 1:
				r.Brim[x] = Irregular
			}
		}
	}
	return rows
}

func laneByLane(f *Fluid, rows []Row) (advanced, applied []Marks) {
	advanced, applied = make([]Marks, len(rows)-2), make([]Marks, len(rows)-2)
	mark := func(mask *uint32, x int, set bool) { *mask |= uint32(pick(set, 1, 0)) << (x - 1) }
	for y := range advanced {
		for x := 1; x <= Width; x++ {
			east, south, restless := advanceLane(f, &rows[y+1], &rows[y+2], x)
			mark(&advanced[y].HeldEast, x, east)
			mark(&advanced[y].HeldSouth, x, south)
			mark(&advanced[y].Restless, x, restless)
		}
	}
	for y := range applied {
		for x := 1; x <= Width; x++ {
			restless, wet := applyLane(&rows[y], &rows[y+1], x)
			mark(&applied[y].Restless, x, restless)
			mark(&applied[y].Wet, x, wet)
		}
	}
	return advanced, applied
}

var someFluids = []Fluid{{Gravity, 4, 40}, {0, 3, 100}, {0, 31, 100}}

// On a CPU with AVX2, Advance and Apply are the vector code.
func TestGeneratedCodeMatchesItsSourceBitForBit(t *testing.T) {
	generated := map[string]struct {
		advance func(*Fluid, []Row, []Marks)
		apply   func([]Row, []Marks)
	}{"portable": {advancePortable, applyPortable}, "native": {Advance, Apply}}

	rapid.Check(t, func(t *rapid.T) {
		fluid, count := rapid.SampledFrom(someFluids).Draw(t, "fluid"), rapid.IntRange(1, Width).Draw(t, "rows")
		start := randomRows(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), count)
		want := slices.Clone(start)
		wantAdvanced, wantApplied := laneByLane(&fluid, want)

		for name, code := range generated {
			rows, marks := slices.Clone(start), make([]Marks, count)
			if code.advance(&fluid, rows, marks); !slices.Equal(marks, wantAdvanced) {
				t.Fatalf("%s advance marks %v, want %v", name, marks, wantAdvanced)
			}
			if code.apply(rows, marks); !slices.Equal(marks, wantApplied) {
				t.Fatalf("%s apply marks %v, want %v", name, marks, wantApplied)
			}
			if !slices.Equal(rows, want) {
				t.Fatalf("%s rows differ from the lane functions'", name)
			}
		}
	})
}

func TestAFaceIsTheSameFromEitherSideAndNeverOverdraws(t *testing.T) {
	side := rapid.Custom(func(t *rapid.T) Side {
		bed := 500 * rapid.Int32Range(0, 4).Draw(t, "bed")
		return Side{bed + rapid.Int32Range(0, 30_000).Draw(t, "depth"), bed, rapid.Int32Range(-maxSpeed, maxSpeed).Draw(t, "inflow")}
	})
	rapid.Check(t, func(t *rapid.T) {
		fluid, near, far := rapid.SampledFrom(someFluids).Draw(t, "fluid"), side.Draw(t, "near"), side.Draw(t, "far")
		before := rapid.Int32Range(-maxSpeed, maxSpeed).Draw(t, "velocity")

		velocity, flow := Face(&fluid, near, far, before)
		near.Inflow, far.Inflow = -near.Inflow, -far.Inflow
		if v, f := Face(&fluid, far, near, -before); v != -velocity || f != -flow {
			t.Fatalf("one way gives %d, %d and the other %d, %d", velocity, flow, v, f)
		}
		if 4*flow > near.Level-near.Bed || -4*flow > far.Level-far.Bed {
			t.Fatalf("a flow of %d is over a quarter of the depth", flow)
		}
	})
}

func BenchmarkRows(b *testing.B) {
	rows, marks := randomRows(rand.New(rand.NewPCG(1, 2)), Width), make([]Marks, Width)
	b.Run("native", func(b *testing.B) {
		for b.Loop() {
			Advance(&someFluids[0], rows, marks)
			Apply(rows, marks)
		}
	})
	b.Run("portable", func(b *testing.B) {
		for b.Loop() {
			advancePortable(&someFluids[0], rows, marks)
			applyPortable(rows, marks)
		}
	})
}
