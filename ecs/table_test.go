package ecs_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

func TestATableFollowsEveryChangeAndKeepsEachValueWithItsEntity(t *testing.T) {
	wanted, other := donburi.NewTag(), donburi.NewTag()
	rapid.Check(t, func(t *rapid.T) {
		w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 1}})
		if err != nil {
			t.Fatal(err)
		}
		listed := map[components.ID]bool{}
		table := ecs.NewTable(w, func(id *components.ID) { delete(listed, *id) }, wanted)
		var ids []components.ID
		onSome := func(change func(*donburi.Entry)) func(*rapid.T) {
			return func(t *rapid.T) {
				if entry, ok := w.Find(components.ID(rapid.IntRange(0, len(ids)+1).Draw(t, "id"))); ok {
					change(entry)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"spawn":       func(*rapid.T) { ids = append(ids, components.StableID.GetValue(w.Spawn(wanted))) },
			"remove":      onSome((*donburi.Entry).Remove),
			"add":         onSome(func(e *donburi.Entry) { e.AddComponent(wanted) }),
			"take":        onSome(func(e *donburi.Entry) { e.RemoveComponent(wanted) }),
			"add another": onSome(func(e *donburi.Entry) { e.AddComponent(other) }),
			"loop": func(t *rapid.T) {
				want := slices.DeleteFunc(slices.Clone(ids), func(id components.ID) bool {
					entry, ok := w.Find(id)
					return !ok || !entry.HasComponent(wanted)
				})
				var got []components.ID
				for entry, value := range table.All() {
					id := components.StableID.GetValue(entry)
					if (*value == id) != listed[id] {
						t.Fatalf("entity %d has the value %d", id, *value)
					}
					*value, listed[id], got = id, true, append(got, id)
				}
				if !slices.Equal(got, want) || len(listed) != len(want) {
					t.Fatalf("it yields %v and has not dropped %v; want %v", got, listed, want)
				}
			},
		})
	})
}

func TestSharedGivesEachWorldOneOfItsOwn(t *testing.T) {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 1}})
	if err != nil {
		t.Fatal(err)
	}
	fork, err := w.Fork()
	if err != nil {
		t.Fatal(err)
	}
	type cache struct{ owner *ecs.World }
	get := func(w *ecs.World) *cache { return ecs.Shared(w, func(w *ecs.World) *cache { return &cache{w} }) }
	if first := get(w); get(w) != first || get(fork).owner != fork {
		t.Error("a world has two, or a fork has its parent's")
	}
}
