package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
)

func (w world) windmill(tile fluidgrid.Pos) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnWindmill(w.World, tile, components.GeneratorData{}))
}

func (w world) axle(tile fluidgrid.Pos, axis components.Ports) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnAxle(w.World, tile, axis))
}

func (w world) pump(rear fluidgrid.Pos, facing fluidgrid.Direction) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnScrewPump(w.World, rear, components.ScrewPumpData{Facing: facing}))
}

func TestANetworkTurnsUntilItIsOverloadedOrCut(t *testing.T) {
	w := sideView(t, "........", "........")
	mill, axle, gear := w.windmill(at(0, 0)), w.axle(at(1, 0), components.EastWest), w.spawned(systems.SpawnGear(w.World, at(2, 0)))
	last, crosswise := w.axle(at(3, 0), components.EastWest), w.axle(at(4, 0), components.Vertical)
	lever := w.lever(at(7, 0), gear)
	w.expectStatus(mill, components.NoWind, at(0, 0))

	w.ok(systems.SetWind(w.World, 18)) // 7, of the 7 that are used
	w.expectStatus(last, components.Working, at(3, 0))
	w.expectStatus(crosswise, components.Unpowered, at(4, 0))
	if makes, uses, err := machine.Network(w.World, last); makes != 7 || uses != 7 || err != nil {
		t.Errorf("it makes %d and uses %d: %v", makes, uses, err)
	}
	w.ok(systems.SetWind(w.World, 17))
	w.expectStatus(axle, components.Overloaded, at(1, 0))
	w.expectStatus(mill, components.Overloaded, at(0, 0))

	lever.On = true
	w.expectStatus(last, components.Unpowered, at(3, 0))
	w.expectStatus(gear, components.Disengaged, at(2, 0))
	w.expectStatus(axle, components.Working, at(1, 0))
	w.ok(systems.SetWind(w.World, sea.StrongestWind))
	lever.On = false
	w.expectStatus(last, components.Working, at(3, 0))
	axle.Remove()
	w.expectStatus(last, components.Unpowered, at(3, 0))
	w.set(at(0, 1), fluidgrid.Floor)
	w.expectStatus(mill, components.Blocked, at(0, 1))
}

func TestAVerticalAxleMeetsAPumpOnlyOverItsSolidTile(t *testing.T) {
	for x, want := range map[int]components.Status{1: components.Unpowered, 2: components.Working} {
		w := sideView(t, "....", "....", "....", "~##.")
		pump := w.pump(at(1, 1), fluidgrid.East)
		w.axle(at(x, 2), components.Vertical)
		w.windmill(at(x, 3))
		w.ok(systems.SetWind(w.World, 50))
		w.expectStatus(pump, want, at(1, 1))
	}
}

func TestAStackOfPumpsSharesPowerAndLiftsToItsTop(t *testing.T) {
	w := sideView(t, "....", "....", "....", "....", "....", ".###")
	for z := 1; z <= 3; z++ {
		rear, facing, output := at(1, z), fluidgrid.East, at(3, z)
		if z%2 == 0 {
			rear, facing, output = at(2, z), fluidgrid.West, at(0, z)
		}
		w.set(output, fluidgrid.Floor)
		w.pump(rear, facing)
	}
	w.windmill(at(2, 4))
	w.ok(systems.SetWind(w.World, 75))
	w.spawned(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Rate: 500}))
	drain := w.spawned(systems.SpawnDrain(w.World, at(3, 3), components.DrainData{Rate: 1000}))
	w.run(50)
	before := w.Grid.Ledger(fluidgrid.Water).Removed
	w.run(100)
	w.expect("mB a tick at the top", int(w.Grid.Ledger(fluidgrid.Water).Removed-before)/100, 490, 510)
	w.expectStatus(drain, components.Working, at(3, 3))
	w.ok(systems.SetWind(w.World, 74))
	w.run(2)
	w.expectStatus(drain, components.Dry, at(3, 3))
}

func TestACreatureWorksAPumpWhileItCanWade(t *testing.T) {
	w := sideView(t, "......", "~#....")
	w.set(at(0, 1), fluidgrid.FloorGrate)
	pump := w.pump(at(1, 1), fluidgrid.East)
	w.spawned(systems.SpawnItem(w.World, at(1, 1), 0, fluidgrid.Oak))
	w.expectStatus(pump, components.Unpowered, at(1, 1))
	dwarf := w.spawned(systems.SpawnCreature(w.World, at(1, 1), 0))
	w.expectStatus(pump, components.Working, at(1, 1))
	w.pour(at(1, 1), 572)
	w.expectStatus(pump, components.Flooded, at(1, 1))
	components.Creature.Get(dwarf).Health = gravity.Dead
	w.expectStatus(pump, components.Unpowered, at(1, 1))
}

func TestAWheelNeedsACurrentFourSeventhsDeep(t *testing.T) {
	for preset := range fluidgrid.Fortress + 1 {
		w := worldOf(t, ecs.Config{Size: fluidgrid.Pos{X: 40, Y: 1, Z: 3}, Preset: preset})
		w.set(at(20, 2), fluidgrid.Floor)
		w.spawned(systems.SpawnGear(w.World, at(20, 2)))
		wheel := w.spawned(systems.SpawnWaterWheel(w.World, at(20, 1), components.GeneratorData{}))
		w.pour(at(20, 0), 40*560)
		w.settle(20_000)
		w.expectStatus(wheel, components.Dry, at(20, 0))
		w.pour(at(20, 0), 40*400)
		w.settle(20_000)
		w.run(21)
		w.expectStatus(wheel, components.NoCurrent, at(20, 0))

		w.spawned(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Rate: 60}))
		w.spawned(systems.SpawnDrain(w.World, at(39, 0), components.DrainData{Rate: 40}))
		w.run(1000)
		for range 50 {
			w.expectStatus(wheel, components.Working, at(20, 1))
		}
		if makes, uses, _ := machine.Network(w.World, wheel); makes != 100 || uses != 15 {
			t.Errorf("it makes %d and uses %d", makes, uses)
		}
	}
}

func TestASleepingWheelFeelsAPushThatStartsFarAway(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 200, Y: 1, Z: 1})
	w.set(at(190, 0), fluidgrid.Wall)
	w.pour(at(0, 0), 190*fluidgrid.Full)
	wheel := w.spawned(systems.SpawnWaterWheel(w.World, at(80, 0), components.GeneratorData{}))
	w.spawned(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Rate: 200}))
	w.settle(50)
	w.expectStatus(wheel, components.NoCurrent, at(80, 0))
	w.set(at(190, 0), fluidgrid.Open)
	w.Step()
	w.expectStatus(wheel, components.Working, at(80, 0))
}

// https://github.com/Creators-of-Create/Create/issues/9271
func TestAPumpPushesDownALineOfAnyLength(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 204, Y: 1, Z: 3})
	w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(1, 0), Max: at(202, 2)}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(1, 1), Max: at(202, 1)}, fluidgrid.Tile{}))
	pump := w.spawned(systems.SpawnScrewPump(w.World, at(1, 1), components.ScrewPumpData{Powered: true}))
	w.spawned(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Fluid: fluidgrid.Magma, Rate: 1000}))
	w.settle(300)
	w.expectStatus(pump, components.NoRoom, at(3, 1))
	_, err := w.Grid.Take(at(203, 0), fluidgrid.Magma, 10, "drawn") // six chunks from the sleeping pump
	w.ok(err)
	w.expectStatus(pump, components.Working, at(1, 1))
}
