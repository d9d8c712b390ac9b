package walk_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
)

type warren struct {
	*fluidgrid.Grid
	*rand.Rand
	t       *rapid.T
	profile walk.Profile
}

func drawWarren(t *rapid.T) warren {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 7, Y: rapid.SampledFrom([]int{1, 5}).Draw(t, "y"), Z: 4}})
	must(t, err)
	profile := rapid.SampledFrom([]walk.Profile{walk.Walker, walk.Swimmer, amphibian, walk.Flier, walk.Flier | walk.Swimmer, walk.Wagon}).Draw(t, "profile")
	w := warren{grid, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), t, profile}
	for range w.IntN(14 * grid.Size().Y) {
		w.edit()
	}
	return w
}

func (w warren) place() fluidgrid.Pos {
	return fluidgrid.Pos{X: w.IntN(7), Y: w.IntN(w.Size().Y), Z: w.IntN(4)}
}

func (w warren) edit() {
	const choices = "####^^^___..<>XHDL+="
	corner := w.place()
	_, err := w.Build(corner.Box().Union(corner.Add(fluidgrid.Pos{Y: w.IntN(4) / 2 * 2}).Box()).Intersect(w.Bounds()),
		fluidgrid.Tile{Shape: glyphs[rune(choices[w.IntN(len(choices))])]}, fluidgrid.Force)
	must(w.t, err)
	if w.IntN(5) == 0 {
		_, err = w.Pour(w.place(), fluidgrid.Fluid(w.IntN(9)/8), w.IntN(4000))
		must(w.t, err)
	}
	w.Step()
}

// steps returns every one that CheckStep allows, with its cost.
func (w warren) steps() map[[2]fluidgrid.Pos]int {
	steps := map[[2]fluidgrid.Pos]int{}
	for from := range w.Bounds().Tiles {
		for to := range from.Box().Grow(1).Tiles {
			if cost, why := w.profile.CheckStep(w.Grid, from, to); why == walk.OK {
				steps[[...]fluidgrid.Pos{from, to}] = cost
			}
		}
	}
	return steps
}

func TestNeighboursAreJustTheStepsThatAreAllowedAndEachCanBeTakenBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, offered := drawWarren(t), map[[2]fluidgrid.Pos]int{}
		for from := range w.Bounds().Tiles {
			for _, step := range w.profile.Neighbours(w.Grid, from, nil) {
				offered[[...]fluidgrid.Pos{from, step.To}] = step.Cost
			}
		}
		allowed := w.steps()
		for step, cost := range allowed {
			if offered[step] != cost || allowed[[...]fluidgrid.Pos{step[1], step[0]}] == 0 || cost < walk.Estimate(step[0], step[1]) {
				t.Fatalf("%v costs %d, and is offered at %d", step, cost, offered[step])
			}
		}
		if len(offered) != len(allowed) {
			t.Fatalf("%d steps are offered, and %d allowed", len(offered), len(allowed))
		}
	})
}

func TestTheFinderAgreesWithAPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWarren(t)
		finder := walk.NewFinder(w.Grid)
		for range 4 {
			w.edit()
			steps, start := w.steps(), w.place()
			least := map[fluidgrid.Pos]int{start: 0}
			for improved := true; improved; {
				improved = false
				for step, cost := range steps {
					from, reached := least[step[0]]
					if known, ok := least[step[1]]; reached && (!ok || from+cost < known) {
						least[step[1]], improved = from+cost, true
					}
				}
			}
			for range 20 {
				goal := w.place()
				path, why := finder.Find(w.profile, start, goal, nil)
				cost, last := 0, start
				for _, tile := range path {
					cost, last = cost+steps[[...]fluidgrid.Pos{last, tile}], tile
				}
				if want, reachable := least[goal]; goal != start && (reachable != (why == walk.OK) || cost != want || reachable && last != goal) {
					t.Fatalf("from %v to %v it finds %v (%q) at %d, want %d", start, goal, path, why, cost, want)
				}
			}
		}
	})
}

func TestAMonitorHearsOfEveryStepThatChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWarren(t)
		monitor, before, snapshot := walk.NewMonitor(w.Grid, w.profile), w.steps(), w.Snapshot()
		defer monitor.Close()
		for range 12 {
			switch w.IntN(6) {
			case 0:
				w.edit()
			case 1:
				must(t, w.Restore(snapshot))
			default:
				w.Step()
			}
			boxes, now := monitor.Changes(nil), w.steps()
			for _, step := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(now)) {
				near := func(box fluidgrid.Box) bool { return box.Grow(walk.Reach).Contains(step[0]) }
				if (before[step] == 0) != (now[step] == 0) && !slices.ContainsFunc(boxes, near) {
					t.Fatalf("%v has changed, and it is told of %v", step, boxes)
				}
			}
			before = now
		}
	})
}
