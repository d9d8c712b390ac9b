package ecs_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"pgregory.net/rapid"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

var (
	fuse   = donburi.NewComponentType[int]()
	sprite = donburi.NewComponentType[*string]()
)

// drift is a game with a system, two components and two cosmetics.
func drift(w *ecs.World) error {
	return errors.Join(
		ecs.Register(w, "purse", 1, purse), ecs.Register(w, "fuse", 1, fuse),
		ecs.Cosmetic(w, sparkles, sprite),
		w.Schedule.Add("drift", func(w *ecs.World) func() {
			return func() {
				for body := range w.Bodies() {
					body.Position.X += body.Velocity.X
				}
			}
		}),
	)
}

func newGame(t failer, entities donburi.World) *ecs.World {
	t.Helper()
	w, err := ecs.New(ecs.Config{Size: size, Entities: entities})
	must(t, err)
	must(t, drift(w))
	return w
}

func saved(t failer, w *ecs.World) []byte {
	t.Helper()
	var save bytes.Buffer
	must(t, w.Save(&save))
	return save.Bytes()
}

func loaded(t failer, save []byte) *ecs.World {
	t.Helper()
	w, err := ecs.Load(bytes.NewReader(save), ecs.Config{}, drift)
	must(t, err)
	return w
}

func forked(t failer, w *ecs.World) *ecs.World {
	t.Helper()
	fork, err := w.Fork()
	must(t, err)
	return fork
}

func snapshotOf(t failer, w *ecs.World) *ecs.Snapshot {
	t.Helper()
	var snapshot ecs.Snapshot
	must(t, w.Snapshot(&snapshot))
	return &snapshot
}

func expectSame(t failer, a, b *ecs.World) {
	t.Helper()
	if d := ecs.Diff(a, b); d != nil || a.Hash() != b.Hash() {
		t.Fatalf("tick %d: the worlds differ: %v", a.Tick(), d)
	}
}

// meddle does something to an entity, in one of the ways that donburi allows.
func meddle(t failer, w *ecs.World, random *rand.Rand) {
	entry, ok := w.Find(components.ID(random.IntN(12)))
	number, choice := random.IntN(100), random.IntN(12)
	toggle := func(component donburi.IComponentType) {
		if entry.HasComponent(component) {
			entry.RemoveComponent(component)
		} else {
			entry.AddComponent(component)
		}
	}
	switch {
	case !ok || choice == 0:
		w.Spawn(fuse)
	case choice == 1:
		entry.Remove()
	case choice == 2:
		_ = w.AddBody(entry.Entity(), fluidgrid.Pos{}, 1, 0) // it may be one already
	case choice == 3:
		toggle([]donburi.IComponentType{purse, fuse, components.Position, components.Velocity, components.Body}[number%5])
	case choice == 4:
		donburi.Add(entry, components.Velocity, &gravity.Vec{X: int32(number)})
	case choice == 5:
		donburi.Add(entry, purse, &inventory{Items: map[string]components.ID{}})
	case choice == 6 && entry.HasComponent(purse) && purse.Get(entry).Items != nil:
		purse.Get(entry).Items[fmt.Sprint(number%3)] = components.ID(number)
	case choice == 7:
		donburi.Add(entry, fuse, &number)
	case choice == 8:
		must(t, w.AddBody(w.Entities.Create(sparkles), fluidgrid.Pos{}, 1, 0))
	default:
		w.Step()
	}
}

func TestEntitiesGoOnExactlyThroughSavesSnapshotsAndForks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		straight, w := newGame(t, nil), newGame(t, nil)
		ours, theirs, luck := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1))
		wander := func(w *ecs.World) {
			for range luck.IntN(20) {
				meddle(t, w, luck)
			}
		}
		var snapshot ecs.Snapshot
		for range 80 {
			meddle(t, straight, theirs)
			meddle(t, w, ours)
			switch luck.IntN(8) {
			case 0:
				w = loaded(t, saved(t, w))
			case 1:
				parent := w
				w = forked(t, parent)
				wander(parent)
			case 2:
				must(t, loaded(t, saved(t, w)).Snapshot(&snapshot))
				wander(w)
				must(t, w.Restore(&snapshot))
			case 3, 4:
				must(t, w.Snapshot(&snapshot))
				for range 2 {
					wander(w)
					must(t, w.Restore(&snapshot))
				}
			}
			if expectSame(t, w, straight); w.Asleep() != straight.Asleep() {
				t.Fatalf("only one of the worlds is asleep")
			}
		}
	})
}

// With more bodies than one step audits, when a detached part is noticed must not depend on snapshots.
func TestASnapshotDoesNotHastenTheAudit(t *testing.T) {
	w := newGame(t, nil)
	for range 1000 {
		components.Velocity.Set(spawnBody(t, w), &gravity.Vec{X: 1})
	}
	twins := []*ecs.World{loaded(t, saved(t, w)), forked(t, w)}
	for range 5 {
		w.Step()
		for _, twin := range twins {
			twin.Step()
			must(t, twin.Restore(snapshotOf(t, twin)))
			expectSame(t, w, twin)
		}
	}
}

func TestRestoreKeepsTheGamesDonburiWorldUsable(t *testing.T) {
	entities := donburi.NewWorld()
	w := newGame(t, entities)
	removals, restores := 0, 0
	w.OnRemove(func(*donburi.Entry) { removals++ })
	w.OnRestore(func() { restores++ })
	hero, vase := spawnBody(t, w).Entity(), spawnBody(t, w)
	vase.AddComponent(sprite)
	sprite.SetValue(vase, new("vase.png"))
	position := components.Position.Get(entities.Entry(hero))
	snapshot := snapshotOf(t, w)

	position.X = 7
	entities.Entry(hero).AddComponent(sparkles)
	vase.Remove()
	shard, particle := spawnBody(t, w).Entity(), entities.Create(sparkles, components.Position)
	w.Step()
	must(t, w.Restore(snapshot))

	if vase, ok := w.Find(2); !ok || *sprite.GetValue(vase) != "vase.png" {
		t.Errorf("the vase is back: %v", ok)
	}
	if !entities.Valid(hero) || !entities.Entry(hero).HasComponent(sparkles) || position.X == 7 || position != components.Position.Get(entities.Entry(hero)) {
		t.Errorf("the hero is %v, at %v", entities.Entry(hero), position)
	}
	if entities.Valid(shard) || !entities.Valid(particle) || entities.Len() != 3 || removals != 1 || restores != 1 || snapshot.Tick() != w.Tick() {
		t.Errorf("there are %d entities, after %d removals and %d restores", entities.Len(), removals, restores)
	}
	if vase, _ := forked(t, w).Find(2); vase.HasComponent(sprite) {
		t.Error("a fork shares its parent's sprite")
	}
}

func TestTwoFuturesThatGaveOutOneIDKeepTheirOwnSprites(t *testing.T) {
	w := newGame(t, nil)
	start, futures := snapshotOf(t, w), map[string]*ecs.Snapshot{}
	for _, name := range []string{"goblin", "chest"} {
		must(t, w.Restore(start))
		sprite.SetValue(w.Spawn(sprite), &name)
		futures[name] = snapshotOf(t, w)
	}
	for _, name := range []string{"goblin", "chest", "goblin"} {
		must(t, w.Restore(futures[name]))
		if entry, _ := w.Find(1); *sprite.GetValue(entry) != name {
			t.Errorf("the %s looks like a %s", name, *sprite.GetValue(entry))
		}
	}
}

func TestAnotherPackagesPrivateComponentsCanBeCosmetic(t *testing.T) {
	w := newGame(t, nil)
	transform.AppendChild(w.Spawn(transform.Transform), w.Spawn(transform.Transform), false)
	for _, component := range donburi.AllComponentTypes() {
		if strings.Contains(component.Typ().PkgPath(), "donburi/features") {
			must(t, ecs.Cosmetic(w, component))
		}
	}
	must(t, w.Restore(snapshotOf(t, w)))
	expectSame(t, w, loaded(t, saved(t, w)))
}

func TestRestoreSurvivesAGamesOwnCallbacks(t *testing.T) {
	w := newGame(t, nil)
	keeper := w.Spawn(fuse).Entity()
	twin, snapshot := forked(t, w), snapshotOf(t, w)
	w.Spawn(purse)
	w.Entities.OnRemove(func(entities donburi.World, entity donburi.Entity) {
		if entities.Entry(entity).HasComponent(purse) {
			w.Spawn(sparkles)
			entities.Remove(keeper)
		}
	})
	w.Entities.OnCreate(func(entities donburi.World, entity donburi.Entity) {
		entities.Entry(entity).AddComponent(components.Velocity)
	})
	must(t, w.Restore(snapshot))
	expectSame(t, w, twin)
}

func TestEventsThatAwaitAStepAreRewoundAndForkedButNotSaved(t *testing.T) {
	type order string
	w := newGame(t, nil)
	ecs.Emit(w, order("past"))
	w.Step()
	ecs.Emit(w, order("dig"))
	snapshot, fork := snapshotOf(t, w), forked(t, w)
	wantError(t, w.Save(&bytes.Buffer{}), "ecs_test.order")

	w.Step()
	ecs.Emit(w, order("mispredicted"))
	must(t, w.Restore(snapshot))
	for _, w := range []*ecs.World{w, fork} {
		w.Step()
		if got := slices.Collect(ecs.Events[order](w)); !slices.Equal(got, []order{"dig"}) {
			t.Errorf("the step saw %v", got)
		}
	}
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	w := newGame(t, nil)
	w.Spawn(fuse)
	twin := forked(t, w)
	seeded, err := ecs.New(ecs.Config{Size: size, Seed: 5})
	must(t, err)
	richer := newGame(t, nil)
	must(t, ecs.Register(richer, "gem", 1, donburi.NewComponentType[int]()))

	wantError(t, w.Restore(nil), "empty")
	wantError(t, w.Restore(&ecs.Snapshot{}), "empty")
	wantError(t, w.Restore(snapshotOf(t, seeded)), "seed 5")
	wantError(t, w.Restore(snapshotOf(t, richer)), `"gem"`)
	expectSame(t, w, twin)

	must(t, w.Schedule.Add("impatient", func(w *ecs.World) func() {
		return func() { wantError(t, w.Restore(snapshotOf(t, twin)), "between steps") }
	}))
	w.Step()
}

func TestAForkStartsEachSystemOnceOnItself(t *testing.T) {
	w := newWorld(t)
	ran := map[*ecs.World]string{}
	says := func(word string) ecs.System {
		return func(w *ecs.World) func() {
			w.OnRemove(func(*donburi.Entry) { ran[w] += "-" + word })
			return func() { ran[w] += word }
		}
	}
	must(t, errors.Join(w.Schedule.Add("old", says("o")), w.Schedule.Add("off", says("x")), w.Schedule.Replace("old", says("n"))))
	must(t, w.Schedule.Add("parent", func(own *ecs.World) func() {
		must(t, own.Schedule.Before("old", "helper", func(*ecs.World) func() { return func() { ran[own] += "h" } }))
		return func() { ran[own] += "p" }
	}))
	must(t, errors.Join(w.Schedule.Disable("off"), w.Schedule.Replace("parent", says("q"))))

	for _, w := range []*ecs.World{w, forked(t, w), forked(t, forked(t, w))} {
		w.Step()
		if w.Spawn().Remove(); ran[w] != "hnq-x-n-q" {
			t.Errorf("ran %q", ran[w])
		}
	}
}

func TestAnEntityThatASystemSpawnsIsTheSameOneInAFork(t *testing.T) {
	w := newGame(t, nil)
	w.Spawn(fuse)
	must(t, w.Schedule.Add("clock", func(w *ecs.World) func() {
		ticks := fuse.Get(w.Spawn(fuse))
		return func() { *ticks++ }
	}))
	w.Step()
	fork := forked(t, w)
	w.Step()
	fork.Step()
	expectSame(t, w, fork)
}

func TestDiffNamesTheFirstEntityAndComponent(t *testing.T) {
	w := newGame(t, nil)
	for range 3 {
		spawnBody(t, w).AddComponent(purse)
	}
	for want, change := range map[string]func(*ecs.World, *donburi.Entry){
		"tick: 0, against 1": func(w *ecs.World, _ *donburi.Entry) { w.Step() },
		"terrain at (0, 0, 0): granite open": func(w *ecs.World, _ *donburi.Entry) {
			must(t, w.Grid.SetTile(fluidgrid.Pos{}, fluidgrid.Tile{Shape: 1}))
		},
		"entity 2: present, against removed": func(_ *ecs.World, e *donburi.Entry) { e.Remove() },
		"entity 4: never spawned, against p": func(w *ecs.World, _ *donburi.Entry) { w.Spawn() },
		"entity 4: never spawned, against r": func(w *ecs.World, _ *donburi.Entry) { w.Spawn().Remove() },

		`entity 2, component "fuse": none, against 0`: func(_ *ecs.World, e *donburi.Entry) { e.AddComponent(fuse) },
		`entity 2, component "purse": {"Gold": 0, "Items": null}, against {"Gold": 9`: func(w *ecs.World, e *donburi.Entry) {
			purse.Get(e).Gold = 9
			w.Spawn()
		},
		`entity 2, component "sluice.velocity": {"X": 0, "Y": 0, "Z": 0}, against {"X": 0, "Y": 3`: func(_ *ecs.World, e *donburi.Entry) {
			components.Velocity.Get(e).Y = 3
		},
	} {
		fork := forked(t, w)
		second, _ := fork.Find(2)
		change(fork, second)
		if d := ecs.Diff(w, fork); d == nil || ecs.Diff(fork, w) == nil {
			t.Errorf("missed %s", want)
		} else {
			wantError(t, errors.New(d.String()), want)
		}
	}
}
