package scenes_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/systems/scene"
)

// CI runs these with every kernel, and on arm64 and wasm. A change to the
// simulation or to a scene changes the hashes: say so in the changelog.

func TestPinnedHashesOfEveryScene(t *testing.T) {
	pinned := map[string]string{
		"bend_dammed": "73fd6c7260471ea1",
		"bend_pumped": "b1a937c733de7c42",
		"bend_undammed": "8ece917ad56f05e2",
		"cascade": "31f9f8b370ea59af",
		"climbing_pipe":     "d3a01362ef4e681a",
		"controlled_pond": "a5856ea0047fdaf9",
		"dam_break":         "20d0adfe425e7462",
		"falls": "9478664ed17dcdcd",
		"glass_room":        "cad9cb4b64888b6d",
		"hand_tools": "d18dbcf072d2dd4a",
		"lake_well": "624af87468c1cc84",
		"leak":              "19aabcc99fb7ade2",
		"lock": "48f3bac0a8860701",
		"magma_bend":        "b72638f394618077",
		"magma_bend_pumped": "75dc1f9d381b0685",
		"obsidian": "c0a95d21e709ce83",
		"oil": "0f7f18bb6f523adc",
		"pillar_of_pools": "96a3c1456816e37b",
		"plumbing": "c791d5fc07e385bf",
		"pump_break": "7935f539f8d3eddc",
		"pump_stack": "63d0ada36dba362c",
		"regulator": "17d46ad522f5088a",
		"ripples":           "70256edce68feb90",
		"safe_well": "61631b75a2a2bbef",
		"trapdoor": "f98a652991c97199",
		"u_tube":            "a2635b0601b1a43c",
		"underpasses":       "16a33d78b8c88fb6",
		"valley": "851f260d6f3f6220",
		"waterfall": "b403153d5efb44d7",
	}
	for _, name := range scenes.Names() {
		if got := play(t, name, 200, ecs.Config{Workers: 8}).Hash; got != pinned[name] {
			t.Errorf("%s: the hash is %s, want %s", name, got, pinned[name])
		}
	}
}

// https://github.com/golang/go/issues/36536
func TestPinnedHashOfEveryTickInEightWorldsAtOnce(t *testing.T) {
	ticks, want := 10_000, "908b02c81d202ee9"
	if testing.Short() {
		ticks, want = 500, "74e9fa0cded3b1c9"
	}
	var running sync.WaitGroup
	for _, workers := range []int{1, 8, 1, 8, 1, 8, 1, 8} {
		s, err := scene.Load("testdata/mill.toml", scene.Options{Config: ecs.Config{Workers: workers}})
		check(t, err)
		running.Go(func() {
			var history uint64
			for range ticks {
				s.World.Step()
				history = 31*history + s.World.Hash()
			}
			if got := fmt.Sprintf("%016x", history); got != want || s.World.Asleep() {
				t.Errorf("on %d workers the hashes come to %s, want %s; asleep: %v", workers, got, want, s.World.Asleep())
			}
		})
	}
	running.Wait()
}

// The file is mill.toml at tick 160, and must never be written again: it stands for the saves that players have.
func TestPinnedSaveOfFormat1StillOpens(t *testing.T) {
	s, err := scene.Load("testdata/format1.save", scene.Options{})
	check(t, err)
	const want = `A flood, falls and a pump that never rest, 160 4 {47480 0 47480 0} {2968 0 8160 5192} map[race:map[water:25178]] [10 0 1] dry`
	r := s.Report()
	if got := fmt.Sprint(s.Title, ", ", r.Tick, s.Pending(), r.Fluids["water"], r.Fluids["magma"], r.Probes, r.Entities["sack"].Tile, " ", r.Entities["pump"].Status); got != want {
		t.Errorf("it holds\n%s\nwant\n%s", got, want)
	}
	if got, want := run(s, 2000).Hash, "45b02a4733bedb7b"; got != want {
		t.Errorf("it goes on to the hash %s, want %s", got, want)
	}
}
