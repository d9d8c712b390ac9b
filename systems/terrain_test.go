package systems_test

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/dig"
	"github.com/sluice/sluice/systems/machine"
)

func (w world) expectTerrain(want ...string) {
	w.t.Helper()
	glyphs := map[fluidgrid.Shape]byte{fluidgrid.Open: '.', fluidgrid.Wall: '#', fluidgrid.Floor: '_', fluidgrid.Ramp: '^', fluidgrid.BuiltRamp: 'A', fluidgrid.Door: 'D'}
	var got []string
	for z := w.Grid.Size().Z - 1; z >= 0; z-- {
		var row []byte
		for x := range w.Grid.Size().X {
			row = append(row, glyphs[w.Grid.Tile(at(x, z)).Shape])
		}
		got = append(got, string(row))
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("tick %d: the terrain is %q, want %q", w.Tick(), got, want)
	}
}

// started is a side view that has had its first step, so that edits count.
func started(t failer, rows ...string) world {
	w := sideView(t, rows...)
	w.Step()
	return w
}

func TestACaveInCrushesWhatIsUnderItAndDropsWhatIsOnIt(t *testing.T) {
	w := started(t,
		".......",
		".###__.",
		"...#...",
		"...#...",
		"..~#~~.",
	)
	victim, rider, crate := w.creature(at(1, 1)), w.creature(at(2, 4)), w.item(at(5, 0), 0, fluidgrid.Iron)
	lever, tank := w.spawned(systems.SpawnLever(w.World, at(4, 3), components.LeverData{})), w.spawned(systems.SpawnTank(w.World, at(2, 0), pipes.Tank{MB: 700}))
	ids, destroyed := []components.ID{idOf(lever), idOf(crate), idOf(tank)}, ecs.Subscribe[components.Destroyed](w.World)
	w.settle(1000)
	w.set(at(3, 1), fluidgrid.Open)
	w.Step()
	w.expectTerrain(".......", ".......", "...#...", "...#...", ".###__.")
	w.expectHealth(victim, gravity.Dead)
	w.expectHealth(rider, gravity.Unhurt)
	w.expect("the rider's level", level(rider), 3, 3)
	w.settle(2000)
	w.expect("the rider's level", level(rider), 1, 1)
	w.expect("the water", w.water(0, 0, 6, 4), 3700, 3700)
	w.expect("the lever's parts", w.count(components.Item), 3, 3)
	for i, event := range slices.Collect(destroyed.Drain()) {
		if event.ID != ids[i] || (event.Parts[0] != 0) != (i == 0) {
			t.Errorf("event %d is %+v", i, event)
		}
	}
}

func TestACaveInCrushesAClosedDoorAndAPumpsFrontAndReachesTheGround(t *testing.T) {
	w := started(t, "####..", "#.....", "#.....")
	w.barrier(components.Door, at(2, 0), false)
	w.spawned(systems.SpawnScrewPump(w.World, at(4, 0), components.ScrewPumpData{Facing: fluidgrid.West}))
	w.set(at(1, 2), fluidgrid.Open)
	w.settle(5)
	w.expectTerrain("#.....", "#.....", "#.##..")
	w.expect("the machines and their parts", w.count(components.Machine)+w.count(components.Item), 0, 0)
}

func TestARampGoesWhenItsLastWallCavesIn(t *testing.T) {
	// A wall that a ramp leans on is joined to it, unless it is diagonally beside it.
	w := newWorld(t, fluidgrid.Pos{X: 5, Y: 5, Z: 3})
	ramp, wall := fluidgrid.Pos{Y: 1, Z: 2}, fluidgrid.Pos{X: 1, Y: 2, Z: 2}
	w.set(ramp, fluidgrid.Ramp)
	w.ok(w.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 1, Y: 2}, Max: wall}, rock))
	w.Step()
	w.set(wall.Below(), fluidgrid.Open)
	w.settle(5)
	w.expectShape(wall, fluidgrid.Open)
	w.expectShape(ramp, fluidgrid.Floor)
}

func TestPaintingWithoutEditsSurvivesASaveAForkAndARewind(t *testing.T) {
	for _, keep := range []bool{false, true} {
		w := started(t, "...")
		w.Grid.KeepEdits(keep)
		var (
			save     bytes.Buffer
			snapshot ecs.Snapshot
		)
		w.ok(errors.Join(w.Save(&save), w.Snapshot(&snapshot)))
		fork, forkErr := w.Fork()
		loaded, loadErr := ecs.Load(&save, ecs.Config{}, systems.Install)
		w.Grid.KeepEdits(!keep)
		w.ok(errors.Join(forkErr, loadErr, w.Restore(&snapshot)))
		for name, other := range map[string]*ecs.World{"forked": fork, "loaded": loaded, "rewound": w.World} {
			if other.Grid.KeepEdits(keep) != keep {
				t.Errorf("%s, it has forgotten KeepEdits(%v)", name, keep)
			}
		}
	}
}

// It takes 20 bytes a tile, and nearly twice that under the race detector.
func TestSurveyingAHugeEditTakesLittleMemory(t *testing.T) {
	const side, levels = 128, 32
	w := newWorld(t, fluidgrid.Pos{X: side, Y: side, Z: levels})
	w.Step()
	w.ok(w.Grid.SetBox(w.Grid.Bounds(), rock))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w.Step()
	runtime.ReadMemStats(&after)
	w.expect("the bytes for each tile", int(after.TotalAlloc-before.TotalAlloc)/(side*side*levels), 0, 48)
}

func TestWhatStartsFloatingStaysButForWhatIsCutOffIt(t *testing.T) {
	w := started(t, ".#####..", "........", "........")
	w.set(at(1, 2), fluidgrid.Open)
	w.set(at(6, 2), fluidgrid.Floor)
	w.Step()
	w.expectTerrain("..####_.", "........", "........")
	w.set(at(3, 2), fluidgrid.Open)
	w.Step()
	w.expectTerrain("....##_.", "........", "..#.....")
}

func TestWhatIsBuiltInMidAirFallsUnlessTheGameSaysNot(t *testing.T) {
	w := started(t, ".....", "##...", "##...")
	w.set(at(3, 2), fluidgrid.Floor) // the second reaches it in the same tick
	w.set(at(2, 2), fluidgrid.Floor)
	w.Step()
	w.expectTerrain("..__.", "##...", "##...")

	rules := gravity.DefaultRules()
	rules.NoCaveIns = true
	for config, want := range map[*ecs.Config]fluidgrid.Shape{{Size: fluidgrid.Pos{X: 3, Y: 3, Z: 3}}: fluidgrid.Open, {Size: fluidgrid.Pos{X: 3, Y: 3, Z: 3}, Gravity: rules}: fluidgrid.Wall} {
		w, middle := worldOf(t, *config), fluidgrid.Pos{X: 1, Y: 1, Z: 2}
		w.Step()
		w.set(middle, fluidgrid.Wall)
		w.settle(3)
		w.expectShape(middle, want)
	}
}

func TestACaveInThatIsDueSurvivesASave(t *testing.T) {
	w := started(t, ".#.", ".#.", ".#.")
	w.set(at(1, 0), fluidgrid.Open)
	var save bytes.Buffer
	w.ok(w.Save(&save))
	loaded, err := ecs.Load(&save, ecs.Config{}, systems.Install)
	w.ok(err)
	w.World = loaded
	w.settle(3)
	w.expectTerrain("...", ".#.", ".#.")
}

func TestADoorBringsNothingDownByOpening(t *testing.T) {
	w := sideView(t, "..#..", ".^...")
	door := w.barrier(components.Floodgate, at(2, 0), false)
	w.Step()
	components.Barrier.Get(door).Open = true
	w.settle(200)
	w.expectTerrain("..#..", ".^...")
}

func TestBuiltMachinesComeApartWhenTheLastOfTheirSupportGoes(t *testing.T) {
	w := started(t, ".........", ".#.....#.", ".#.....#.", ".#.....#.")
	w.spawned(systems.SpawnScrewPump(w.World, at(1, 3), components.ScrewPumpData{}))
	first := w.spawned(systems.SpawnGear(w.World, at(6, 2)))
	w.spawned(systems.SpawnAxle(w.World, at(5, 2), components.EastWest))
	w.barrier(components.Door, at(4, 2), false)
	w.settle(10)
	w.expect("the machines", w.count(components.Machine), 4, 4)

	w.set(at(1, 2), fluidgrid.Open)
	w.Step()
	w.expect("the machines without the pump", w.count(components.Machine), 3, 3)
	first.Remove()
	w.settle(100)
	w.expect("the machines", w.count(components.Machine), 0, 0)
	w.expect("their parts", w.count(components.Item), 9, 9)
	w.expectTerrain(".........", ".......#.", ".#.....#.", ".#.....#.")
}

func TestEachJobDoesWhatItsRuleSays(t *testing.T) {
	for _, c := range []struct {
		order         dig.Order
		before, after []string
	}{
		{dig.Order{Job: dig.Mine, Tile: at(1, 1)}, []string{"###", "#.#"}, []string{"#_#", "#.#"}},
		{dig.Order{Job: dig.Carve, Tile: at(1, 0)}, []string{"###", ".##"}, []string{"#.#", ".^#"}},
		{dig.Order{Job: dig.Channel, Tile: at(1, 1)}, []string{"._.", "###"}, []string{"...", "#^#"}},
		{dig.Order{Job: dig.Channel, Tile: at(1, 1)}, []string{"___", "#.#"}, []string{"_._", "#.#"}},
		{dig.Order{Job: dig.Construct, Tile: at(1, 0)}, []string{"..."}, []string{".A."}},
		{dig.Order{Job: dig.Remove, Tile: at(1, 1)}, []string{"#^.", "#.."}, []string{"#_.", "#.."}},
		{dig.Order{Job: dig.Mine, Tile: at(2, 0)}, []string{".^#^#^.^"}, []string{"...^#^.^"}},
	} {
		w := started(t, c.before...)
		w.ok(c.order.Do(w.World))
		w.Step()
		w.expectTerrain(c.after...)
	}
}

func TestAJobInTheWrongPlaceIsRefusedAndChangesNothing(t *testing.T) {
	w := started(t, ".....", ".....", "^#^#.")
	w.spawned(systems.SpawnLever(w.World, at(1, 1), components.LeverData{}))
	before := w.Hash()
	for order, want := range map[dig.Order]error{
		{Job: dig.Channel, Tile: at(1, 1)}: machine.ErrOccupied, {Job: dig.Channel, Tile: at(4, 0)}: dig.ErrWrongPlace,
		{Job: dig.Carve, Tile: at(2, 0)}: dig.ErrWrongPlace, {Job: dig.Remove, Tile: at(0, 0)}: dig.ErrWrongPlace,
		{Job: dig.Construct, Tile: at(3, 2)}: machine.ErrUnsupported, {Job: dig.Mine, Tile: at(9, 0)}: fluidgrid.ErrOutside, {Job: "polish"}: fluidgrid.ErrInvalid,
	} {
		if err := order.Do(w.World); !errors.Is(err, want) || w.Hash() != before {
			t.Errorf("%+v gives %v", order, err)
		}
	}
	if above := (dig.Order{Job: dig.Carve, Tile: at(3, 1)}); !above.Reaches(w.Grid, at(2, 0)) || above.Reaches(w.Grid, at(4, 0)) {
		t.Error("a digger reaches diagonally up only from a ramp")
	}
}

func TestCarvingUnderABarrierLeavesAFloorUnlessItIsOne(t *testing.T) {
	for kind, want := range map[components.BarrierKind]fluidgrid.Shape{
		components.Door: fluidgrid.Floor, components.Floodgate: fluidgrid.Floor, components.Hatch: fluidgrid.Open, components.Bridge: fluidgrid.Open,
	} {
		for _, open := range []bool{false, true} {
			w := started(t, ".....", "#####")
			barrier := w.barrier(kind, at(2, 1), open)
			w.ok(dig.Order{Job: dig.Carve, Tile: at(2, 0)}.Do(w.World))
			w.settle(5)
			w.expect("the machines", w.count(components.Machine), 1, 1)
			barrier.Remove()
			w.expectShape(at(2, 1), want)
		}
	}
}

func TestNoJobDamagesAPumpsFrontOrChannelsUnderAFreeStandingMachine(t *testing.T) {
	w := started(t, "......", "......", "######")
	pump := w.spawned(systems.SpawnScrewPump(w.World, at(1, 1), components.ScrewPumpData{Facing: fluidgrid.East}))
	w.spawned(systems.SpawnMachine(w.World, at(4, 1), 0, fluidgrid.Oak))
	front := at(2, 1)
	for _, order := range []dig.Order{{Job: dig.Mine, Tile: front}, {Job: dig.Carve, Tile: front}, {Job: dig.Channel, Tile: front}, {Job: dig.Channel, Tile: at(4, 1)}} {
		if err := order.Do(w.World); !errors.Is(err, machine.ErrOccupied) {
			t.Errorf("%+v gives %v", order, err)
		}
	}
	w.ok(dig.Order{Job: dig.Channel, Tile: front.Above()}.Do(w.World))
	w.ok(dig.Order{Job: dig.Carve, Tile: front.Below()}.Do(w.World))
	w.expectStatus(pump, components.Unpowered, at(1, 1))
	w.expectTerrain("......", "..#...", "##^###")
}
