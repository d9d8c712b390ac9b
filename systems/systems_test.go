package systems_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
)

func TestEveryKindOfBodyFallsTheTickAfterItsSupportGoes(t *testing.T) {
	w := sideView(t, "_.^...", "....#.", "......", "......")
	bodies := []*donburi.Entry{
		w.spawned(systems.SpawnCreature(w.World, at(0, 3), 0)),
		w.spawned(systems.SpawnItem(w.World, at(2, 3), 0, fluidgrid.Oak)),
		w.spawned(systems.SpawnMachine(w.World, at(4, 3), 0, fluidgrid.Iron)),
	}
	if w.run(5); !w.Asleep() {
		t.Fatal("not asleep on the ground")
	}
	for _, support := range []fluidgrid.Pos{at(0, 3), at(2, 3), at(4, 2)} {
		w.set(support, fluidgrid.Open)
	}
	for _, c := range []struct{ ticks, level int }{{1, 2}, {30, 0}} {
		w.run(c.ticks)
		for i, entry := range bodies {
			if level(entry) != c.level {
				t.Errorf("tick %d: body %d is on level %d", w.Tick(), i, level(entry))
			}
		}
	}
	if tile := components.Machine.Get(bodies[2]).Tile; tile != at(4, 0) || !w.Asleep() {
		t.Errorf("the machine is at %v; asleep is %v", tile, w.Asleep())
	}
}

func TestAWriteThroughDonburiMovesARestingBody(t *testing.T) {
	w := sideView(t, "....", "....")
	crate := w.spawned(systems.SpawnItem(w.World, at(0, 0), 0, fluidgrid.Oak))
	w.run(5)
	components.Velocity.Get(crate).X = 30_000
	if w.Step(); components.Position.Get(crate).X <= gravity.TileWidth/2 {
		t.Error("a velocity did not move it")
	}
	w.run(20)
	components.Position.SetValue(crate, gravity.BottomOf(at(3, 1)))
	if w.Step(); components.Velocity.Get(crate).Z >= 0 {
		t.Error("lifted, it does not fall")
	}
}

func TestMachinesHoldEachOtherUpOnlyFromAnAnchor(t *testing.T) {
	w := sideView(t, "#......", ".......", ".......")
	var machines []*donburi.Entry
	for _, x := range []int{3, 2, 1, 5, 6} {
		machines = append(machines, w.spawned(systems.SpawnMachine(w.World, at(x, 2), 0, fluidgrid.Iron)))
	}
	expect := func(want ...int) {
		t.Helper()
		w.run(30)
		for i, entry := range machines[:len(want)] {
			if level(entry) != want[i] {
				t.Errorf("machine %d is on level %d, want %d", i, level(entry), want[i])
			}
		}
	}
	expect(2, 2, 2, 0, 0)
	machines[2].Remove()
	expect(0, 0)
}

func TestAHandlerMayRemoveAndSpawnBodiesOnImpact(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 3, Y: 1, Z: 11})
	w.ok(w.Grid.SetTile(at(0, 0), fluidgrid.Tile{Shape: fluidgrid.Floor, Material: fluidgrid.Platinum}))
	vase := w.spawned(systems.SpawnItem(w.World, at(0, 10), 2000, fluidgrid.Obsidian)).Entity()
	w.spawned(systems.SpawnItem(w.World, at(2, 10), 0, fluidgrid.Oak))
	w.ok(w.Schedule.After(ecs.StageImpact, "shatter", func(*ecs.World) func() {
		return func() {
			for hit := range ecs.Events[components.Impact](w.World) {
				if hit.Entity == vase {
					w.Entities.Remove(vase)
					w.spawned(systems.SpawnItem(w.World, hit.Tile, 100, fluidgrid.Obsidian))
				}
			}
		}
	}))
	sound := ecs.Subscribe[components.Impact](w.World)
	w.run(40)

	hits := slices.Collect(sound.Drain())
	want := components.Impact{
		Hit:  gravity.Hit{Velocity: gravity.Vec{Z: -120_275}, Speed: 120_275, Tile: at(0, 0), Normal: at(0, 1), Material: fluidgrid.Platinum},
		Tick: 25, ID: 1, Entity: vase, Grams: 4800,
	}
	if len(hits) != 2 || hits[0] != want || hits[1].ID != 2 || hits[1].Tick != 25 {
		t.Errorf("got %+v, want %+v and then the other's", hits, want)
	}
}

func TestASourceFillsToItsOwnLevelAndStalls(t *testing.T) {
	w := sideView(t, ".#.", ".#.", ".#.", "...")
	spring := w.spawned(systems.SpawnSource(w.World, at(0, 2), components.SourceData{Fluid: fluidgrid.Magma, Rate: 300}))
	w.expectStatus(spring, components.Working, at(0, 2))
	w.run(200)
	w.expectStatus(spring, components.NoRoom, at(0, 2))
	if ledger := w.Grid.Ledger(fluidgrid.Magma); ledger.Grid != 7000 || ledger.Causes[0].Cause != systems.FromSource || !w.Asleep() {
		t.Errorf("the ledger is %+v; asleep is %v", ledger, w.Asleep())
	}

	w.set(at(0, 2), fluidgrid.Wall)
	w.expectStatus(spring, components.Blocked, at(0, 2))
	components.Source.Get(spring).Rate = -1
	w.expectStatus(spring, components.Broken, at(0, 2))
}

func TestAPumpSaysWhyItIsIdle(t *testing.T) {
	w := sideView(t, "....", ".###")
	rear, intake, behind, front, output := at(1, 1), at(0, 0), at(0, 1), at(2, 1), at(3, 1)
	pump := w.spawned(systems.SpawnScrewPump(w.World, rear, components.ScrewPumpData{Facing: fluidgrid.East}))
	w.expectStatus(pump, components.Unpowered, rear)

	components.ScrewPump.Get(pump).Powered = true
	w.pour(intake, 285)
	w.expectStatus(pump, components.Dry, intake)
	w.pour(intake, 1)
	w.set(behind, fluidgrid.Floor)
	w.expectStatus(pump, components.Blocked, behind)
	w.set(behind, fluidgrid.FloorGrate)
	w.set(output, fluidgrid.Wall)
	w.expectStatus(pump, components.Blocked, output)
	w.set(output, fluidgrid.Open)
	w.set(rear, fluidgrid.Wall)
	w.expectStatus(pump, components.Blocked, rear)
	w.set(rear, fluidgrid.Open)
	w.expectStatus(pump, components.Working, rear)

	w.pour(intake, 1000)
	w.Step()
	w.expectStatus(pump, components.NoRoom, output)
	if in, out := w.Grid.Amount(intake, fluidgrid.Water), w.Grid.Amount(output, fluidgrid.Water); in != 286 || out != 1000 {
		t.Errorf("the intake has %d mB and the output %d", in, out)
	}
	w.set(front, fluidgrid.Open)
	w.expectStatus(pump, components.Broken, front)
}

func TestAPumpPassesNoPressure(t *testing.T) {
	w := sideView(t, "~##.", "~##.", "~...", "~###")
	w.spawned(systems.SpawnScrewPump(w.World, at(1, 1), components.ScrewPumpData{Facing: fluidgrid.East, Powered: true}))
	w.run(300)
	if pool, _ := w.Grid.Pool(at(3, 1)); pool.Surface != 2000 {
		t.Errorf("the output stands at %d", pool.Surface)
	}
}

func TestAPumpsFrontFollowsItAndGoesWithIt(t *testing.T) {
	w := sideView(t, "_._")
	shapes := func() [2]fluidgrid.Shape {
		return [2]fluidgrid.Shape{w.Grid.Tile(at(0, 0)).Shape, w.Grid.Tile(at(2, 0)).Shape}
	}
	pump := w.spawned(systems.SpawnScrewPump(w.World, at(1, 0), components.ScrewPumpData{Facing: fluidgrid.East}))
	built := shapes()
	components.ScrewPump.Get(pump).Facing = fluidgrid.West
	w.Step()
	turned := shapes()
	w.Entities.Remove(pump.Entity())

	const floor, wall = fluidgrid.Floor, fluidgrid.Wall
	if got := [][2]fluidgrid.Shape{built, turned, shapes()}; !slices.Equal(got, [][2]fluidgrid.Shape{{floor, wall}, {wall, floor}, {floor, floor}}) {
		t.Errorf("built, turned and removed, its neighbours are %v", got)
	}
}

func TestABadSpawnIsRefusedByNameAndChangesNothing(t *testing.T) {
	w := sideView(t, "..#")
	before := w.Hash()
	refused := func(cause string) func(*donburi.Entry, error) {
		return func(entry *donburi.Entry, err error) {
			t.Helper()
			if entry != nil || err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want an error with %q", err, cause)
			}
		}
	}
	refused("(7, 0, 0)")(systems.SpawnCreature(w.World, at(7, 0), 0))
	refused("wall")(systems.SpawnItem(w.World, at(2, 0), 0, 0))
	refused("size -1")(systems.SpawnMachine(w.World, at(0, 0), -1, 0))
	refused("rate -5")(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Rate: -5}))
	refused("fluid is 9")(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Fluid: 9}))
	refused("front")(systems.SpawnScrewPump(w.World, at(1, 0), components.ScrewPumpData{Facing: fluidgrid.East}))
	refused("outside")(systems.SpawnScrewPump(w.World, at(0, 0), components.ScrewPumpData{Facing: fluidgrid.West}))
	refused("direction 7")(systems.SpawnScrewPump(w.World, at(0, 0), components.ScrewPumpData{Facing: 7}))
	refused("already")(nil, systems.Install(w.World))
	if w.Hash() != before || w.Entities.Len() != 0 {
		t.Error("the world changed")
	}
}

func TestAWorldIsNotAsleepWhileAChangeIsWaiting(t *testing.T) {
	w := sideView(t, "_.", "..")
	crate := w.spawned(systems.SpawnItem(w.World, at(0, 1), 0, fluidgrid.Oak))
	for i, change := range []func(){
		func() { w.set(at(0, 1), fluidgrid.Open) },
		func() { components.Velocity.Get(crate).X = 9000 },
		func() { w.spawned(systems.SpawnSource(w.World, at(1, 0), components.SourceData{Rate: 1})) },
	} {
		if w.run(30); !w.Asleep() {
			t.Fatalf("awake before change %d", i)
		}
		if change(); w.Asleep() {
			t.Errorf("asleep after change %d", i)
		}
	}
}

func TestABrokenPumpLeavesANewWallAlone(t *testing.T) {
	w := sideView(t, "...")
	pump := w.spawned(systems.SpawnScrewPump(w.World, at(0, 0), components.ScrewPumpData{Facing: fluidgrid.East}))
	w.set(at(1, 0), fluidgrid.Open)
	w.Step()
	w.set(at(1, 0), fluidgrid.Wall)
	w.expectStatus(pump, components.Broken, at(1, 0))
	if pump.Remove(); w.Grid.Tile(at(1, 0)).Shape != fluidgrid.Wall {
		t.Error("the wall went with the pump")
	}
}
