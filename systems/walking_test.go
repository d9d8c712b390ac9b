package systems_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/dig"
)

func (w world) walker(from, to fluidgrid.Pos, profile walk.Profile) *donburi.Entry {
	w.t.Helper()
	entry := w.creature(from)
	w.ok(systems.WalkTo(w.World, entry, to))
	components.WalkTo.Get(entry).Profile = profile
	return entry
}

func (w world) expectWalk(entry *donburi.Entry, status components.WalkStatus, why walk.Reason) {
	w.t.Helper()
	if errand := components.WalkTo.Get(entry); errand.Status != status || errand.Reason != why {
		w.t.Errorf("tick %d: at %v it is %s (%v), want %s (%v)", w.Tick(), tileOf(entry), errand.Status, errand.Reason, status, why)
	}
}

func TestAWalkerOpensADoorAndItClosesBehindButALockedOneWaits(t *testing.T) {
	w := sideView(t, ".....")
	door := w.spawned(systems.SpawnBarrier(w.World, at(2, 0), components.BarrierData{Locked: true}))
	dwarf := w.walker(at(0, 0), at(4, 0), 0)
	w.settle(5)
	w.expectWalk(dwarf, components.Stuck, walk.NoPath)
	components.Barrier.Get(door).Locked = false
	w.settle(50)
	w.expectWalk(dwarf, components.Arrived, walk.OK)
	w.expectShape(at(2, 0), fluidgrid.Door)
}

func TestLockingADoorStopsAQueueThatIsGoingThroughIt(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 20, Y: 1, Z: 1})
	door := w.barrier(components.Door, at(10, 0), false)
	var queue []*donburi.Entry
	for x := range 10 {
		queue = append(queue, w.walker(at(9-x, 0), at(19, 0), 0))
	}
	w.run(10)
	components.Barrier.Get(door).Locked = true
	w.settle(200)
	w.expectShape(at(10, 0), fluidgrid.LockedDoor)
	for _, entry := range queue[:2] {
		w.expectWalk(entry, components.Arrived, walk.OK)
	}
	for _, entry := range queue[2:] {
		w.expectWalk(entry, components.Stuck, walk.NoPath)
	}
}

func TestADoorStaysOpenOnlyUntilTheLastWalkerThatStoppedInItHasGone(t *testing.T) {
	w := sideView(t, ".....")
	w.barrier(components.Door, at(2, 0), false)
	first, second := w.walker(at(0, 0), at(2, 0), 0), w.walker(at(4, 0), at(2, 0), 0)
	w.settle(50)
	w.ok(systems.WalkTo(w.World, first, at(4, 0)))
	w.settle(50)
	w.expectTile(second, at(2, 0))
	w.expectShape(at(2, 0), fluidgrid.Open)
	second.Remove()
	w.settle(10)
	w.expectShape(at(2, 0), fluidgrid.Door)
}

func TestAStuckWalkerGivesTheSameReasonInAFork(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 80, Y: 1, Z: 1})
	w.set(at(3, 0), fluidgrid.Wall)
	dwarf := w.walker(at(0, 0), at(70, 0), 0)
	w.settle(5)
	w.set(at(70, 0), fluidgrid.Wall)
	fork, err := w.Fork()
	w.ok(err)
	w.run(10)
	world{fork, t}.run(10)
	if w.expectWalk(dwarf, components.Stuck, walk.Solid); w.Hash() != fork.Hash() {
		t.Error(ecs.Diff(w.World, fork))
	}
}

func TestTheWorldIsAwakeWhileAWalkerHasANewErrand(t *testing.T) {
	for name, change := range map[string]func(*donburi.Entry){
		"a goal":    func(entry *donburi.Entry) { components.WalkTo.Get(entry).Goal = at(0, 0) },
		"a profile": func(entry *donburi.Entry) { components.WalkTo.Get(entry).Profile = walk.Flier },
	} {
		w := sideView(t, "....")
		dwarf := w.walker(at(0, 0), at(3, 0), 0)
		w.settle(50)
		if change(dwarf); w.Asleep() {
			t.Errorf("given %s, it is asleep", name)
		}
	}

	w := sideView(t, "....")
	dwarf := w.walker(at(0, 0), at(3, 0), 0)
	components.Creature.Get(dwarf).Health = gravity.Dead
	w.settle(5)
	if components.Creature.Get(dwarf).Health = gravity.Unhurt; w.Asleep() {
		t.Error("with a helpless walker that could go on, it is asleep")
	}
}

func TestATallWalkerAndWhatItDropsStayInALowTunnel(t *testing.T) {
	w := sideView(t, "......", "......", "..####", "......")
	giant, pole := w.walker(at(0, 0), at(4, 0), 0), w.item(at(0, 0), 0, fluidgrid.Oak)
	components.Body.Get(giant).Height, components.Body.Get(pole).Height = 200_000, 200_000
	w.ok(body.PickUp(w.World, giant, pole))
	w.settle(50)
	w.ok(body.Drop(w.World, pole))
	w.settle(5)
	w.expectTile(giant, at(4, 0))
	w.expectTile(pole, at(4, 0))
}

func TestAWalkerFallsWithItsFloorAndThenGoesOn(t *testing.T) {
	w := started(t, "_____.", "....^#")
	dwarf := w.walker(at(0, 1), at(4, 0), 0)
	w.settle(5)
	w.expectWalk(dwarf, components.Stuck, walk.NoPath)
	w.ok(systems.WalkTo(w.World, dwarf, at(5, 1)))
	w.run(7)
	w.set(at(2, 1), fluidgrid.Open)
	w.set(at(1, 1), fluidgrid.Open)
	w.run(3)
	w.expectWalk(dwarf, components.Helpless, walk.OK)
	w.settle(100)
	w.expectWalk(dwarf, components.Stuck, walk.NoPath)
	w.ok(dig.Order{Job: dig.Channel, Tile: at(4, 1)}.Do(w.World))
	w.ok(dig.Order{Job: dig.Construct, Tile: at(3, 0)}.Do(w.World))
	w.settle(100)
	w.expectWalk(dwarf, components.Arrived, walk.OK)
}

func TestASwimmerCrossesALakeOnOneBreathAndAFlierStaysUpOnlyWhileItHasSomewhereToBe(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 200, Y: 1, Z: 6})
	for _, x := range []int{0, 199} {
		w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(x, 0), Max: at(x, 1)}, rock))
	}
	w.pour(at(1, 0), 198*2000)
	w.settle(5000)
	swimmer, bird := w.walker(at(0, 2), at(199, 2), 0), w.walker(at(0, 2), at(50, 5), walk.Flier)
	w.settle(2500)
	w.expectTile(swimmer, at(199, 2))
	w.expectHealth(swimmer, gravity.Unhurt)
	w.expectTile(bird, at(50, 5))
	bird.RemoveComponent(components.WalkTo)
	w.settle(200)
	w.expect("the bird's level", level(bird), 1, 1)
}

var (
	profiles = []walk.Profile{walk.Walker, walk.Swimmer, walk.Walker | walk.Swimmer, walk.Flier, walk.Wagon}
	shapes   = []fluidgrid.Shape{
		fluidgrid.Wall, fluidgrid.Wall, fluidgrid.Wall, fluidgrid.Ramp, fluidgrid.Ramp, fluidgrid.Floor, fluidgrid.Open, fluidgrid.Open,
		fluidgrid.UpDownStair, fluidgrid.UpDownStair, fluidgrid.Hatch, fluidgrid.Door, fluidgrid.Fortification, fluidgrid.FloorGrate,
	}
)

// expectEveryStep sends a creature along each step that a profile offers, and fails unless it gets there by that step, and stays out of walls.
func (w world) expectEveryStep(profile walk.Profile) {
	var snapshot ecs.Snapshot
	w.ok(w.Snapshot(&snapshot))
	for from := range w.Grid.Bounds().Tiles {
		for _, step := range profile.Neighbours(w.Grid, from, nil) {
			if w.Grid.Tile(from).Shape.Solid() { // a door, which nothing starts in
				continue
			}
			entry := w.walker(from, step.To, profile)
			components.Creature.Get(entry).Gills = true
			for ticks := 0; components.WalkTo.Get(entry).Status != components.Arrived; ticks++ {
				if w.Step(); ticks > 60 || w.Grid.Tile(tileOf(entry)).Shape.Solid() {
					w.t.Fatal("profile ", profile, " from ", from, " to ", step.To, " is at ", tileOf(entry), ": ", *components.WalkTo.Get(entry))
				}
			}
			w.ok(w.Restore(&snapshot))
		}
	}
}

// https://github.com/Blecki/dwarfcorp/issues/876
func TestEveryStepAtAShoreCanBeTaken(t *testing.T) {
	for tenths := range 11 {
		w := newWorld(t, fluidgrid.Pos{X: 4, Y: 3, Z: 4})
		w.ok(w.Grid.SetBox(fluidgrid.Box{Max: fluidgrid.Pos{X: 3, Y: 2, Z: 1}}, rock))
		w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(1, 1), Max: fluidgrid.Pos{X: 2, Y: 1, Z: 1}}, fluidgrid.Tile{}))
		w.set(at(2, 0), fluidgrid.Open)
		w.set(at(1, 1), fluidgrid.Ramp)
		w.pour(at(2, 1), 450*tenths)
		w.settle(2000)
		for _, profile := range profiles {
			w.expectEveryStep(profile)
		}
	}
}

func TestOnRandomTerrainEveryStepThatIsOfferedCanBeWalked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, random := newWorld(t, fluidgrid.Pos{X: 5, Y: rapid.SampledFrom([]int{1, 3}).Draw(t, "y"), Z: 3}), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for tile := range w.Grid.Bounds().Tiles {
			if random.IntN(2) == 0 {
				w.set(tile, shapes[random.IntN(len(shapes))])
			}
		}
		w.pour(at(random.IntN(5), random.IntN(3)), random.IntN(3)*random.IntN(6000))
		w.settle(20_000)
		w.expectEveryStep(rapid.SampledFrom(profiles).Draw(t, "profile"))
	})
}

// meddle does one random thing to a world of bodies and terrain. It draws the same numbers whatever the state.
func (w world) meddle(random *rand.Rand) {
	size := w.Grid.Size()
	place := func() fluidgrid.Pos {
		return fluidgrid.Pos{X: random.IntN(size.X), Y: random.IntN(size.Y), Z: random.IntN(size.Z)}
	}
	tile, other, n, choice := place(), place(), random.IntN(1<<20), random.IntN(16)
	bodies := append(slices.Collect(ecs.NewQuery(w.World, components.Body).All()), nil)
	some, second := bodies[n%len(bodies)], bodies[n/64%len(bodies)]
	switch choice {
	case 0, 1, 2:
		_ = w.Grid.SetBox(tile.Box().Union(tile.Add(fluidgrid.Pos{X: n / 16 % 3}).Box()), fluidgrid.Tile{Shape: shapes[n%len(shapes)]})
	case 3:
		_ = dig.Order{Job: []dig.Job{dig.Mine, dig.Carve, dig.Channel, dig.Construct, dig.Remove}[n%5], Tile: tile}.Do(w.World)
	case 4:
		_, _ = w.Grid.Pour(tile, fluidgrid.Fluid(n%8/7), n%5000)
	case 5, 6:
		if entry, err := systems.SpawnCreature(w.World, tile, 0); err == nil {
			w.ok(systems.WalkTo(w.World, entry, other))
			components.WalkTo.Get(entry).Profile, components.Creature.Get(entry).Breath = profiles[n%len(profiles)], 30
		}
	case 7:
		if entry, err := systems.SpawnItem(w.World, tile, int32(n), fluidgrid.Material(n%8)); err == nil && n%3 == 0 {
			components.Body.Get(entry).Shape = gravity.Shape{Width: int32(n % 200_000), Height: int32(n % 250_000)}
		}
	case 8:
		_, _ = systems.SpawnBarrier(w.World, tile, components.BarrierData{Kind: components.BarrierKind(n % 4), Locked: n%5 == 0})
	case 9:
		_, _ = systems.SpawnScrewPump(w.World, tile, components.ScrewPumpData{Facing: fluidgrid.Direction(n % 4)})
	case 10:
		_ = body.Throw(w.World, some, tile)
	case 11:
		_ = body.Shoot(w.World, some, tile, int32(20_000+n%200_000))
	case 12:
		_ = body.PickUp(w.World, some, second)
	case 13:
		edit(some, components.WalkTo, func(errand *components.WalkToData) { errand.Goal = tile })
	case 14:
		edit(some, components.Velocity, func(v *gravity.Vec) { v.X = int32(n%80_000 - 40_000) })
	default:
		edit(some, components.Body, func(*gravity.Data) { some.Remove() })
	}
}

func playBodies(t *rapid.T, config ecs.Config, afterStep func(*world)) world {
	w, random := worldOf(t, config), rand.New(rand.NewPCG(config.Seed, 0))
	for range 150 {
		w.meddle(random)
		for range max(random.IntN(9)-3, 0) {
			w.Step()
			afterStep(&w)
		}
	}
	return w
}

func drawHills(t *rapid.T) ecs.Config {
	return ecs.Config{
		Size: fluidgrid.Pos{X: 9, Y: rapid.SampledFrom([]int{1, 4}).Draw(t, "y"), Z: 6}, Seed: rapid.Uint64().Draw(t, "seed"),
		Preset: rapid.SampledFrom([]fluidgrid.Preset{fluidgrid.Natural, fluidgrid.Fortress}).Draw(t, "preset"),
	}
}

func TestOnRandomTerrainNoBodyIsEverInAWallOrLeftHanging(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steered := func(b *ecs.Body) bool { return b.Mode == gravity.Steered || b.Mode == gravity.WasSteered }
		w := playBodies(t, drawHills(t), func(w *world) {
			for b := range w.Bodies() {
				if !gravity.Fits(w.Grid, gravity.Shape{}, b.Position) {
					t.Fatalf("tick %d: %+v is in the terrain", w.Tick(), *b)
				}
			}
		})
		w.settle(30_000)
		w.checkLedger()
		for b := range w.Bodies() {
			if !steered(b) && b.Depth == 0 && !gravity.Grounded(w.Grid, b.Shape, b.Position) {
				t.Fatalf("%+v is left hanging", *b)
			}
		}
	})
}

func TestBodiesAndTerrainDoTheSameAwakeSavedForkedOrRewound(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		type moment struct {
			hash   uint64
			asleep bool
		}
		config, history := drawHills(t), []moment{{}}
		playBodies(t, config, func(w *world) { history = append(history, moment{w.Hash(), w.Tick()%7 == 0 && w.Asleep()}) })

		config.StayAwake = rapid.Bool().Draw(t, "awake")
		random := rand.New(rand.NewPCG(config.Seed, 1))
		playBodies(t, config, func(w *world) {
			w.interrupt(random, config.StayAwake, world.meddle)
			if got := (moment{w.Hash(), w.Tick()%7 == 0 && w.Asleep()}); got != history[w.Tick()] {
				t.Fatalf("in tick %d it is %v, and was %v", w.Tick(), got, history[w.Tick()])
			}
		})
	})
}
