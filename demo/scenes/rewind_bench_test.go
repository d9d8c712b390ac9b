package scenes_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/scene"
)

// leaking is the scene "leak", 256×256×64, some time after the leak has sprung, with bodies lying all over it.
func leaking(t testing.TB, bodies int) *ecs.World {
	s, err := scenes.Load("leak", scene.Options{})
	check(t, err)
	w, random := s.World, rand.New(rand.NewPCG(1, 2))
	for i := range bodies {
		tile := w.Grid.Ground(fluidgrid.Pos{X: random.IntN(256), Y: random.IntN(256), Z: 63}).Above()
		if i%4 == 0 {
			_, err = systems.SpawnCreature(w, tile, 0)
		} else {
			_, err = systems.SpawnItem(w, tile, 0, fluidgrid.Oak)
		}
		check(t, err)
	}
	run(s, 200)
	return w
}

const rewindTicks = 8

// stopwatch times several things in turn within one loop, so that their ratios are from one run.
type stopwatch map[string]time.Duration

func (s stopwatch) time(name string, do func()) {
	start := time.Now()
	do()
	s[name] += time.Since(start)
}

func (s stopwatch) report(b *testing.B) {
	for name, total := range s {
		b.ReportMetric(float64(total.Microseconds())/float64(b.N), "µs/"+name)
	}
}

func (s stopwatch) reportRatio(b *testing.B, of, to string) {
	b.ReportMetric(float64(s[of])/float64(s[to]), of+"/"+to)
}

func benchmarkBodies(b *testing.B, benchmark func(*testing.B, *ecs.World, stopwatch)) {
	for _, size := range []struct {
		name   string
		bodies int
	}{{"no_bodies", 0}, {"5000_bodies", 5000}, {"50000_bodies", 50_000}} {
		b.Run(size.name, func(b *testing.B) {
			watch := stopwatch{}
			benchmark(b, leaking(b, size.bodies), watch)
			watch.report(b)
		})
	}
}

// A snapshot's cost includes the chunks that the step after it must copy, so that step is timed against one with none.
func BenchmarkSnapshotAndSave(b *testing.B) {
	benchmarkBodies(b, func(b *testing.B, w *ecs.World, watch stopwatch) {
		var start, snapshot ecs.Snapshot
		var save bytes.Buffer
		check(b, w.Snapshot(&start))
		for b.Loop() {
			check(b, w.Restore(&start))
			w.Step()
			w.Step()
			watch.time("step", w.Step)
			watch.time("snapshot", func() {
				check(b, w.Snapshot(&snapshot))
				w.Step()
			})
			save.Reset()
			watch.time("save", func() { check(b, w.Save(&save)) })
		}
		watch["snapshot"] -= watch["step"]
		watch.reportRatio(b, "save", "snapshot")
		b.ReportMetric(float64(save.Len()), "bytes/save")
	})
}

// Each operation takes the same ticks straight on, and then again after a rewind.
func BenchmarkRewind(b *testing.B) {
	benchmarkBodies(b, func(b *testing.B, w *ecs.World, watch stopwatch) {
		var start, snapshot ecs.Snapshot
		var ring [rewindTicks]ecs.Snapshot
		check(b, w.Snapshot(&start))
		step := func() {
			for range rewindTicks {
				w.Step()
			}
		}
		step()
		check(b, w.Snapshot(&snapshot))
		for b.Loop() {
			check(b, w.Restore(&start))
			step() // so that the next ticks have nothing to copy
			watch.time("step", step)
			watch.time("replay", func() {
				check(b, w.Restore(&snapshot))
				step()
			})
			watch.time("replay_with_snapshots", func() {
				check(b, w.Restore(&snapshot))
				for i := range ring {
					w.Step()
					check(b, w.Snapshot(&ring[i]))
				}
			})
		}
		watch.reportRatio(b, "replay", "step")
		watch.reportRatio(b, "replay_with_snapshots", "step")
	})
}

func BenchmarkLoadForkHashAndDiff(b *testing.B) {
	benchmarkBodies(b, func(b *testing.B, w *ecs.World, watch stopwatch) {
		var save bytes.Buffer
		check(b, w.Save(&save))
		for b.Loop() {
			var fork *ecs.World
			var err error
			watch.time("load", func() { _, err = scene.Resume(bytes.NewReader(save.Bytes()), scene.Options{}) })
			check(b, err)
			watch.time("fork", func() { fork, err = w.Fork() })
			check(b, err)
			watch.time("hash", func() { w.Hash() })
			watch.time("diff", func() { _ = ecs.Diff(w, fork) })
		}
	})
}

// https://github.com/dimforge/rapier/issues/991
func TestARingOfSnapshotsTakesMemoryOnlyForWhatChanges(t *testing.T) {
	w := leaking(t, 1000)
	var ring [rewindTicks]ecs.Snapshot
	cursor := w.Grid.NewCursor()
	lap := func() (allocated, kept uint64) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 5 {
			for i := range ring {
				check(t, w.Snapshot(&ring[i]))
				w.Step()
			}
			_ = slices.Collect(cursor.Changed()) // the renderer catches up
			check(t, w.Restore(&ring[0]))
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		return (after.TotalAlloc - before.TotalAlloc) / (5 * rewindTicks), after.HeapAlloc
	}
	_, keptFirst := lap()
	allocated, kept := lap()
	changed := len(slices.Collect(cursor.Changed()))
	const bytesAChunk = 200_000
	if changed == 0 || changed > 8 || allocated > uint64(changed)*bytesAChunk || kept > keptFirst+bytesAChunk {
		t.Errorf("a rewind changes %d chunks, a tick allocates %d bytes, and the heap went from %d to %d", changed, allocated, keptFirst, kept)
	}
	runtime.KeepAlive(&ring)
}
