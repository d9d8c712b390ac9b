package systems_test

import (
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
)

func TestAPlateFiresOnDepthOrWeightAndResetsAfterNinetyNineTicks(t *testing.T) {
	w := sideView(t, ".#.")
	byDepth := w.spawned(systems.SpawnPlate(w.World, at(0, 0), components.PlateData{OnDepth: true, MinDepth: 2, MaxDepth: 4}))
	byWeight := w.spawned(systems.SpawnPlate(w.World, at(2, 0), components.PlateData{Grams: 30_000}))
	w.pour(at(0, 0), 143)
	w.spawned(systems.SpawnItem(w.World, at(2, 0), 0, fluidgrid.Granite))
	w.expectStatus(byDepth, components.Idle, at(0, 0))
	w.expectStatus(byWeight, components.Idle, at(2, 0))

	w.pour(at(0, 0), 143)
	log := w.spawned(systems.SpawnItem(w.World, at(2, 0), 0, fluidgrid.Oak))
	w.expectStatus(byDepth, components.Working, at(0, 0))
	w.pour(at(0, 0), 500)
	log.Remove()
	for tick := range 100 {
		w.Step()
		want := 15 * min(99-tick, 1)
		w.expect("by depth", int(components.Signal.GetValue(byDepth)), want, want)
		w.expect("by weight", int(components.Signal.GetValue(byWeight)), want, want)
	}
}

func TestAMachineGetsTheStrongestOfItsLinksUntilTheyGo(t *testing.T) {
	w := sideView(t, "...")
	door := w.barrier(components.Door, at(0, 0), false)
	weak := w.spawned(systems.SpawnLever(w.World, at(1, 0), components.LeverData{On: true, Strength: 3}))
	strong := w.spawned(systems.SpawnLever(w.World, at(2, 0), components.LeverData{On: true}))
	for _, c := range []struct {
		change func() error
		want   int
	}{
		{func() error { return machine.Link(w.World, weak, door) }, 3},
		{func() error { return machine.Link(w.World, strong, door) }, 15},
		{func() error { strong.Remove(); return nil }, 3},
		{func() error { return machine.Unlink(w.World, weak, door) }, 0},
	} {
		w.ok(c.change())
		w.Step()
		w.expect("the signal", int(components.Machine.Get(door).Signal), c.want, c.want)
	}
	w.expectShape(at(0, 0), fluidgrid.Door)
}

func TestAGaugeReadsItsTileAndItsPool(t *testing.T) {
	w := sideView(t, ".", ".", ".", "#")
	gauge := w.spawned(systems.SpawnGauge(w.World, at(0, 2)))
	for _, c := range []struct{ pour, mB, depth, signal int }{{0, 0, 0, 0}, {1000, 0, 1000, 0}, {1, 1, 1001, 1}, {998, 999, 1999, 14}, {501, 1000, 2500, 15}} {
		w.pour(at(0, 1), c.pour)
		w.Step()
		want := components.GaugeData{MB: c.mB, Depth: c.depth, Surface: min(c.depth, 1)*1000 + c.depth}
		if got, signal := components.Gauge.GetValue(gauge), components.Signal.GetValue(gauge); got != want || int(signal) != c.signal {
			t.Errorf("it reads %+v and signals %d, want %+v and %d", got, signal, want, c.signal)
		}
	}
}

func TestAControllerHoldsAPondWithAGateOnItsOutletOrItsInlet(t *testing.T) {
	for _, feeds := range []bool{false, true} {
		w := sideView(t, "..........#..........", "..........#..........", "..........#..........", ".....................")
		pond := 4
		if feeds {
			pond = 15
		}
		gate := w.spawned(systems.SpawnSluiceGate(w.World, at(10, 0), components.SluiceGateData{}))
		gauge := w.spawned(systems.SpawnGauge(w.World, at(pond, 0)))
		controller := w.spawned(systems.SpawnLevelController(w.World, at(0, 3), components.LevelControllerData{Gauge: idOf(gauge), Gate: idOf(gate), Level: 1500, Feeds: feeds}))
		source := components.Source.Get(w.spawned(systems.SpawnSource(w.World, at(0, 3), components.SourceData{Rate: 1000})))
		drain := components.Drain.Get(w.spawned(systems.SpawnDrain(w.World, at(20, 0), components.DrainData{Rate: 1000})))
		for _, rate := range []int{20, 80} {
			if feeds {
				drain.Rate = rate
			} else {
				source.Rate = rate
			}
			w.run(1500)
			sum := 0
			for range 50 {
				w.run(13)
				level := w.water(pond/10*11, 0, pond/10*11+9, 3) / 10
				w.expect("the level of so small a pond", level, 1500-300, 1500+300)
				sum += level
			}
			w.expect("its mean", sum/50, 1500-128, 1500+128)
		}
		gauge.Remove()
		w.expectStatus(controller, components.Unlinked, at(0, 3))
	}
}
