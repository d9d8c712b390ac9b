package console_test

import (
	"strings"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/console"
)

var afloat, ashore, outside = fluidgrid.Pos{X: 32, Y: 31, Z: 4}, fluidgrid.Pos{Z: 6}, fluidgrid.Pos{X: -1}

// bay is a sea 4.5 tiles deep, with a rock in its north-west corner.
func bay() *ecs.World {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 64, Y: 64, Z: 12}, Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 4500}})
	check(err)
	check(systems.Install(w))
	check(w.Grid.SetBox(fluidgrid.Box{Max: ashore.Below()}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	check(landscape.FillSea(w.Grid))
	return w
}

func expect(t *testing.T, w *ecs.World, line string, at fluidgrid.Pos, parts ...string) {
	t.Helper()
	answer, err := console.Run(w, line, at)
	for _, part := range parts {
		if err != nil || !strings.Contains(answer, part) {
			t.Errorf("%q gives %q, %v; want %q", line, answer, err, part)
		}
	}
}

func TestQuestionsAreAnsweredHoweverTheyAreTypedAndChangeNothing(t *testing.T) {
	w := bay()
	check(systems.SetWind(w, 100))
	check(w.Grid.SetPaused(ashore.Box(), true))
	w.Step()
	hash := w.Hash()
	expect(t, w, "inspect", afloat, "water, surface 4500 mB, depth 4500 mB", "current 0.51 east", "swell ", "head 500 mB")
	expect(t, w, "  /INSPECT\r\n", ashore, "(0, 0, 6): dry")
	expect(t, w, "/Volume", afloat, "500 mB, shown as 4/7 or 4/8", "water: 500 mB here, 18427500 in the grid, 0 held")
	expect(t, w, "stats", outside, "1 paused", "systems: loads ", "\nfluid: ")
	if w.Hash() != hash {
		t.Error("the world has changed")
	}
}

func TestATsunamiMovesWaterAndCalmStopsIt(t *testing.T) {
	w := bay()
	fault, err := systems.SpawnFault(w, afloat, components.FaultData{Next: 50})
	check(err)
	before := w.Grid.Ledger(fluidgrid.Water)
	expect(t, w, "tsunami", afloat, "strength 4 at (32, 31, 4)")
	if pool, _ := w.Grid.Pool(afloat); pool.Surface < 6400 || w.Grid.Ledger(fluidgrid.Water).Grid != before.Grid {
		t.Errorf("the crest is at %d, and the ledger went from %+v to %+v", pool.Surface, before, w.Grid.Ledger(fluidgrid.Water))
	}
	expect(t, w, "/tsunami  0.1", afloat, "strength 0.1")
	for range 10 {
		w.Step()
	}
	slope := afloat.Add(fluidgrid.Pos{X: 5})
	running, _ := w.Grid.Drift(slope)
	expect(t, w, "calm", outside, "calmed")
	if still, _ := w.Grid.Drift(slope); running.East == 0 || still.East != 0 || components.Fault.Get(fault).Next < 7*systems.DayTicks {
		t.Errorf("the water went from %+v to %+v, and the fault is %+v", running, still, components.Fault.Get(fault))
	}
}

func TestABadLineSaysWhatWouldDoAndChangesNothing(t *testing.T) {
	const strengths = "from 0.1 to 12"
	w := bay()
	hash := w.Hash()
	for _, c := range []struct {
		line string
		at   fluidgrid.Pos
		want string
	}{
		{"", afloat, console.Help},
		{"/", afloat, console.Help},
		{"flood", afloat, console.Help},
		{"calm down", afloat, console.Help},
		{"tsunami 1 2", afloat, console.Help},
		{"tsunami NaN", afloat, strengths},
		{"tsunami -Inf", afloat, strengths},
		{"tsunami 1e999", afloat, strengths},
		{"tsunami 0", afloat, strengths},
		{"tsunami 12.01", afloat, strengths},
		{"tsunami big", afloat, strengths},
		{"tsunami", ashore, "no open water"},
		{"tsunami", outside, "outside the world"},
		{"inspect", outside, "outside the world"},
		{"volume", outside, "outside the world"},
	} {
		if answer, err := console.Run(w, c.line, c.at); answer != "" || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q at %v gives %q, %v; want an error with %q", c.line, c.at, answer, err, c.want)
		}
	}
	if w.Hash() != hash {
		t.Error("the world has changed")
	}
}
