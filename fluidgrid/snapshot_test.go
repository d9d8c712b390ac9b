package fluidgrid_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	. "github.com/sluice/sluice/fluidgrid"
)

func (w world) saved() []byte {
	w.t.Helper()
	var save bytes.Buffer
	w.ok(w.Save(&save, nil))
	return save.Bytes()
}

func (w world) reloaded() world {
	w.t.Helper()
	g, _, err := Load(bytes.NewReader(w.saved()), Config{})
	w.ok(err)
	return world{g, w.t}
}

func (w world) expectSame(other *Grid) {
	w.t.Helper()
	if d := Diff(w.Grid, other); d != nil || w.Hash() != other.Hash() || w.Asleep() != other.Asleep() {
		w.t.Fatalf("tick %d: the grids differ: %v", w.Tick(), d)
	}
}

// interrupt does to a grid, at random, one of the things that should make no difference to it.
func (c cave) interrupt(w world, random *rand.Rand) {
	wander := func(w world) {
		for range random.IntN(4) {
			c.randomEdit(w, random)
			w.run(random.IntN(12))
		}
	}
	switch random.IntN(12) {
	case 0:
		*w.Grid = *w.reloaded().Grid
	case 1:
		parent := *w.Grid
		*w.Grid = *w.Fork()
		wander(world{&parent, w.t})
	case 2, 3:
		snapshot := w.Snapshot()
		wander(w)
		w.ok(w.Restore(snapshot))
	case 4:
		twin := w.reloaded()
		wander(w)
		w.ok(w.Restore(twin.Snapshot()))
	case 5, 6:
		w.Snapshot()
	}
}

func TestSavesSnapshotsAndForksChangeNothing(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		c := drawAnyCave(t)
		history := func(interrupt func(world)) (hashes []uint64) {
			check := func(w world) {
				interrupt(w)
				hashes = append(hashes, c.readings(w))
			}
			w := c.play(t, check)
			for range 30 {
				w.run(17)
				check(w)
			}
			return hashes
		}
		random := rand.New(rand.NewPCG(c.seed, 1))
		straight := history(func(world) {})
		for i, hash := range history(func(w world) { c.interrupt(w, random) }) {
			if hash != straight[i] {
				t.Fatalf("the runs part at check %d", i)
			}
		}
	})
}

// A sponge is full of junctions, which a restore must mend and a load must find again.
func TestASpongeGoesOnExactlyFromAnySnapshotInAnyOrder(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		w, random := sponge(t, seed, Config{Preset: Preset(seed % 2)}), rand.New(rand.NewPCG(seed, 1))
		c := cave{area: w.Bounds(), fluids: 1}
		var snapshots []*Snapshot
		advance := func(w world, leg int) {
			random := rand.New(rand.NewPCG(seed, uint64(leg)))
			c.randomEdit(w, random)
			w.run(random.IntN(40))
		}
		const legs = 8
		for leg := range legs + 1 {
			snapshots = append(snapshots, w.Snapshot())
			advance(w, leg)
		}
		for range 2 * legs {
			leg, want := random.IntN(legs), w.Fork()
			w.ok(errors.Join(w.Restore(snapshots[leg]), want.Restore(snapshots[leg+1])))
			loaded := w.reloaded()
			advance(w, leg)
			advance(loaded, leg)
			w.expectSame(want)
			loaded.expectSame(want)
		}
	})
}

func TestRestoreTellsCursorsOfJustTheChunksThatChange(t *testing.T) {
	w := stillSea(t, 8*ChunkSide)
	snapshot, cursor := w.Snapshot(), w.NewCursor()
	w.set(at(240, 240, 30).Box(), wall)
	w.moved(w.Pour(at(48, 48, 16), Water, 100))
	w.run(3)
	_ = slices.Collect(cursor.Changed())

	w.ok(w.Restore(snapshot))
	if got, want := slices.Collect(cursor.Changed()), []Box{box(32, 32, 0, 63, 63, 31), box(224, 224, 0, 255, 255, 31)}; !slices.Equal(got, want) {
		t.Errorf("the cursor yields %v, want %v", got, want)
	}
}

func TestForksRunBesideTheirParent(t *testing.T) {
	w := floodedHills(t, 70, Config{})
	w.run(20)
	play := func(w world, x int) {
		w.set(box(x, 10, 0, x+2, 60, 30), open)
		w.run(40)
	}
	var running sync.WaitGroup
	forks, twins := []world{w}, []world{w.reloaded()}
	for range 3 {
		forks, twins = append(forks, world{w.Fork(), t}), append(twins, w.reloaded())
	}
	for i, fork := range forks {
		running.Go(func() { play(fork, 15*i) })
	}
	running.Wait()
	for i, twin := range twins {
		play(twin, 15*i)
		twin.expectSame(forks[i].Grid)
	}
}

func TestASnapshotOfAnotherKindOfGridIsRefused(t *testing.T) {
	w := sized(t, 4, 4, 4)
	for cause, snapshot := range map[string]*Snapshot{
		"empty":          {},
		"size (5, 4, 4)": sized(t, 5, 4, 4).Snapshot(),
		"edges":          newWorld(t, Config{Size: w.Size(), Edges: Edges{East: DrainEdge}}).Snapshot(),
		"no fluid 1":     newWorld(t, Config{Size: w.Size(), Fluids: DefaultFluids()[:1]}).Snapshot(),
	} {
		if err := w.Restore(snapshot); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestDiffNamesTheFirstDifference(t *testing.T) {
	still := func() world {
		w := sized(t, 70, 3, 4)
		w.fill(box(0, 0, 0, 69, 2, 0), Water)
		w.settle(100)
		return w
	}
	move := func(w world, from, to Pos) { w.moved(w.Transfer(from, to, Water, 300)) }
	for want, change := range map[string]func(a, b world){
		"tick: ": func(_, b world) { b.Step() },
		"terrain at (40, 1, 3): granite open, against oak floor": func(_, b world) {
			b.set(at(40, 1, 3).Box(), Tile{Shape: Floor, Material: Oak})
			move(b, at(0, 0, 0), at(1, 0, 1))
		},
		"fluid at (65, 2, 0): 1000 mB of water, against 700 mB of water": func(_, b world) { move(b, at(65, 2, 0), at(66, 2, 1)) },
		"momentum at (33, 0, 0): velocities [0 0], pulls [0 0 0 0], unrest 0": func(_, b world) {
			b.moved(b.Take(at(33, 0, 0), Water, 5, Held))
			b.moved(b.Push(at(33, 0, 0), Water, 5, Held))
		},
		"sleep at (32, 0, 0): moving false": func(_, b world) {
			b.moved(b.Push(at(33, 0, 3), Water, 5, "drip"))
			b.moved(b.Take(at(33, 0, 3), Water, 5, "drip"))
		},
		"ledger: water line 0 {Cause:a": func(a, b world) {
			a.moved(a.Take(at(0, 0, 0), Water, 5, "a"))
			b.moved(b.Take(at(0, 0, 0), Water, 5, "b"))
		},
	} {
		a, b := still(), still()
		a.expectSame(b.Grid)
		change(a, b)
		if d := Diff(a.Grid, b.Grid); d == nil || !strings.HasPrefix(d.String(), want) || a.Hash() == b.Hash() {
			t.Errorf("got %v, want %q", d, want)
		}
	}
}

// One operation is a drop poured into a still sea, a snapshot, and a restore of the one before.
func BenchmarkSnapshotOfASea(b *testing.B) {
	for name, side := range map[string]int{"256": 256, "2048": 2048} {
		b.Run(name, func(b *testing.B) {
			w := stillSea(b, side)
			before := w.Snapshot()
			b.ReportAllocs()
			for b.Loop() {
				w.moved(w.Pour(at(100, 100, 16), Water, 1))
				w.Snapshot()
				w.ok(w.Restore(before))
			}
		})
	}
}
