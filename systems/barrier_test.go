package systems_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
)

func TestADoorMovesAtOnceAndAFloodgateAHundredTicksAfterItsSignal(t *testing.T) {
	w := sideView(t, "......")
	door, gate := w.barrier(components.Door, at(1, 0), false), w.barrier(components.Floodgate, at(3, 0), false)
	lever := w.lever(at(5, 0), door, gate)
	for _, c := range []struct {
		on            bool
		status        components.Status
		before, after fluidgrid.Shape
	}{{true, components.Open, fluidgrid.Wall, fluidgrid.Open}, {false, components.Closed, fluidgrid.Open, fluidgrid.Wall}} {
		lever.On = c.on
		w.expectStatus(door, c.status, at(1, 0))
		if w.run(99); w.Asleep() {
			t.Error("asleep while the floodgate waits")
		}
		w.expectShape(at(3, 0), c.before)
		w.expectStatus(gate, c.status, at(3, 0))
		w.expectShape(at(3, 0), c.after)
	}
	w.expectShape(at(1, 0), fluidgrid.Door)
	components.Barrier.Get(door).Open = true // by hand, against the lever
	w.expectStatus(door, components.Open, at(1, 0))
}

// https://github.com/Traben-0/flowing_fluids/issues/37
func TestAClosingGateKeepsEveryMillibucket(t *testing.T) {
	w := sideView(t, "...", "...")
	_, err := w.Grid.Fill(fluidgrid.Box{Max: at(2, 0)}, fluidgrid.Water, 600)
	w.ok(err)
	gate := w.spawned(systems.SpawnSluiceGate(w.World, at(1, 0), components.SluiceGateData{Eighths: 8}))
	for eighths := 8; eighths >= 0; eighths-- {
		components.SluiceGate.Get(gate).Eighths = eighths
		w.settle(500)
		w.expect("the water", w.water(0, 0, 2, 1), 1800, 1800)
		w.expect("in the gate", w.water(1, 0, 1, 0), 0, 125*eighths)
	}
}

func TestAGateWithNoRoomStaysAsItIsAndRetriesEveryTwentyTicks(t *testing.T) {
	w := sideView(t, "~~~")
	gate := w.spawned(systems.SpawnSluiceGate(w.World, at(1, 0), components.SluiceGateData{Eighths: 8}))
	components.SluiceGate.Get(gate).Eighths = 2
	w.expectStatus(gate, components.NoRoom, at(1, 0))
	w.run(20)
	w.expectShape(at(1, 0), fluidgrid.Open)
	_, err := w.Grid.Take(at(0, 0), fluidgrid.Water, 800, "drunk")
	w.ok(err)
	w.run(17)
	w.expectStatus(gate, components.NoRoom, at(1, 0))
	w.expectStatus(gate, components.Open, at(1, 0))
	w.expectShape(at(1, 0), fluidgrid.Gate(2))
	w.expect("the water", w.water(0, 0, 2, 0), 2200, 2200)
}

func TestAWorldWaitsForADoorThatNowHasRoomButNotForOneThatHasNone(t *testing.T) {
	w := sideView(t, "###", "~~~")
	door := w.barrier(components.Door, at(1, 0), true)
	components.Barrier.Get(door).Open = false
	w.settle(25)
	_, err := w.Grid.Clear(w.Grid.Bounds())
	w.ok(err)
	w.settle(25)
	w.expectShape(at(1, 0), fluidgrid.Door)
}

func TestAHousingNeverTakesAnotherMachinesTileOrSomeoneElsesWall(t *testing.T) {
	w := sideView(t, "......", "#....#")
	w.spawned(systems.SpawnBarrier(w.World, at(1, 1), components.BarrierData{Kind: components.Bridge, Length: 3, Open: true}))
	if _, err := systems.SpawnGear(w.World, at(3, 1)); !errors.Is(err, machine.ErrOccupied) {
		t.Errorf("a gear on a bridge gives %v", err)
	}
	gear, pump := w.spawned(systems.SpawnGear(w.World, at(1, 0))), w.pump(at(2, 0), fluidgrid.East)
	components.ScrewPump.Get(pump).Facing = fluidgrid.West
	w.expectStatus(pump, components.Blocked, at(1, 0))
	gear.Remove()
	w.expectStatus(pump, components.Unpowered, at(2, 0))
	w.set(at(1, 0), fluidgrid.Wall) // of granite, over its oak
	pump.Remove()
	w.expectShape(at(1, 0), fluidgrid.Wall)
}

func TestASignalOverridesAGatesCrank(t *testing.T) {
	w := sideView(t, "...")
	gate := w.spawned(systems.SpawnSluiceGate(w.World, at(0, 0), components.SluiceGateData{Eighths: 3}))
	lever := w.lever(at(2, 0), gate)
	for strength, eighths := range map[components.SignalLevel]int{0: 3, 1: 1, 2: 1, 3: 2, 14: 7, 15: 8} {
		*lever = components.LeverData{On: strength > 0, Strength: strength}
		w.Step()
		w.expectShape(at(0, 0), fluidgrid.Gate(eighths))
	}
}

// https://github.com/avianphysics/avian/issues/654
func TestOpeningAHatchOrABridgeDropsWhatRestsOnIt(t *testing.T) {
	w := sideView(t, "#.#...#", "#.#...#", "#.#...#")
	hatch := w.barrier(components.Hatch, at(1, 2), false)
	bridge := w.spawned(systems.SpawnBarrier(w.World, at(3, 2), components.BarrierData{Kind: components.Bridge, Length: 3}))
	crates := []*donburi.Entry{w.spawned(systems.SpawnItem(w.World, at(1, 2), 0, fluidgrid.Iron)), w.spawned(systems.SpawnItem(w.World, at(5, 2), 0, fluidgrid.Iron))}
	w.pour(at(1, 2), 500)
	w.pour(at(4, 2), 900)
	w.settle(500)
	w.expect("the water that they hold up", w.water(0, 2, 6, 2), 1400, 1400)

	components.Barrier.Get(hatch).Open = true
	bridge.Remove()
	w.Step()
	w.expect("what is left on top", w.water(0, 2, 6, 2), 0, 0)
	for _, crate := range crates {
		w.expect("a crate's level", level(crate), 1, 1)
	}
}

// https://github.com/MovingBlocks/Terasology/issues/116
func TestAPoolStartsToFallByTheNextTickHoweverItsFloorGoes(t *testing.T) {
	for _, corner := range []int{3, fluidgrid.ChunkSide} {
		hole := fluidgrid.Pos{X: corner, Y: corner, Z: 2}
		under := hole.Below()
		for route, prepare := range map[string]func(world) (open func()){
			"a hatch": func(w world) func() {
				w.set(under, fluidgrid.Open)
				hatch := w.barrier(components.Hatch, hole, false)
				return func() { components.Barrier.Get(hatch).Open = true }
			},
			"a reaction": func(w world) func() {
				w.set(under, fluidgrid.Open)
				w.set(hole, fluidgrid.Floor)
				return func() { _, _ = w.Grid.Pour(hole, fluidgrid.Magma, 1) }
			},
			"a game's system": func(w world) func() {
				return func() {
					w.ok(w.Schedule.Before(ecs.StageFluid, "blast", func(*ecs.World) func() { return func() { w.set(under, fluidgrid.Open) } }))
				}
			},
		} {
			var worlds [2]world
			for i := range worlds {
				melt := fluidgrid.DefaultReactions()
				melt[0].A.Most, melt[0].Builds.Shape = 1, fluidgrid.FloorGrate
				w := worldOf(t, ecs.Config{Size: hole.Add(fluidgrid.Pos{X: 2, Y: 2, Z: 1}), Reactions: melt, StayAwake: i == 1})
				w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(0, 1), Max: w.Grid.Bounds().Max}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
				pool := fluidgrid.Box{Min: hole.Add(fluidgrid.Pos{X: -1, Y: -1}), Max: w.Grid.Bounds().Max}
				w.ok(w.Grid.SetBox(pool, fluidgrid.Tile{}))
				open := prepare(w)
				_, err := w.Grid.Fill(pool, fluidgrid.Water, 800)
				w.ok(err)
				w.run(20)
				open()
				if w.run(2); w.Grid.Volume(pool, fluidgrid.Water) > 6500 {
					t.Errorf("by %s, the pool still hangs", route)
				}
				worlds[i] = w
			}
			for range 100 {
				worlds[0].Step()
				if worlds[1].Step(); worlds[0].Hash() != worlds[1].Hash() {
					t.Fatalf("by %s, sleep has changed the result: %v", route, ecs.Diff(worlds[0].World, worlds[1].World))
				}
			}
		}
	}
}

func TestABarrierThatIsDugOutOrBuiltOverSaysSo(t *testing.T) {
	w := sideView(t, "#...#", "#...#")
	door := w.barrier(components.Door, at(1, 0), true)
	bridge := w.spawned(systems.SpawnBarrier(w.World, at(1, 1), components.BarrierData{Kind: components.Bridge, Length: 3}))
	w.set(at(1, 0), fluidgrid.Wall)
	w.expectStatus(door, components.Blocked, at(1, 0))
	w.set(at(2, 1), fluidgrid.Open)
	w.expectStatus(bridge, components.Broken, at(1, 1))
	w.expectShape(at(3, 1), fluidgrid.Open)
	w.set(at(3, 1), fluidgrid.Ramp)
	components.Barrier.Get(bridge).Housing.Lost = false
	w.expectStatus(bridge, components.Blocked, at(3, 1))
	w.set(at(3, 1), fluidgrid.Open)
	w.expectStatus(bridge, components.Closed, at(1, 1))
}

func TestAMachineThatCannotStandIsRefusedWithTheReason(t *testing.T) {
	w := sideView(t, ".......", ".......", "~#_.^..")
	w.set(at(0, 1), fluidgrid.Wall)
	gear := w.spawned(systems.SpawnGear(w.World, at(6, 0)))
	before := w.Hash()
	refused := func(kind error, cause string) func(*donburi.Entry, error) {
		return func(entry *donburi.Entry, err error) {
			t.Helper()
			if entry != nil || !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q with %q", err, kind, cause)
			}
		}
	}
	refused(machine.ErrUnsupported, "(3, 0, 2)")(systems.SpawnGear(w.World, at(3, 2)))
	refused(machine.ErrUnsupported, "rear and front")(systems.SpawnScrewPump(w.World, at(3, 2), components.ScrewPumpData{}))
	refused(machine.ErrOccupied, "entity 1")(systems.SpawnLever(w.World, at(6, 0), components.LeverData{}))
	refused(machine.ErrOccupied, "front")(systems.SpawnScrewPump(w.World, at(5, 0), components.ScrewPumpData{}))
	refused(machine.ErrObstructed, "wall")(systems.SpawnGauge(w.World, at(1, 0)))
	refused(machine.ErrObstructed, "floor")(systems.SpawnWell(w.World, at(2, 0), components.WellData{}))
	refused(machine.ErrObstructed, "floor")(systems.SpawnBarrier(w.World, at(2, 0), components.BarrierData{Kind: components.Hatch}))
	refused(machine.ErrObstructed, "(4, 0, 0)")(systems.SpawnBarrier(w.World, at(3, 0), components.BarrierData{Kind: components.Bridge, Length: 2, Open: true}))
	refused(machine.ErrObstructed, "ramp")(systems.SpawnSluiceGate(w.World, at(4, 0), components.SluiceGateData{Eighths: 4}))
	refused(machine.ErrObstructed, "hose")(systems.SpawnSiphon(w.World, at(0, 0), components.SiphonData{End: at(3, 0)}))
	refused(fluidgrid.ErrNoRoom, "door")(systems.SpawnBarrier(w.World, at(0, 0), components.BarrierData{}))
	refused(fluidgrid.ErrOutside, "(9, 0, 0)")(systems.SpawnDrain(w.World, at(9, 0), components.DrainData{}))
	refused(fluidgrid.ErrOutside, "(3, 1, 0)")(systems.SpawnDispenser(w.World, at(3, 0), components.DispenserData{Facing: fluidgrid.South}))
	refused(fluidgrid.ErrInvalid, "eighths is 9")(systems.SpawnSluiceGate(w.World, at(3, 0), components.SluiceGateData{Eighths: 9}))
	refused(fluidgrid.ErrInvalid, "length is 2")(systems.SpawnBarrier(w.World, at(3, 0), components.BarrierData{Length: 2}))
	refused(fluidgrid.ErrInvalid, "kind of barrier is 9")(systems.SpawnBarrier(w.World, at(3, 0), components.BarrierData{Kind: 9}))
	refused(fluidgrid.ErrInvalid, "nothing would press")(systems.SpawnPlate(w.World, at(3, 0), components.PlateData{}))
	refused(fluidgrid.ErrInvalid, "Vertical")(systems.SpawnAxle(w.World, at(3, 0), components.TopPort))
	refused(fluidgrid.ErrInvalid, "not a gauge")(systems.SpawnLevelController(w.World, at(3, 0), components.LevelControllerData{Gauge: idOf(gear)}))
	refused(fluidgrid.ErrInvalid, "no Signal")(nil, machine.Link(w.World, gear, gear))
	refused(ecs.ErrNoEntity, "")(nil, machine.Link(w.World, nil, gear))
	refused(machine.ErrUnsupported, "(5, 0, 1)")(nil, machine.Move(w.World, gear, at(5, 1)))
	if w.Hash() != before {
		t.Error("the world changed")
	}
}
