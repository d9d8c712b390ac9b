package scenes_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/scene"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(s *scene.Scene, ticks int) scene.Report {
	for range ticks {
		s.World.Step()
	}
	return s.Report()
}

// vandalise leaves a world far from where it would have been.
func vandalise(t *testing.T, s *scene.Scene, random *rand.Rand) {
	w := s.World
	size := w.Grid.Size()
	column := fluidgrid.Pos{X: random.IntN(size.X), Y: random.IntN(size.Y)}
	top := column.Add(fluidgrid.Pos{Z: size.Z - 1})
	check(t, w.Grid.SetBox(fluidgrid.Box{Min: column, Max: top}, fluidgrid.Tile{}))
	_, err := systems.SpawnItem(w, top, 0, fluidgrid.Iron)
	check(t, err)
	run(s, random.IntN(30))
	for entry := range ecs.NewQuery(w).All() {
		if random.IntN(2) == 0 {
			entry.Remove()
		}
	}
	run(s, random.IntN(5))
}

func TestEverySceneGoesOnExactlyFromASaveASnapshotAndAFork(t *testing.T) {
	legs := 6
	if testing.Short() {
		legs = 1
	}
	options := scene.Options{KeepEvents: true}
	for _, name := range scenes.Names() {
		t.Run(name, func(t *testing.T) {
			straight, err := scenes.Load(name, options)
			check(t, err)
			rewound, err := scenes.Load(name, options)
			check(t, err)
			random := rand.New(rand.NewPCG(straight.World.Hash(), 0))

			for range legs {
				var save bytes.Buffer
				check(t, rewound.World.Save(&save))
				resumed, err := scene.Resume(&save, options)
				check(t, err)
				fork, err := rewound.Fork()
				check(t, err)
				var snapshot ecs.Snapshot
				check(t, rewound.World.Snapshot(&snapshot))
				vandalise(t, rewound, random)
				check(t, rewound.World.Restore(&snapshot))

				for _, ticks := range []int{0, 1, random.IntN(90)} {
					want := run(straight, ticks)
					for way, s := range map[string]*scene.Scene{"save": resumed, "fork": fork, "snapshot": rewound} {
						if got := run(s, ticks); !reflect.DeepEqual(got, want) || s.Pending() != straight.Pending() || s.Title != straight.Title {
							t.Fatalf("after a %s at tick %d: %v\ngot  %+v\nwant %+v", way, snapshot.Tick(), ecs.Diff(s.World, straight.World), got, want)
						}
					}
				}
			}
		})
	}
}
