package systems_test

import (
	"slices"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

func TestABucketCarriesWaterAndSpillsItWhenItIsRemoved(t *testing.T) {
	w := sideView(t, "..#.", "~~#.")
	w.barrier(components.Hatch, at(0, 1), false)
	bucket := w.spawned(systems.SpawnBucket(w.World, at(3, 0), 0, fluidgrid.Oak))
	move := func(mB int, err error) int {
		w.ok(err)
		return mB
	}
	w.expect("through the hatch", move(systems.FillBucket(w.World, bucket, at(0, 1))), 1000, 1000)
	if _, err := systems.FillBucket(w.World, bucket, at(0, 1)); err == nil {
		t.Error("a full bucket was filled")
	}
	w.expect("into a wall", move(systems.EmptyBucket(w.World, bucket, at(2, 0))), 0, 0)
	w.expect("held", int(w.Grid.Ledger(fluidgrid.Water).Held), 1000, 1000)
	w.Entities.Remove(bucket.Entity())
	w.expect("where it was", w.water(3, 0, 3, 0), 1000, 1000)
	w.expect("held at last", int(w.Grid.Ledger(fluidgrid.Water).Held), 0, 0)
}

func TestADispenserScoopsAndPoursByTurnsOnASignal(t *testing.T) {
	w := sideView(t, "...", "#..", "#..")
	dispenser := w.spawned(systems.SpawnDispenser(w.World, at(1, 2), components.DispenserData{}))
	lever := w.lever(at(0, 2), dispenser)
	pull := func(status components.Status, culprit fluidgrid.Pos, held int) {
		t.Helper()
		lever.On = true
		w.expectStatus(dispenser, status, culprit)
		w.run(5)
		lever.On = false
		w.settle(500)
		w.expect("its bucket", components.Bucket.Get(dispenser).MB, held, held)
	}
	pull(components.Dry, at(2, 2), 0)
	w.pour(at(1, 0), 3500)
	w.settle(500)
	pull(components.Working, at(1, 2), 1000)
	pull(components.Working, at(1, 2), 0)
	w.expect("the pond", w.water(0, 0, 2, 2), 3500, 3500)
}

func TestAWellDrawsThroughAirGratesAndHatchesAndSaysWhyNot(t *testing.T) {
	w := sideView(t, slices.Concat([]string{".", "="}, slices.Repeat([]string{"."}, 30))...)
	top := at(0, 31)
	w.barrier(components.Hatch, at(0, 20), false)
	well := w.spawned(systems.SpawnWell(w.World, top, components.WellData{Draw: true}))
	w.expectStatus(well, components.Dry, at(0, 0))
	w.pour(at(0, 0), 999)
	w.expectStatus(well, components.Dry, at(0, 0))
	w.pour(at(0, 0), 1501)
	w.set(at(0, 9), fluidgrid.Floor)
	w.expectStatus(well, components.Blocked, at(0, 9))
	w.set(at(0, 9), fluidgrid.Open)
	w.expectStatus(well, components.Working, top)
	w.expectStatus(well, components.Idle, top)
	w.expect("what is left", w.water(0, 0, 0, 31), 1500, 1500)

	components.Well.Get(well).Draw = true
	w.run(3)
	w.expectStatus(well, components.NoRoom, top)
	components.Bucket.Get(well).MB = 0
	w.ok(w.Grid.BookHeld(fluidgrid.Water, -1000, "drunk"))
	w.expectStatus(well, components.Working, top)

	components.Machine.Get(well).Tile.Z = 1 << 30
	w.expectStatus(well, components.Broken, at(0, 1<<30))

	w = sideView(t, ".", "_")
	w.expectStatus(w.spawned(systems.SpawnWell(w.World, at(0, 1), components.WellData{})), components.Dry, at(0, 0))
	w = sideView(t, ".", "&")
	w.expectStatus(w.spawned(systems.SpawnWell(w.World, at(0, 1), components.WellData{})), components.WrongFluid, at(0, 0))
}

func TestAPitcherPumpLiftsAnEighthAStrokeFromSevenTilesDown(t *testing.T) {
	w := sideView(t, slices.Concat([]string{"_.."}, slices.Repeat([]string{".##"}, 8), []string{"~##"})...)
	pump := w.spawned(systems.SpawnPitcherPump(w.World, at(0, 9), components.PitcherPumpData{Strokes: 3}))
	w.pour(at(0, 0), 1000)
	w.expectStatus(pump, components.TooHigh, at(0, 1))
	w.pour(at(0, 0), 1010)
	for stroke := 1; stroke <= 3; stroke++ {
		w.run(10)
		w.expect("what it has lifted", w.water(0, 9, 2, 9), 125*stroke, 125*stroke)
	}
	w.expectStatus(pump, components.Idle, at(0, 9))
	w.spawned(systems.SpawnCreature(w.World, at(0, 9), 0))
	w.run(100)
	w.expect("down to its reach", w.water(0, 0, 0, 8), 2000, 2000)
}

func TestASiphonEndsAtEqualLevels(t *testing.T) {
	w := sideView(t, ".......", "~~~#...", "~~~#...", "~~~#...", "~~~#...")
	siphon := w.spawned(systems.SpawnSiphon(w.World, at(2, 0), components.SiphonData{End: at(4, 0)}))
	w.expectStatus(siphon, components.Unprimed, at(2, 0))
	components.Siphon.Get(siphon).Primed = true
	w.settle(3000)
	w.expect("the far pond", w.water(4, 0, 6, 4), 5990, 6010)
	w.expectStatus(siphon, components.Idle, at(2, 0))
	w.pour(at(5, 2), 3000)
	w.settle(3000)
	w.expect("the near pond, once it has run back", w.water(0, 0, 2, 4), 7490, 7510)
}

func TestASiphonsFlowGrowsWithTheDropAndShrinksWithItsLength(t *testing.T) {
	flow := func(depth, crest int) int {
		w := newWorld(t, fluidgrid.Pos{X: 3, Y: 1, Z: 20})
		w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(1, 0), Max: at(1, 4)}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
		w.pour(at(0, 0), depth)
		siphon := w.spawned(systems.SpawnSiphon(w.World, at(0, 0), components.SiphonData{End: at(2, 0), Crest: crest, Primed: true}))
		if w.Step(); w.water(2, 0, 2, 0) == 0 {
			w.expectStatus(siphon, components.TooHigh, at(0, crest))
		}
		return w.water(2, 0, 2, 0)
	}
	if got := []int{flow(3999, 12), flow(4000, 12), flow(1000, 5), flow(4000, 5)}; !slices.Equal(got, []int{0, 58, 38, 76}) {
		t.Errorf("the flows are %v", got)
	}
}

func TestAnUncoveredIntakeUnprimesASiphon(t *testing.T) {
	w := sideView(t, "....", "~#..", "~#..", "~#..")
	siphon := w.spawned(systems.SpawnSiphon(w.World, at(0, 2), components.SiphonData{End: at(2, 0), Primed: true}))
	w.settle(1000)
	w.expectStatus(siphon, components.Dry, at(0, 2))
	w.pour(at(0, 0), 1000)
	w.expectStatus(siphon, components.Unprimed, at(0, 2))
	w.expect("what it moved", w.water(2, 0, 3, 3), 1000, 1000)
}
