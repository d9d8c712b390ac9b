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
func floodingCaves(t failer, side int, preset Preset) world {
	w, random := newWorld(t, Config{Size: at(side, side, 32), Preset: preset}), rand.New(rand.NewPCG(1, 2))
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

// wideFall pours along one whole side of a lake that is exactly full, so that no splash finds room.
func wideFall(t failer, side int) (step func()) {
	w := newWorld(t, Config{Size: at(side, side, 8), Preset: Fortress})
	w.fill(box(0, 0, 0, side-1, side-1, 0), Water)
	return func() {
		w.fillTo(box(0, 0, 6, 0, side-1, 6), Water, 300)
		w.Step()
	}
}

func BenchmarkFlood(b *testing.B) {
	floods := []struct {
		name  string
		build func() func()
	}{
		{"automaton/256", automaton},
		{"dam/64", func() func() { return damBreak(b, 64, Config{}).Step }},
		{"dam/256", func() func() { return damBreak(b, 256, Config{}).Step }},
		{"dam/1024", func() func() { return damBreak(b, 1024, Config{}).Step }},
		{"dam/1024/two_workers", func() func() { return damBreak(b, 1024, Config{Workers: 2}).Step }},
		{"hills/256", func() func() { return floodedHills(b, 256, Config{}).Step }},
		{"caves/256", func() func() { return floodingCaves(b, 256, Natural).Step }},
		{"fortress/dam/256", func() func() { return damBreak(b, 256, fortress).Step }},
		{"fortress/hills/256", func() func() { return floodedHills(b, 256, fortress).Step }},
		{"fortress/waterfall/256", func() func() { return wideFall(b, 256) }},
		{"fortress/caves/256", func() func() { return floodingCaves(b, 256, Fortress).Step }},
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
func waterworks(t failer, config Config) (step func()) {
	config.Size, config.Edges = at(160, 128, 12), Edges{East: DrainEdge}
	w := newWorld(t, config)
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
	step := waterworks(b, Config{})
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	skipIfShort(t)
	for _, config := range []Config{{}, {Workers: 2}} {
		if allocations := testing.AllocsPerRun(200, waterworks(t, config)); allocations != 0 {
			t.Errorf("with %+v, a step allocates %v times", config, allocations)
		}
	}
}

func TestASteadyFortressStepAllocatesNothing(t *testing.T) {
	w := sideViewOf(t, Config{Preset: Fortress, Edges: Edges{East: DrainEdge}},
		".....................",
		"#....................",
		"#...#................",
		"#...#................",
		"#...#####............",
		"#...#####.###########",
		"#.........###########",
	)
	step := func() {
		w.moved(w.Push(at(0, 0, 6), Water, 70, "spring"))
		w.Step()
	}
	for range 3000 {
		step()
	}
	if allocations := testing.AllocsPerRun(5, func() {
		for range 100 {
			step()
		}
	}); allocations != 0 || w.Ledger(Water).Removed == 0 {
		t.Errorf("100 steps allocate %v times, and the ledger is %+v", allocations, w.Ledger(Water))
	}
}

// cistern is one level of a square, full, with a shaft in two corners. If it is roofed, they rise through the roof.
func cistern(t failer, side int, preset Preset, fluid Fluid, roofed bool) (w world, inlet, outlet Pos) {
	w, far := newWorld(t, Config{Size: at(side, side, 4), Preset: preset}), side-1
	inlet, outlet = at(0, 0, 0), at(far, far, 0)
	if roofed {
		w.set(box(0, 0, 1, far, far, 3), wall)
		w.set(box(0, 0, 1, 0, 0, 3), open)
		w.set(box(far, far, 1, far, far, 3), open)
		inlet.Z, outlet.Z = 3, 2
	}
	w.fill(box(0, 0, 0, far, far, inlet.Z), fluid)
	w.settle(100)
	return w, inlet, outlet
}

// One operation is a tick of pushing into a full cistern, with or without some being drawn from its far corner.
func BenchmarkCistern(b *testing.B) {
	for _, c := range []struct {
		name   string
		preset Preset
		fluid  Fluid
		roofed bool
	}{
		{"natural", Natural, Water, true}, {"fortress", Fortress, Water, true},
		{"magma", Natural, Magma, true}, {"open_fortress", Fortress, Water, false},
	} {
		for _, drawn := range []int{0, 800} {
			for _, side := range []int{32, 320} {
				b.Run(fmt.Sprintf("%s/drawn_%d/%d", c.name, drawn, side*side), func(b *testing.B) {
					w, inlet, outlet := cistern(b, side, c.preset, c.fluid, c.roofed)
					for b.Loop() {
						w.moved(w.Take(outlet, c.fluid, drawn, "drawn"))
						w.moved(w.Push(inlet, c.fluid, 1000, "pump"))
						w.Step()
					}
				})
			}
		}
	}
}

// One operation is a lake of water meeting one of magma, along a front of 256 tiles, until the steam has gone.
func BenchmarkReactionAndSteam(b *testing.B) {
	for b.Loop() {
		w := newWorld(b, Config{Size: at(64, 256, 16)})
		w.set(box(0, 0, 8, 63, 255, 8), wall)
		w.fill(box(0, 0, 0, 31, 255, 3), Water)
		w.fill(box(32, 0, 0, 63, 255, 3), Magma)
		w.settle(2000)
		b.ReportMetric(float64(w.Tick()), "ticks")
	}
}

// One operation is a bucket scooped from a still sea and poured back.
func BenchmarkScoop(b *testing.B) {
	for _, side := range []int{32, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := stillSea(b, side)
			for b.Loop() {
				w.moved(w.Spill(at(16, 16, 0), Water, w.moved(w.Scoop(at(16, 16, 0), Water, Full, Held)), Held))
			}
		})
	}
}
