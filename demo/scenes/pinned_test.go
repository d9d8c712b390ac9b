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
		"bend_dammed":       "8db04097265a129b",
		"bend_pumped":       "2497f6af441a11d9",
		"bend_undammed":     "44ffab3372d02c94",
		"cascade":           "8966e81ac3a1fbeb",
		"climbing_pipe":     "d3a01362ef4e681a",
		"controlled_pond":   "9a4ec581bc04ad01",
		"dam_break":         "20d0adfe425e7462",
		"falls":             "f70b1a763b28ec5c",
		"glass_room":        "cad9cb4b64888b6d",
		"hand_tools":        "8eb982fa9f6f474d",
		"lake_well":         "41690aa437776d07",
		"leak":              "19aabcc99fb7ade2",
		"lock":              "18240c8e0fc1d536",
		"magma_bend":        "b72638f394618077",
		"magma_bend_pumped": "26e22f8b2e7d8de5",
		"obsidian":          "ce9b052d9d51c11c",
		"oil":               "fe7925976e67fb7f",
		"pillar_of_pools":   "554031a57081815e",
		"plumbing":          "3e9c25a157e64b02",
		"pump_break":        "51221aee520db785",
		"pump_stack":        "b6afa5587af9011d",
		"regulator":         "fa04b1f7d61fcc14",
		"ripples":           "70256edce68feb90",
		"safe_well":         "2a99467acbbbe93c",
		"trapdoor":          "e575aeae31d37fec",
		"u_tube":            "a2635b0601b1a43c",
		"underpasses":       "16a33d78b8c88fb6",
		"valley":            "f924beb18122b433",
		"waterfall":         "05afbb380c76d58c",
	}
	for _, name := range scenes.Names() {
		if got := play(t, name, 200, ecs.Config{Workers: 8}).Hash; got != pinned[name] {
			t.Errorf("%s: the hash is %s, want %s", name, got, pinned[name])
		}
	}
}

// https://github.com/golang/go/issues/36536
func TestPinnedHashOfEveryTickInEightWorldsAtOnce(t *testing.T) {
	ticks, want := 10_000, "ec6f8dca5c9814b9"
	if testing.Short() {
		ticks, want = 500, "5948976e558a9df4"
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
	if got, want := run(s, 2000).Hash, "3d97f037ecd8112d"; got != want {
		t.Errorf("it goes on to the hash %s, want %s", got, want)
	}
}
