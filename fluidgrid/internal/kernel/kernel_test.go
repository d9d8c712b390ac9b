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
			r.PullEast[x], r.PullSouth[x], r.PullWest[x], r.PullNorth[x] = maxShare*velocity(), maxShare*velocity(), velocity(), velocity()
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

// randomMarks makes whole vectors due or not, since the vector code does as many as sixteen cells at once.
func randomMarks(random *rand.Rand, count int) []Marks {
	marks := make([]Marks, count)
	for y := range marks {
		marks[y] = Marks{Due: ^uint32(0xffff << (16 * random.IntN(4))), HeldEast: random.Uint32(), Wet: random.Uint32()}
	}
	return marks
}

func laneByLane(f *Fluid, rows []Row, marks []Marks) {
	eachDue := func(do func(y, x int, mark func(*uint32, bool))) {
		for y := range marks {
			for x := 1; x <= Width; x++ {
				if bit := uint32(1) << (x - 1); marks[y].Due&bit != 0 {
					do(y, x, func(mask *uint32, set bool) { *mask = *mask&^bit | bit*uint32(pick(set, 1, 0)) })
				}
			}
		}
	}
	eachDue(func(y, x int, mark func(*uint32, bool)) {
		east, south, accelerated := advanceLane(f, &rows[y+1], &rows[y+2], x)
		mark(&marks[y].HeldEast, east)
		mark(&marks[y].HeldSouth, south)
		mark(&marks[y].Accelerated, accelerated)
	})
	eachDue(func(y, x int, mark func(*uint32, bool)) {
		moved, wet := applyLane(&rows[y], &rows[y+1], x)
		mark(&marks[y].Moved, moved)
		mark(&marks[y].Wet, wet)
	})
}

var someFluids = []Fluid{{Gravity, 1, 40, 10}, {0, 2, 100, 25}, {0, 0, 100, 25}}

// generated is a sub-step in each kind of code that this processor can run.
var generated = map[string]func(*Fluid, []Row, []Marks){
	"portable": func(f *Fluid, rows []Row, marks []Marks) { advancePortable(f, rows, marks); applyPortable(rows, marks) },
}

func TestGeneratedCodeMatchesItsSourceBitForBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fluid, count := rapid.SampledFrom(someFluids).Draw(t, "fluid"), rapid.IntRange(1, Width).Draw(t, "rows")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		startRows, startMarks := randomRows(random, count), randomMarks(random, count)
		wantRows, wantMarks := slices.Clone(startRows), slices.Clone(startMarks)
		laneByLane(&fluid, wantRows, wantMarks)

		for name, subStep := range generated {
			rows, marks := slices.Clone(startRows), slices.Clone(startMarks)
			subStep(&fluid, rows, marks)
			if !slices.Equal(rows, wantRows) || !slices.Equal(marks, wantMarks) {
				t.Fatalf("the %s code differs from the lane functions", name)
			}
		}
	})
}

func TestAFaceIsTheSameFromEitherSideAndNeverOverdraws(t *testing.T) {
	side := rapid.Custom(func(t *rapid.T) Side {
		bed := 500 * rapid.Int32Range(0, 4).Draw(t, "bed")
		return Side{bed + rapid.Int32Range(0, 30_000).Draw(t, "depth"), bed, rapid.Int32Range(-maxShare*maxSpeed, maxShare*maxSpeed).Draw(t, "pull")}
	})
	rapid.Check(t, func(t *rapid.T) {
		fluid, near, far := rapid.SampledFrom(someFluids).Draw(t, "fluid"), side.Draw(t, "near"), side.Draw(t, "far")
		before := rapid.Int32Range(-maxSpeed, maxSpeed).Draw(t, "velocity")

		velocity, flow := Face(&fluid, near, far, before)
		near.Pull, far.Pull = -near.Pull, -far.Pull
		if v, f := Face(&fluid, far, near, -before); v != -velocity || f != -flow {
			t.Fatalf("one way gives %d, %d and the other %d, %d", velocity, flow, v, f)
		}
		if 4*flow > near.Level-near.Bed || -4*flow > far.Level-far.Bed {
			t.Fatalf("a flow of %d is over a quarter of the depth", flow)
		}
	})
}
