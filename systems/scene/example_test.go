package scene_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/scene"
)

func ExampleParse() {
	s, err := scene.Parse("bend.toml", []byte(`
side = '''
~#.
~#.
~~~
'''
[[probe]]
name = "arm"
box = [[2, 0, 0], [2, 0, 2]]
`), scene.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for !s.World.Asleep() {
		s.World.Step()
	}
	fmt.Println(s.Report().Probes["arm"])
	// Output: map[water:2000]
}

// A game adds a kind of entity, and an action.
func ExampleOptions() {
	gold := donburi.NewComponentType[int]()
	chest := func(s *scene.Scene, keys scene.Keys) (scene.Settings, error) {
		w := s.World
		k, err := scene.Decode[struct{ Gold int }](keys)
		return scene.Settings{
			Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
				entry := w.Spawn(gold)
				return entry, w.AddBody(entry.Entity(), at, 50_000, fluidgrid.Oak)
			},
			Apply: func(entry *donburi.Entry) error {
				gold.SetValue(entry, k.Gold)
				return nil
			},
		}, err
	}
	say := func(_ *scene.Scene, keys scene.Keys) (func() error, error) {
		k, err := scene.Decode[struct{ Text string }](keys)
		return func() error { _, err := fmt.Println(k.Text); return err }, err
	}

	s, err := scene.Parse("vault.toml", []byte(`
size = [4, 4, 4]
entity = [{name = "hoard", kind = "chest", at = [1, 1, 0], gold = 30}]
action = [{tick = 1, do = "say", text = "The vault opens."}]
`), scene.Options{Kinds: map[string]scene.Kind{"chest": chest}, Actions: map[string]scene.Action{"say": say}})
	if err != nil {
		log.Fatal(err)
	}
	s.World.Step()
	hoard, _ := s.Entity("hoard")
	fmt.Println(gold.GetValue(hoard), "gold")
	// Output:
	// The vault opens.
	// 30 gold
}
