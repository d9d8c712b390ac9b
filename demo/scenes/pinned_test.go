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
		"arcs":              "ff54cc13357c889f",
		"bend_dammed":       "c91cb6da4e5ed059",
		"bend_pumped":       "fd74b31acac30d2a",
		"bend_undammed":     "0b0a684dbf16b68d",
		"cascade":           "5ab5cd141b949ceb",
		"cave_in":           "37ac176df5325f05",
		"climbing_pipe":     "327f2f72c70e7cf8",
		"drought":           "247583d8520a5fc2",
		"river":             "157b97f6c154435d",
		"coast":             "4c828564245daac4",
		"controlled_pond":   "1d931edb3c612ae6",
		"dam_break":         "ac67b132fa6f9d33",
		"digging":           "bb96fb0b16dc1995",
		"doors":             "2940b4b33146edf3",
		"falls":             "5e230025f984db36",
		"flier_and_fish":    "a542b93dc3f0de19",
		"flotsam":           "5f7506c91d426014",
		"glass_room":        "ce9a733831d6f640",
		"great_flood":       "8555c9b402649580",
		"hand_tools":        "ac386333c124b67b",
		"heights":           "ea343ebc62282479",
		"lake_well":         "749e51516e195538",
		"landings":          "7925565578b983ca",
		"leak":              "6ff7a78aab830aff",
		"lock":              "2ef206121f8c55ce",
		"magma_bend":        "cac3addf415e5289",
		"magma_bend_pumped": "3f69e32e2eae2bef",
		"obsidian":          "e04423ff6fcbd36e",
		"oil":               "4c752d600a9ec4b7",
		"pillar_of_pools":   "da4f3f213dbe7cff",
		"plumbing":          "bc33cef72c12fe88",
		"pump_break":        "c10615decf3f852d",
		"pump_stack":        "b9457372bc2b091d",
		"rainy_day":         "257ab97ecc91c966",
		"ramps":             "69997f75f4895cbc",
		"regulator":         "86b95b7d2d3c8a53",
		"ripples":           "9e8b116cfd5c8066",
		"safe_well":         "a2d19c12ca3006d2",
		"spiral":            "13b59773b8338ddf",
		"swimmers":          "9187334ef7cde628",
		"trapdoor":          "cecc4f60f9c9d792",
		"u_tube":            "4633ddbaee6061cc",
		"undermined":        "bd1fa0f08a99c383",
		"underpasses":       "1f7b3790cdc194ee",
		"valley":            "03abe7382b439b12",
		"wagon":             "5ed2213b1e87e641",
		"waterworks":        "302ffee4a5becd28",
		"waterfall":         "7119679b457c4f10",
	}
	for _, name := range scenes.Names() {
		if got := play(t, name, 200, ecs.Config{Workers: 8}).Hash; got != pinned[name] {
			t.Errorf("%s: the hash is %s, want %s", name, got, pinned[name])
		}
	}
}

// https://github.com/golang/go/issues/36536
func TestPinnedHashOfEveryTickInEightWorldsAtOnce(t *testing.T) {
	ticks, want := 10_000, "8791630139c1b68d"
	if testing.Short() {
		ticks, want = 500, "95d0c47d2b2c5af3"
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
	if got, want := run(s, 2000).Hash, "1ffa049205ea9371"; got != want {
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

// The file is pipes.toml at tick 160, and must never be written again either.
func TestPinnedSaveOfFormat3StillOpens(t *testing.T) {
	s, err := scene.Load("testdata/format3.save", scene.Options{KeepEvents: true})
	check(t, err)
	const want = `{0 2660 3340 680} map[steam:2643 water:238] map[in:flowing out:flowing], then {800 0 800 0} map[water:1708] []`
	before, after := s.Report(), run(s, 800)
	got := fmt.Sprint(before.Fluids["steam"], before.Entities["boiler"].Holds, before.Entities["boiler"].Pipes, ", then ", after.Fluids["magma"], after.Entities["vat"].Holds, after.Events)
	if got != want {
		t.Errorf("it holds\n%s\nwant\n%s", got, want)
	}
}

// The file is outdoors.toml at tick 160, and must never be written again either.
func TestPinnedSaveOfFormat3OutdoorsStillOpens(t *testing.T) {
	s, err := scene.Load("testdata/format3-outdoors.save", scene.Options{KeepEvents: true})
	check(t, err)
	const want = `rain 3500 1 {1824000 95680 1920000 320}boat walking, then arrived tsunami`
	grid, before, after := s.World.Grid, s.Report(), run(s, 600)
	got := fmt.Sprint(grid.Sky(), grid.Edges().SeaLevel, grid.Stats().Paused, before.Fluids["water"], before.Entities["sailor"].Carrier, " ", before.Entities["walker"].Walk,
		", then ", after.Entities["walker"].Walk, " ", after.Events[0].Type)
	if got != want {
		t.Errorf("it holds\n%s\nwant\n%s", got, want)
	}
}
