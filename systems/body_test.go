package systems_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
)

func (w world) creature(tile fluidgrid.Pos) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnCreature(w.World, tile, 0))
}

func (w world) item(tile fluidgrid.Pos, size int32, material fluidgrid.Material) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnItem(w.World, tile, size, material))
}

func health(entry *donburi.Entry) gravity.Health { return components.Creature.Get(entry).Health }

func tileOf(entry *donburi.Entry) fluidgrid.Pos { return components.Position.Get(entry).Tile() }

func (w world) expectHealth(entry *donburi.Entry, want ...gravity.Health) {
	w.t.Helper()
	if !slices.Contains(want, health(entry)) {
		w.t.Errorf("tick %d: entity %d is %s, want %v", w.Tick(), idOf(entry), health(entry), want)
	}
}

func (w world) expectTile(entry *donburi.Entry, want fluidgrid.Pos) {
	w.t.Helper()
	if tileOf(entry) != want {
		w.t.Errorf("tick %d: entity %d is at %v, want %v", w.Tick(), idOf(entry), tileOf(entry), want)
	}
}

func TestTheGuidesTableOfFallsIsTrue(t *testing.T) {
	const count = 1000
	guide, err := os.ReadFile("../docs/bodies.md")
	world{t: t}.ok(err)
	for _, levels := range []int{1, 2, 4, 6, 8, 12, 18, 25, 30, 52, 200} {
		w := newWorld(t, fluidgrid.Pos{X: count, Y: 1, Z: levels + 1})
		hits, tally := ecs.Subscribe[components.Impact](w.World), map[gravity.Health]int{}
		for x := range count {
			w.creature(at(x, levels))
		}
		w.settle(200)
		for entry := range ecs.NewQuery(w.World, components.Creature).All() {
			tally[health(entry)]++
		}
		hit := slices.Collect(hits.Drain())[0]
		row := fmt.Sprintf("| %d | %d | %d | %d | %d | %d | %d | %d |", levels, hit.Tick, hit.Speed,
			tally[gravity.Unhurt], tally[gravity.Bruised], tally[gravity.Injured], tally[gravity.Dead], tally[gravity.Burst])
		if !strings.Contains(string(guide), row) {
			t.Errorf("bodies.md lacks the row\n%s", row)
		}
	}
}

func TestWhatLandsOnACreatureHurtsItByMassAndSpeed(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 300, Y: 1, Z: 61})
	var under, over []*donburi.Entry
	for x := range 300 {
		under = append(under, w.creature(at(x, 0)))
		switch x % 3 {
		case 0:
			over = append(over, w.spawned(systems.SpawnCreature(w.World, at(x, 25+x%35), int32(1000+x*300))))
		case 1:
			w.item(at(x, 1), 100_000, fluidgrid.Granite)
		default:
			w.item(at(x, 60), 100, fluidgrid.Featherwood)
		}
	}
	w.settle(200)
	for x, entry := range under {
		if x%3 == 2 {
			w.expectHealth(entry, gravity.Unhurt)
		} else {
			w.expectHealth(entry, gravity.Injured, gravity.Dead, gravity.Burst)
		}
	}
	for _, entry := range over {
		w.expectHealth(entry, gravity.Unhurt, gravity.Bruised)
		w.expect("its level", level(entry), 0, 0)
	}
}

func TestNothingPassesThroughALivingCreatureAtAnySpeed(t *testing.T) {
	for speed := int32(30_000); speed <= 270_000; speed += 20_000 {
		w := newWorld(t, fluidgrid.Pos{X: 12, Y: 1, Z: 2})
		corpse, target, bolt := w.creature(at(3, 0)), w.creature(at(6, 0)), w.item(at(0, 0), 10, fluidgrid.Oak)
		components.Creature.Get(corpse).Health = gravity.Dead
		hits := ecs.Subscribe[components.Impact](w.World)
		w.ok(body.Shoot(w.World, bolt, at(11, 0), speed))
		w.settle(100)
		if got := slices.Collect(hits.Drain()); len(got) != 1 || got[0].Struck != idOf(target) || got[0].Normal != at(-1, 0) || tileOf(bolt) != at(6, 0) {
			t.Errorf("at %d it ends in %v, after %+v", speed, tileOf(bolt), got)
		}
	}
}

func TestAKnockSendsACreatureInAnArcAndAWallHurtsByTheSpeedIntoIt(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 30, Y: 2, Z: 60})
	hard, soft := w.creature(at(26, 0)), w.creature(fluidgrid.Pos{X: 2, Y: 1})
	w.ok(body.Knock(w.World, hard, at(20, 0), 250_000))
	w.ok(body.Knock(w.World, soft, fluidgrid.Pos{Y: 1}, 30_000))
	w.run(3)
	w.expectHealth(hard, gravity.Burst)
	w.expect("the other's height", int(components.Position.Get(soft).Z), 1, gravity.LevelHeight)
	w.settle(200)
	w.expect("how far it went", tileOf(soft).X, 4, 7)
	w.expectHealth(soft, gravity.Unhurt)
}

func TestWhoDrownsAndWhen(t *testing.T) {
	w := sideView(t,
		".#.#.#.###.#.",
		"~#~#~#~###.#=",
		"~#~#~#~#~#.#~",
		"~#~#~#~#~#~#~",
	)
	w.pour(at(12, 3), 1000)
	swimmer, sinker, stunned, fish, roofed, wader, caged := w.creature(at(0, 0)), w.creature(at(2, 3)), w.creature(at(4, 2)), w.creature(at(6, 0)), w.creature(at(8, 0)), w.creature(at(10, 0)), w.creature(at(12, 0))
	components.Creature.Get(sinker).Swims, components.Creature.Get(wader).Swims = false, false
	components.Creature.Get(stunned).StunnedUntil = 5000
	components.Creature.SetValue(fish, components.CreatureData{Health: gravity.Unhurt, Gills: true})
	_, err := w.Grid.Take(at(10, 0), fluidgrid.Water, 1, "drained")
	w.ok(err)

	w.run(760)
	for entry := range ecs.NewQuery(w.World, components.Creature).All() {
		w.expectHealth(entry, gravity.Unhurt)
	}
	w.settle(60)
	for _, entry := range []*donburi.Entry{sinker, stunned, roofed, caged} {
		w.expectHealth(entry, gravity.Dead)
	}
	for _, entry := range []*donburi.Entry{swimmer, fish, wader} {
		w.expectHealth(entry, gravity.Unhurt)
	}
	w.expectTile(swimmer, at(0, 2))
}

func TestMagmaInjuresAtOnceAndThenKills(t *testing.T) {
	w := sideView(t, "..", "&#")
	dipped, left := w.creature(at(0, 0)), w.creature(at(0, 0))
	w.run(2)
	components.Position.SetValue(dipped, gravity.BottomOf(at(1, 1)))
	w.settle(100)
	w.expectHealth(dipped, gravity.Injured)
	w.expectHealth(left, gravity.Dead)
}

func TestMagmaBurnsUnderALighterFluid(t *testing.T) {
	oil := fluidgrid.FluidDef{Name: "oil", Density: 900, Film: 20}
	w := worldOf(t, ecs.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 4}, Fluids: append(fluidgrid.DefaultFluids(), oil)})
	lighter, err := w.Grid.FluidNamed(oil.Name)
	_, magmaErr := w.Grid.Pour(at(0, 0), fluidgrid.Magma, 300)
	_, oilErr := w.Grid.Pour(at(0, 1), lighter, 2500)
	w.ok(errors.Join(err, magmaErr, oilErr))
	w.settle(500)
	sinker, swimmer := w.creature(at(0, 0)), w.creature(at(0, 2))
	components.Creature.Get(sinker).Swims = false
	w.run(30)
	w.expectHealth(sinker, gravity.Dead)
	w.expectHealth(swimmer, gravity.Unhurt)
}

func TestAFullRampUnderARoofDrowns(t *testing.T) {
	w := sideView(t, "#", "^")
	w.pour(at(0, 0), fluidgrid.Ramp.Capacity())
	dwarf := w.creature(at(0, 0))
	w.settle(800)
	w.expectHealth(dwarf, gravity.Dead)
}

func TestWhatFloatsRisesThroughAFloodedStair(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 1, Y: 1, Z: 5})
	for z, stair := range []fluidgrid.Shape{fluidgrid.UpStair, fluidgrid.UpDownStair, fluidgrid.DownStair} {
		w.set(at(0, z), stair)
	}
	w.pour(at(0, 0), 3800)
	w.settle(100)
	swimmer, log := w.creature(at(0, 0)), w.item(at(0, 0), 0, fluidgrid.Oak)
	w.settle(200)
	w.expectTile(swimmer, at(0, 3))
	w.expectTile(log, at(0, 3))
}

func TestACreatureThatIsItselfFallingBreaksNoFall(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 1, Y: 1, Z: 41})
	faller := w.creature(at(0, 40))
	w.run(44)
	w.creature(at(0, 3))
	hits := ecs.Subscribe[components.Impact](w.World)
	w.settle(100)
	if first := slices.Collect(hits.Drain())[0]; first.Struck == 0 {
		t.Fatal("they did not meet: ", first)
	}
	w.expectHealth(faller, gravity.Burst)
}

func TestACreatureThatIsCarriedSharesTheLanding(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 1, Y: 1, Z: 41})
	cart, rider := w.item(at(0, 40), 0, fluidgrid.Oak), w.creature(at(0, 40))
	w.ok(body.PickUp(w.World, cart, rider))
	w.settle(100)
	w.expectHealth(rider, gravity.Burst)
}

func TestWhatLandsOnAHeapHitsItsFirstLivingCreatureAndOnAGiantItsEdge(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 20, Y: 1, Z: 9})
	corpse, first, _, giant := w.creature(at(0, 0)), w.creature(at(0, 0)), w.creature(at(0, 0)), w.creature(at(12, 0))
	components.Creature.Get(corpse).Health = gravity.Dead
	components.Body.Get(giant).Shape = gravity.Shape{Width: 11 * gravity.TileWidth, Height: 5 * gravity.LevelHeight}
	want := map[components.ID]components.ID{idOf(w.item(at(0, 8), 1, fluidgrid.Oak)): idOf(first), idOf(w.item(at(7, 8), 1, fluidgrid.Oak)): idOf(giant)}
	hits := ecs.Subscribe[components.Impact](w.World)
	w.settle(100)
	for hit := range hits.Drain() {
		if hit.Struck == want[hit.ID] {
			delete(want, hit.ID)
		}
	}
	if len(want) > 0 {
		t.Error("these missed: ", want)
	}
}

// https://github.com/avianphysics/avian/issues/654
func TestASleepingBodyMovesInTheTickAfterAnythingThatHeldItChanges(t *testing.T) {
	for name, change := range map[string]func(w world, crate *donburi.Entry){
		"drained": func(w world, _ *donburi.Entry) { _, err := w.Grid.Clear(w.Grid.Bounds()); w.ok(err) },
		"heavier": func(_ world, crate *donburi.Entry) { components.Body.Get(crate).Material = fluidgrid.Iron },
		"pushed":  func(_ world, crate *donburi.Entry) { components.Velocity.Get(crate).X = 9000 },
	} {
		w := sideView(t, "..", "~~", "~~")
		crate := w.item(at(0, 2), 0, fluidgrid.Oak)
		w.settle(100)
		w.run(40)
		before := components.Position.GetValue(crate)
		if change(w, crate); w.Asleep() {
			t.Errorf("%s, it is asleep", name)
		}
		if w.Step(); components.Position.GetValue(crate) == before {
			t.Errorf("%s, it has not moved", name)
		}
	}
}

func TestALoadGoesWithItsCarrierUntilThatLetsGoOrDies(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 9, Y: 1, Z: 3})
	porter, sack, far := w.creature(at(0, 0)), w.item(at(1, 0), 0, fluidgrid.Oak), w.item(at(3, 0), 0, fluidgrid.Oak)
	w.ok(body.PickUp(w.World, porter, sack))
	for _, err := range []error{body.PickUp(w.World, porter, far), body.PickUp(w.World, porter, porter), body.PickUp(w.World, sack, porter), body.Drop(w.World, far)} {
		if !errors.Is(err, fluidgrid.ErrInvalid) {
			t.Errorf("got %v", err)
		}
	}
	w.ok(systems.WalkTo(w.World, porter, at(4, 0)))
	w.settle(100)
	w.expectTile(sack, at(4, 0))
	w.ok(body.Throw(w.World, sack, at(8, 0)))
	w.ok(body.PickUp(w.World, porter, far))
	w.settle(100)
	w.expectTile(sack, at(8, 0))
	components.Creature.Get(porter).Health = gravity.Dead
	if w.Step(); far.HasComponent(components.Carried) || health(porter) != gravity.Dead {
		t.Error("the dead still carry")
	}
}

func TestLookupFindsJustTheBodiesThatTouchABox(t *testing.T) {
	w, random := newWorld(t, fluidgrid.Pos{X: 40, Y: 40, Z: 40}), rand.New(rand.NewPCG(2, 7))
	place := func() fluidgrid.Pos { return fluidgrid.Pos{X: random.IntN(40), Y: random.IntN(40), Z: random.IntN(40)} }
	for round := range 200 {
		for range 10 {
			data := components.Body.Get(w.item(place(), 0, fluidgrid.Oak))
			data.Width = int32(round/100) * random.Int32N(5) * gravity.TileWidth
		}
		if entry, ok := w.Find(components.ID(random.IntN(10*round + 1))); ok {
			entry.Remove()
		}
		w.run(round % 2)
		box := place().Box().Grow(random.IntN(1 + round%15))
		want := slices.DeleteFunc(slices.Collect(w.Bodies()), func(b *ecs.Body) bool { return b.Tiles(b.Position).Intersect(box).Empty() })
		if got := body.Lookup(w.World).In(box, nil); !slices.Equal(got, want) {
			t.Fatalf("in %v it finds %d, want %d", box, len(got), len(want))
		}
	}
}
