package ecs_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

func register[T any](w *ecs.World) error {
	return ecs.Register(w, "thing", 1, donburi.NewComponentType[T]())
}

type writeOnly struct{ Gold int }

func (writeOnly) MarshalBinary() ([]byte, error) { return nil, nil }

func TestRegisterNamesWhatASaveWouldLose(t *testing.T) {
	type link struct{ Next *link }
	type base struct{ Gold int }
	for cause, register := range map[string]func(*ecs.World) error{
		".secret is not exported": register[struct{ secret int }],
		".Run is of the kind":     register[struct{ Run func() }],
		"kind interface":          register[map[string]error],
		".Held is a":              register[struct{ Held []donburi.Entity }],
		"components.ID":           register[struct{ Target *donburi.Entry }],
		"could form a loop":       register[link],
		"Unix time":               register[struct{ Born time.Time }],
		"its json tag": register[struct {
			Gold int `json:"-"`
		}],
		"omitempty": register[struct {
			Bag map[string]int `json:"bag,omitempty"`
		}],
		"drop the pointer":         register[*[]int],
		"come back as one":         register[map[*int]int],
		"needs both MarshalBinary": register[writeOnly],
		"embeds rand.PCG": register[struct {
			rand.PCG
			Rolls int
		}],
		"same name": register[struct {
			base
			Gold int
		}],
	} {
		wantError(t, register(newWorld(t)), cause)
	}

	w := newGame(t, nil)
	must(t, ecs.Register(w, "purse", 1, purse))
	wantError(t, ecs.Register(w, "purse", 2, purse), "at version 1")
	wantError(t, ecs.Register(w, "purse", 1, components.Name), "another component")
	wantError(t, ecs.Register(w, "sparkles", 1, sparkles), "cosmetic")
	wantError(t, ecs.Register(w, "", 1, components.Name), "needs a name")
	wantError(t, ecs.Register(w, "name", 1, components.Name, ecs.Upgrade(1, func(s string) string { return s })), "older version")
}

func TestAnyPlainDataComesBackAsItWas(t *testing.T) {
	type plan struct{ Steps []plan }
	type mind struct {
		Luck    rand.PCG
		Tagged  int `json:"-" cbor:"Tagged"`
		Bytes   string
		Seen    map[fluidgrid.Pos]float64
		Plan    *plan
		Empty   []int
		Scratch func() `cbor:"-"`
	}
	component := donburi.NewComponentType[mind]()
	setup := func(w *ecs.World) error { return ecs.Register(w, "mind", 1, component) }
	want := mind{
		Luck: *rand.NewPCG(1, 2), Tagged: 5, Bytes: "\xff\x00",
		Seen: map[fluidgrid.Pos]float64{{X: 1}: 0.1, {Z: 2}: 1e300}, Plan: &plan{Steps: []plan{{}}}, Empty: []int{},
	}
	w := newWorld(t)
	must(t, setup(w))
	component.SetValue(w.Spawn(component), want)
	w.Notes["title"] = "Boatmurdered"
	resumed, err := ecs.Load(bytes.NewReader(saved(t, w)), ecs.Config{}, setup)
	must(t, err)

	for _, w := range []*ecs.World{resumed, forked(t, w)} {
		if entry, _ := w.Find(1); !reflect.DeepEqual(component.GetValue(entry), want) || w.Notes["title"] != "Boatmurdered" {
			t.Errorf("got %+v and %v", component.GetValue(entry), w.Notes)
		}
	}
}

func TestWhatIsTooDeepToLoadIsNotSavedButCanBeRewound(t *testing.T) {
	type tree []tree
	component, w := donburi.NewComponentType[tree](), newWorld(t)
	must(t, ecs.Register(w, "tree", 1, component))
	deep := component.Get(w.Spawn(component))
	for range 300 {
		*deep = tree{*deep}
	}
	if err := w.Save(&bytes.Buffer{}); !errors.Is(err, fluidgrid.ErrSaveTooLarge) {
		t.Errorf("got %v", err)
	}
	expectSame(t, w, forked(t, w))
}

func TestNothingIsLeftOutSilently(t *testing.T) {
	type hunger int
	for cause, forget := range map[string]func(*ecs.World){
		`entity 1 has the unregistered component "hunger"`: func(w *ecs.World) { w.Spawn(donburi.NewComponentType[hunger]()) },
		`"purse": Adopt it`: func(w *ecs.World) { w.Entities.Create(purse, sprite) },
	} {
		w := newGame(t, nil)
		snapshot := snapshotOf(t, w)
		forget(w)
		var save bytes.Buffer
		_, forkErr := w.Fork()
		for _, err := range []error{w.Save(&save), w.Snapshot(snapshot), w.Restore(snapshot), forkErr} {
			if wantError(t, err, cause); !errors.Is(err, ecs.ErrUnregistered) || save.Len() > 0 {
				t.Errorf("got %v, and %d bytes", err, save.Len())
			}
		}
	}
}

func TestAnOldComponentIsUpgraded(t *testing.T) {
	w := newGame(t, nil)
	fuse.SetValue(w.Spawn(fuse), 40)
	type timer struct{ Seconds float64 }
	timed := donburi.NewComponentType[timer]()
	load := func(save []byte, version int, upgrades ...ecs.Migration[timer]) (*ecs.World, error) {
		return ecs.Load(bytes.NewReader(save), ecs.Config{}, func(w *ecs.World) error { return ecs.Register(w, "fuse", version, timed, upgrades...) })
	}

	_, err := load(saved(t, w), 1)
	wantError(t, err, "raise its version")
	_, err = load(saved(t, w), 2)
	wantError(t, err, `"fuse": its version 1 is unregistered: give an Upgrade`)
	later, err := load(saved(t, w), 2, ecs.Upgrade(1, func(ticks int) timer { return timer{float64(ticks) / 20} }))
	must(t, err)
	if entry, _ := later.Find(1); timed.Get(entry).Seconds != 2 {
		t.Errorf("the timer is %v", timed.Get(entry))
	}
	if _, err = load(saved(t, later), 1); !errors.Is(err, fluidgrid.ErrNewerSave) {
		t.Errorf("an older program gives %v", err)
	}
}

func extraOf(t failer, save []byte) []byte {
	_, extra, err := fluidgrid.Load(bytes.NewReader(save), fluidgrid.Config{})
	must(t, err)
	return extra
}

func withExtra(t failer, extra []byte) []byte {
	var save bytes.Buffer
	must(t, newWorld(t).Grid.Save(&save, extra))
	return save.Bytes()
}

func TestARefusedLoadLeavesTheRunningWorldUntouched(t *testing.T) {
	entities := donburi.NewWorld()
	w := newGame(t, entities)
	spawnBody(t, w).AddComponent(purse)
	save, twin := saved(t, w), forked(t, w)
	altered := func(from, to string) []byte {
		return withExtra(t, bytes.Replace(extraOf(t, save), []byte(from), []byte(to), 1))
	}
	for cause, bad := range map[string][]byte{
		"truncated":                      save[:len(save)-1],
		"grid alone":                     withExtra(t, nil),
		"entities are in format 9":       altered("gVersion\x01", "gVersion\x09"),
		"entities are in format 2":       withExtra(t, []byte("\xa2dTickaxgVersion\x02")),
		"entity 7 is out of order":       altered("bID\x01", "bID\x07"),
		`unregistered component "nurse"`: withExtra(t, bytes.ReplaceAll(extraOf(t, save), []byte("purse"), []byte("nurse"))),
		"does not fit":                   altered("dGold", "dMold"),
	} {
		_, err := ecs.Load(bytes.NewReader(bad), ecs.Config{Entities: entities}, func(w *ecs.World) error {
			w.Spawn(fuse)
			return drift(w)
		})
		wantError(t, err, cause)
		if expectSame(t, w, twin); entities.Len() != 1 {
			t.Errorf("%s: there are %d entities", cause, entities.Len())
		}
	}

	next, err := ecs.Load(bytes.NewReader(save), ecs.Config{Entities: entities}, drift)
	must(t, err)
	w.Close()
	if expectSame(t, next, twin); entities.Len() != 1 {
		t.Errorf("after a good load there are %d entities", entities.Len())
	}
}

// The fuzzer changes the entities' part of a save, under a true checksum.
func FuzzLoad(f *testing.F) {
	for seed := range uint64(4) {
		w, random := newGame(f, nil), rand.New(rand.NewPCG(seed, 0))
		for range 40 {
			meddle(f, w, random)
		}
		f.Add(extraOf(f, saved(f, w)))
	}
	f.Fuzz(func(t *testing.T, extra []byte) {
		if w, err := ecs.Load(bytes.NewReader(withExtra(t, extra)), ecs.Config{}, drift); err == nil {
			twin := loaded(t, saved(t, w))
			w.Step()
			twin.Step()
			expectSame(t, w, twin)
		}
	})
}
