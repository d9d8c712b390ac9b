package fluidgrid_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

// floodTicks is how long each flood runs. Floods change as they spread, so one operation is a whole run.
const floodTicks = 1000

func benchmarkFlood(b *testing.B, build func() (step func())) {
	for range b.N {
		b.StopTimer()
		step := build()
		b.StartTimer()
		for range floodTicks {
			step()
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*floodTicks), "µs/tick")
}

// automaton is the yardstick: the dam break under the rule that games usually
// write, where each wet tile falls and then evens out with its neighbours.
func automaton() (step func()) {
	const side, area, levels = 256, 256 * 256, 32
	tiles := make([]int16, area*levels)
	for i := range tiles {
		if i%side < side/4 && i < 24*area {
			tiles[i] = Full
		}
	}
	return func() {
		for i, here := range tiles {
			if here == 0 {
				continue
			}
			even := func(other int) {
				if excess := (here - tiles[other]) / 2; excess > 0 {
					here, tiles[other] = here-excess, tiles[other]+excess
				}
			}
			if i >= area {
				falling := min(here, Full-tiles[i-area])
				here, tiles[i-area] = here-falling, tiles[i-area]+falling
			}
			if i%side > 0 {
				even(i - 1)
			}
			if i%side < side-1 {
				even(i + 1)
			}
			if i%area >= side {
				even(i - side)
			}
			if i%area < area-side {
				even(i + side)
			}
			tiles[i] = here
		}
	}
}

// floodingCaves is a lake that has broken into winding tunnels on several levels.
func floodingCaves(t failer, side int) world {
	w, random := sized(t, side, side, 32), rand.New(rand.NewPCG(1, 2))
	w.set(box(0, 0, 0, side-1, side-1, 19), wall)
	rock := box(0, 0, 1, side-1, side-1, 17)
	for range side / 4 {
		p := at(random.IntN(side), random.IntN(side), 16)
		if random.IntN(4) == 0 {
			w.set(box(p.X, p.Y, 16, p.X, p.Y, 19), open)
		}
		for range 30 {
			heading := Direction(random.IntN(4))
			for range 2 + random.IntN(8) {
				if p = p.Toward(heading); rock.Contains(p) {
					w.set(Box{Min: p, Max: p.Add(at(1, 1, 1))}.Intersect(rock), open)
				}
			}
			p.Z -= random.IntN(2)
		}
	}
	w.fill(box(0, 0, 20, side-1, side-1, 25), Water)
	return w
}

func BenchmarkFlood(b *testing.B) {
	floods := []struct {
		name  string
		build func() func()
	}{
		{"automaton/256", automaton},
		{"dam/64", func() func() { return damBreak(b, 64, 1).Step }},
		{"dam/256", func() func() { return damBreak(b, 256, 1).Step }},
		{"dam/1024", func() func() { return damBreak(b, 1024, 1).Step }},
		{"dam/1024/two_workers", func() func() { return damBreak(b, 1024, 2).Step }},
		{"hills/256", func() func() { return floodedHills(b, 256, 1).Step }},
		{"caves/256", func() func() { return floodingCaves(b, 256).Step }},
	}
	for _, flood := range floods {
		b.Run(flood.name, func(b *testing.B) { benchmarkFlood(b, flood.build) })
	}
}

func stillSea(t failer, side int) world {
	w := sized(t, side, side, 32)
	w.fill(box(0, 0, 0, side-1, side-1, 15), Water)
	w.settle(100)
	return w
}

func BenchmarkIdleStep(b *testing.B) {
	for _, side := range []int{32, 256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := stillSea(b, side)
			for b.Loop() {
				w.Step()
			}
		})
	}
}

// One operation is a bucket poured into a still sea, and every step until it sleeps again.
func BenchmarkBucketInASea(b *testing.B) {
	for _, side := range []int{256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := stillSea(b, side)
			for b.Loop() {
				w.moved(w.Pour(at(100, 100, 16), Water, Full))
				for !w.Asleep() {
					w.Step()
				}
			}
		})
	}
}

func BenchmarkBuildAndDigInASea(b *testing.B) {
	for _, side := range []int{64, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := stillSea(b, side)
			for b.Loop() {
				w.set(at(40, 40, 0).Box(), wall)
				w.set(at(40, 40, 0).Box(), open)
				w.Step()
			}
		})
	}
}

// waterworks runs for ever: a spring, a waterfall, a flooded tunnel, and a drain.
func waterworks(t failer, workers int) (step func()) {
	w := newWorld(t, Config{Size: at(160, 128, 12), Edges: Edges{East: DrainEdge}, Workers: workers})
	w.set(box(0, 0, 0, 19, 127, 7), wall)
	w.set(box(60, 0, 0, 69, 127, 11), wall)
	w.set(box(60, 60, 0, 69, 62, 0), open)
	w.fill(box(20, 0, 0, 59, 127, 2), Water)
	step = func() {
		w.moved(w.Push(at(15, 64, 8), Water, 800, "spring"))
		w.Step()
	}
	for range 3000 {
		step()
	}
	return step
}

func BenchmarkSteadyStep(b *testing.B) {
	step := waterworks(b, 1)
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	skipIfShort(t)
	for _, workers := range []int{1, 2} {
		if allocations := testing.AllocsPerRun(200, waterworks(t, workers)); allocations != 0 {
			t.Errorf("a step on %d workers allocates %v times", workers, allocations)
		}
	}
}

// One operation is a tick of pushing water through a flooded cistern, and drawing some from it.
func BenchmarkCistern(b *testing.B) {
	for _, side := range []int{32, 320} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			w, far := sized(b, side, side, 4), side-1
			w.set(box(0, 0, 1, far, far, 3), wall)
			w.set(box(0, 0, 1, 0, 0, 3), open)
			w.set(box(far, far, 1, far, far, 3), open)
			w.fill(w.Bounds(), Water)
			for b.Loop() {
				w.moved(w.Push(at(0, 0, 3), Water, 1000, "pump"))
				w.moved(w.Take(at(far, far, 2), Water, 800, "drawn"))
				w.Step()
			}
		})
	}
}
