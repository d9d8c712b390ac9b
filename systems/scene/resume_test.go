package scene_test

import (
	"bytes"
	"errors"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/scene"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resumed(t *testing.T, s *scene.Scene, options scene.Options) (*scene.Scene, error) {
	t.Helper()
	var save bytes.Buffer
	check(t, s.World.Save(&save))
	return scene.Resume(&save, options)
}

func TestAGamesKindsAndActionsGoOnInASaveAndActOnTheirOwnFork(t *testing.T) {
	gold := donburi.NewComponentType[int]()
	options := scene.Options{
		Setup: func(w *ecs.World) error { return ecs.Register(w, "gold", 1, gold) },
		Kinds: map[string]scene.Kind{"chest": func(s *scene.Scene, _ scene.Keys) (scene.Settings, error) {
			w := s.World
			return scene.Settings{Spawn: func(fluidgrid.Pos) (*donburi.Entry, error) { return w.Spawn(gold), nil }}, nil
		}},
		Actions: map[string]scene.Action{"pay": func(s *scene.Scene, keys scene.Keys) (func() error, error) {
			k, err := scene.Decode[struct{ Gold int }](keys)
			chest, ok := s.Entity("it's \"mine\"\n")
			if !ok {
				return nil, errors.New("no chest")
			}
			return func() error { *gold.Get(chest) += k.Gold; return nil }, err
		}},
	}
	s, err := scene.Parse("vault.toml", []byte(`size = [1, 1, 1]
entity = [{name = "it's \"mine\"\n", kind = "Chest", at = [0, 0, 0]}]
action = [{tick = 5, do = "pay", gold = 10}, {tick = 1, do = "pay", gold = 1}]`), options)
	check(t, err)
	run(s, 2)
	fork, err := s.Fork()
	check(t, err)
	loaded, err := resumed(t, s, options)
	check(t, err)
	again, err := resumed(t, loaded, options)
	check(t, err)

	for _, s := range []*scene.Scene{fork, loaded, again, s} {
		run(s, 3)
		if chest, _ := s.Entity("it's \"mine\"\n"); gold.GetValue(chest) != 11 || s.Pending() != 0 {
			t.Errorf("the chest holds %d, with %d actions to come", gold.GetValue(chest), s.Pending())
		}
	}
	for cause, lacking := range map[string]scene.Options{
		`"chest"`: {Setup: options.Setup, Actions: options.Actions},
		`"pay"`:   {Setup: options.Setup, Kinds: options.Kinds},
		`"gold"`:  {Kinds: options.Kinds, Actions: options.Actions},
	} {
		if _, err := resumed(t, s, lacking); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %s", err, cause)
		}
	}
}

// Whatever the reader takes must run, keep its ledger, and go on from a save.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(`size = [6, 3, 4]
legend = {"o" = {tile = "floor_grate", material = "oak"}}
layer = [{z = 0, map = "~~#o^.\n&.#<>X"}]
entity = [
  {name = "p", kind = "screw_pump", at = [1, 0, 1], facing = "east", powered = true},
  {name = "s", kind = "source", at = [0, 1, 1], rate = 50},
  {name = "c", kind = "creature", at = [5, 2, 3], velocity = [-9000, 0, 0], swims = false},
]
action = [{tick = 2, do = "set", entity = "p", facing = "south"}, {tick = 6, do = "pour", at = [4, 2, 3]}, {tick = 8, do = "remove", entity = "c"}]`)

	f.Fuzz(func(t *testing.T, text string) {
		options := scene.Options{KeepEvents: true, ReadFile: func(string) ([]byte, error) { return nil, fs.ErrNotExist }}
		s, err := scene.Parse("fuzz.toml", []byte(text), options)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz.toml: ") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		run(s, 4)
		twin, err := resumed(t, s, options)
		check(t, err)
		want := run(s, 8)
		if got := run(twin, 8); !reflect.DeepEqual(got, want) {
			t.Fatalf("a save goes on to %+v, and not %+v", got, want)
		}
		for fluid, l := range want.Fluids {
			if l.Grid+l.Held != l.Added-l.Removed {
				t.Fatalf("the ledger of %s is %+v", fluid, l)
			}
		}
	})
}
