package ecs_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

type inventory struct {
	Gold  int
	Items map[string]components.ID
}

var (
	purse    = donburi.NewComponentType[inventory]()
	sparkles = donburi.NewTag("sparkles")
	size     = fluidgrid.Pos{X: 4, Y: 4, Z: 4}
)

// failer is the part of testing.TB that rapid.T has too.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func newWorld(t failer) *ecs.World {
	t.Helper()
	w, err := ecs.New(ecs.Config{Size: size})
	must(t, err)
	return w
}

func spawnBody(t failer, w *ecs.World) *donburi.Entry {
	t.Helper()
	entry := w.Spawn()
	must(t, w.AddBody(entry.Entity(), fluidgrid.Pos{}, 1, fluidgrid.Oak))
	return entry
}

func bodyIDs(w *ecs.World) (ids []components.ID) {
	for body := range w.Bodies() {
		ids = append(ids, body.ID)
	}
	return ids
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestABadConfigIsRefusedByName(t *testing.T) {
	_, err := ecs.New(ecs.Config{})
	wantError(t, err, "size")
	_, err = ecs.New(ecs.Config{Size: size, Gravity: gravity.Rules{Gravity: 100}})
	wantError(t, err, "terminal speed")
}

func TestAGamesOwnEntityCanBecomeABody(t *testing.T) {
	entities := donburi.NewWorld()
	hero := entities.Create(purse)
	purse.Get(entities.Entry(hero)).Gold = 7
	w, err := ecs.New(ecs.Config{Size: size, Entities: entities})
	must(t, err)

	must(t, w.AddBody(hero, fluidgrid.Pos{Z: 2}, 60_000, fluidgrid.Flesh))
	entry, ok := w.Find(1)
	if !ok || entry.Entity() != hero || purse.Get(entry).Gold != 7 || components.Position.Get(entry).Tile().Z != 2 {
		t.Errorf("found %v, %v", entry, ok)
	}
	wantError(t, w.AddBody(hero, fluidgrid.Pos{}, 1, 0), "already a body")
}

func TestABadBodyIsRefusedAndChangesNothing(t *testing.T) {
	w := newWorld(t)
	must(t, w.Grid.SetTile(fluidgrid.Pos{X: 1}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	own, gone := w.Entities.Create(purse), w.Entities.Create(purse)
	w.Entities.Remove(gone)
	before := w.Hash()

	wantError(t, w.AddBody(own, fluidgrid.Pos{X: 9}, 1, 0), "(9, 0, 0)")
	wantError(t, w.AddBody(own, fluidgrid.Pos{X: 1}, 1, 0), "wall")
	wantError(t, w.AddBody(own, fluidgrid.Pos{}, -3, 0), "-3")
	wantError(t, w.AddBody(own, fluidgrid.Pos{}, 1, 200), "material 200")
	if err := w.AddBody(gone, fluidgrid.Pos{}, 1, 0); !errors.Is(err, ecs.ErrNoEntity) || w.Hash() != before {
		t.Errorf("got %v, and the hash went from %x to %x", err, before, w.Hash())
	}
}

func TestIDsAreNeverReusedAndBodiesKeepTheirOrder(t *testing.T) {
	w := newWorld(t)
	late := w.Spawn().Entity()
	for range 4 {
		spawnBody(t, w)
	}
	for _, id := range []components.ID{2, 3, 4} {
		entry, _ := w.Find(id)
		entry.Remove()
	}
	w.Step()
	spawnBody(t, w)
	must(t, w.AddBody(late, fluidgrid.Pos{}, 1, 0))
	w.Step()

	if _, found := w.Find(3); found || !slices.Equal(bodyIDs(w), []components.ID{1, 5, 6}) {
		t.Errorf("3 found: %v; the bodies are %v", found, bodyIDs(w))
	}
}

func TestComponentsThatDonburiDetachesAreNoticed(t *testing.T) {
	w := newWorld(t)
	entry := spawnBody(t, w)
	components.Velocity.Set(entry, &gravity.Vec{X: 5})
	w.Step()
	for body := range w.Bodies() {
		if body.Velocity.X != 5 || components.Velocity.Get(entry) != &body.Velocity {
			t.Errorf("after Set the body is %+v", body)
		}
	}

	entry.RemoveComponent(components.Velocity)
	w.Step()
	w.Step()
	components.Position.Get(spawnBody(t, w)).Z = 99 // reuses the memory
	if entry, _ = w.Find(1); components.Position.Get(entry).Z != 0 || !slices.Equal(bodyIDs(w), []components.ID{2}) {
		t.Errorf("the former body is at %v, and the bodies are %v", components.Position.Get(entry), bodyIDs(w))
	}
}

func TestAQueryKeepsItsOrderWhileTheLoopChangesTheWorld(t *testing.T) {
	w := newWorld(t)
	for range 5 {
		w.Spawn(purse)
	}
	w.Entities.Create(purse) // not simulated
	second, _ := w.Find(2)
	second.AddComponent(sparkles)

	var seen []components.ID
	for entry := range ecs.NewQuery(w, purse).All() {
		if seen = append(seen, components.StableID.GetValue(entry)); len(seen) == 1 {
			third, _ := w.Find(3)
			third.Remove()
			w.Spawn(purse)
			fifth, _ := w.Find(5)
			fifth.RemoveComponent(purse)
		}
	}
	if !slices.Equal(seen, []components.ID{1, 2, 4}) {
		t.Errorf("saw %v", seen)
	}
}

func TestTheHashSeesRegisteredComponentsAndNotCosmetics(t *testing.T) {
	w := newWorld(t)
	must(t, ecs.Register(w, "purse", 1, purse))
	entry := spawnBody(t, w)
	entry.AddComponent(purse)
	purse.Get(entry).Items = map[string]components.ID{"axe": 4, "rope": 5, "lamp": 6}
	before := w.Hash()

	entry.AddComponent(sparkles)
	w.Entities.Create(purse, sparkles)
	if w.Hash() != before {
		t.Error("cosmetics changed the hash")
	}
	for _, component := range []reflect.Value{
		reflect.ValueOf(purse.Get(entry)), reflect.ValueOf(components.Body.Get(entry)),
		reflect.ValueOf(components.Position.Get(entry)), reflect.ValueOf(components.Velocity.Get(entry)),
	} {
		for _, field := range reflect.VisibleFields(component.Elem().Type()) {
			if !field.IsExported() || field.Anonymous {
				continue
			}
			switch value := component.Elem().FieldByIndex(field.Index); {
			case !value.IsZero():
				value.SetZero()
			case value.Kind() == reflect.Bool:
				value.SetBool(true)
			default:
				value.Set(reflect.ValueOf(1).Convert(field.Type))
			}
			if w.Hash() == before {
				t.Errorf("the hash misses %s of %v", field.Name, component.Type())
			}
			before = w.Hash()
		}
	}
}

func TestSystemsRunInTheScheduledOrder(t *testing.T) {
	w, ran := newWorld(t), ""
	says := func(word string) ecs.System { return func(*ecs.World) func() { return func() { ran += word } } }
	step := func(want string) {
		t.Helper()
		ran = ""
		if w.Step(); ran != want {
			t.Errorf("ran %q, want %q", ran, want)
		}
	}
	s := w.Schedule
	wantError(t, s.After(ecs.StageImpact, "x", says("x")), "systems.Install")
	must(t, errors.Join(s.Add("b", says("b")), s.Before("b", "a", says("a")), s.Add("d", says("d")), s.After("b", "c", says("c"))))
	step("abcd")
	must(t, errors.Join(s.Replace("b", says("B")), s.Disable("c")))
	step("aBd")
	must(t, s.Enable("c"))

	wantError(t, s.Add("a", says("x")), "already")
	wantError(t, s.Disable("e"), "use one of a, b, c, d")
	wantError(t, s.Replace("a", nil), "nil")
	step("aBcd")

	must(t, s.Replace("a", func(*ecs.World) func() { return func() { must(t, s.Disable("d")) } }))
	step("Bcd")
	step("Bc")
	if timings := s.Timings(); len(timings) != 4 || timings[1].Name != "b" || !timings[3].Disabled {
		t.Errorf("the timings are %+v", timings)
	}
}

func TestEventsLastAStepAndSubscriptionsUntilRead(t *testing.T) {
	type ping int64
	w := newWorld(t)
	var inStep []ping
	must(t, w.Schedule.Add("pinger", func(w *ecs.World) func() {
		return func() {
			ecs.Emit(w, ping(w.Tick()))
			inStep = slices.Collect(ecs.Events[ping](w))
		}
	}))
	sound, particles := ecs.Subscribe[ping](w), ecs.Subscribe[ping](w)
	expect := func(what string, got []ping, want ...ping) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}

	w.Step()
	ecs.Emit(w, ping(-1))
	w.Step()
	expect("in a step", inStep, -1, 2)
	expect("a subscription", slices.Collect(sound.Drain()), 1, -1, 2)
	sound.Close()
	w.Step()
	expect("after a step", slices.Collect(ecs.Events[ping](w)), 3)
	expect("a closed subscription", slices.Collect(sound.Drain()))
	for range particles.Drain() {
		break
	}
	expect("the rest of another", slices.Collect(particles.Drain()), -1, 2, 3)
}

func TestASystemMayScheduleOthersAsItStarts(t *testing.T) {
	w := newWorld(t)
	idle := func(*ecs.World) func() { return func() {} }
	must(t, w.Schedule.Add("first", idle))
	must(t, w.Schedule.After("first", "last", func(w *ecs.World) func() {
		must(t, w.Schedule.Before("first", "helper", idle))
		return func() {}
	}))
	if timings := w.Schedule.Timings(); timings[0].Name != "helper" || timings[2].Name != "last" {
		t.Errorf("the order is %+v", timings)
	}
}

func TestSpawningWorksAfterAnAdoptedEntityIsStrippedBare(t *testing.T) {
	w := newWorld(t)
	own := w.Entities.Create(sparkles)
	_, err := w.Adopt(own)
	must(t, err)
	w.Entities.Entry(own).RemoveComponent(sparkles)
	if id := components.StableID.GetValue(w.Spawn()); id != 2 {
		t.Errorf("the new entity is %d", id)
	}
}

func TestTwoLevelsCanShareAGamesEntities(t *testing.T) {
	entities := donburi.NewWorld()
	first, errFirst := ecs.New(ecs.Config{Size: size, Entities: entities})
	second, errSecond := ecs.New(ecs.Config{Size: size, Entities: entities})
	must(t, errors.Join(errFirst, errSecond))
	removed := 0
	second.OnRemove(func(*donburi.Entry) { removed++ })

	hero := entities.Create(purse)
	must(t, first.AddBody(hero, fluidgrid.Pos{}, 1, 0))
	first.Spawn(purse)
	if found := slices.Collect(ecs.NewQuery(second, purse).All()); len(found) != 0 {
		t.Errorf("the second level sees %v", found)
	}
	wantError(t, second.AddBody(hero, fluidgrid.Pos{}, 1, 0), "another ecs.World")

	first.Close()
	must(t, second.AddBody(hero, fluidgrid.Pos{}, 1, 0))
	if entities.Len() != 1 || removed != 0 || len(bodyIDs(first)) != 0 {
		t.Errorf("%d entities are left, and the second level heard of %d removals", entities.Len(), removed)
	}
}
