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
		"bend_dammed":       "73fd6c7260471ea1",
		"bend_pumped":       "b1a937c733de7c42",
		"bend_undammed":     "fb046c3774acec4c",
		"cascade":           "c9ff28449b9cd4cb",
		"climbing_pipe":     "6bc4a0d0b49afc9c",
		"controlled_pond":   "488d465cd35c5e22",
		"dam_break":         "8417c2c9c8e9cf8e",
		"falls":             "9478664ed17dcdcd",
		"glass_room":        "931c69853b4a8f8c",
		"hand_tools":        "c94867c0001f47ad",
		"lake_well":         "3793f8c5b50a5b9c",
		"leak":              "a9b6a515f12894b2",
		"lock":              "c1a9f2514d45d49c",
		"magma_bend":        "b72638f394618077",
		"magma_bend_pumped": "75dc1f9d381b0685",
		"obsidian":          "cf3ce252dc24ed87",
		"oil":               "acebcae63654749e",
		"pillar_of_pools":   "df9210d35a313336",
		"plumbing":          "011e6f35bd6fd2c4",
		"pump_break":        "7935f539f8d3eddc",
		"pump_stack":        "37ee33588f40d230",
		"regulator":         "d7ca467d8fa6956d",
		"ripples":           "70256edce68feb90",
		"safe_well":         "c851c01de1fa9782",
		"trapdoor":          "c7a0ea68ade7d078",
		"u_tube":            "a2635b0601b1a43c",
		"underpasses":       "d9547d44d62b69cf",
		"valley":            "f8dd15af47236e5f",
		"waterfall":         "51b8c4f93a8b9d30",
	}
	for _, name := range scenes.Names() {
		if got := play(t, name, 200, ecs.Config{Workers: 8}).Hash; got != pinned[name] {
			t.Errorf("%s: the hash is %s, want %s", name, got, pinned[name])
		}
	}
}

// https://github.com/golang/go/issues/36536
func TestPinnedHashOfEveryTickInEightWorldsAtOnce(t *testing.T) {
	ticks, want := 10_000, "1b9943d9dec758fa"
	if testing.Short() {
		ticks, want = 500, "9ea5053aa1bd9f70"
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
	if got, want := run(s, 2000).Hash, "2c80e6b8a3ceb71b"; got != want {
		t.Errorf("it goes on to the hash %s, want %s", got, want)
	}
}

// The file has most kinds of machine at work under the fortress rules, with gas and a third fluid. It too must never be written again.
func TestPinnedSaveOfFormat2StillOpens(t *testing.T) {
	s, err := scene.Load("testdata/format2.save", scene.Options{})
	check(t, err)
	const want = `160 1 {38131 2000 46600 6469} {800 0 800 0} map[miasma:982] map[water:1000] working 15`
	r := s.Report()
	got := fmt.Sprint(r.Tick, s.Pending(), r.Fluids["water"], r.Fluids["oil"], r.Gases, r.Entities["well"].Holds, " ", r.Entities["floodgate"].Status, " ", r.Entities["plate"].Signal)
	if got != want {
		t.Errorf("it holds\n%s\nwant\n%s", got, want)
	}
	if got, want := run(s, 1000).Hash, "c74f12fd5c2298e5"; got != want {
		t.Errorf("it goes on to the hash %s, want %s", got, want)
	}
}
