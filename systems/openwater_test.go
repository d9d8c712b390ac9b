package systems_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/machine"
)

const (
	oceanLevel = 5500
	hullDraft  = 150
	unitsAMB   = gravity.LevelHeight / fluidgrid.Full
)

var offshore = fluidgrid.Pos{X: 20, Y: 20, Z: 5}

// ocean is a square of sea with no coast.
func ocean(t failer, side int, seed uint64) world {
	const open = fluidgrid.SeaEdge
	w := worldOf(t, ecs.Config{
		Size: fluidgrid.Pos{X: side, Y: side, Z: 12}, Seed: seed,
		Edges: fluidgrid.Edges{East: open, South: open, West: open, North: open, SeaLevel: oceanLevel},
	})
	w.ok(landscape.FillSea(w.Grid))
	return w
}

// boatingLake is 64 by 8 tiles, and 2 deep.
func boatingLake(t failer) world {
	w := newWorld(t, fluidgrid.Pos{X: 64, Y: 8, Z: 5})
	_, err := w.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 63, Y: 7, Z: 1}}, fluidgrid.Water, fluidgrid.Full)
	w.ok(err)
	return w
}

func (w world) boat(tile fluidgrid.Pos, material fluidgrid.Material) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnBoat(w.World, tile, 0, material))
}

func placeOf(entry *donburi.Entry) gravity.Vec { return components.Position.GetValue(entry) }

// travel runs the world, and returns how far a body went.
func (w world) travel(entry *donburi.Entry, ticks int) gravity.Vec {
	start := placeOf(entry)
	w.run(ticks)
	return placeOf(entry).Sub(start)
}

func TestAnIronBoatFloatsWhereAnIngotSinks(t *testing.T) {
	for _, z := range []int{0, 2, 4} {
		w, tile := boatingLake(t), fluidgrid.Pos{X: 9, Y: 4, Z: z}
		boat, ingot := w.boat(tile, fluidgrid.Iron), w.item(tile, systems.BoatSize, fluidgrid.Iron)
		w.settle(400)
		w.expect("the boat's keel", int(placeOf(boat).Z/unitsAMB), 2000-hullDraft-1, 2000-hullDraft)
		w.expect("the ingot's level", level(ingot), 0, 0)
	}
}

func TestABoatRidesTheSwellThatIsDrawn(t *testing.T) {
	for _, strength := range []int{0, 50, sea.StrongestWind} {
		w := ocean(t, 48, 1)
		w.ok(systems.SetWind(w.World, strength))
		boat, worst, highest := w.boat(offshore, fluidgrid.Iron), 0, 0
		w.run(100)
		for range 400 {
			w.Step()
			p := placeOf(boat)
			swell := sea.Swell(w.Grid, p.X, p.Y, offshore.Z, w.Grid.Tick(), machine.Wind(w.World))
			off := int(p.Z/unitsAMB) + hullDraft - oceanLevel - swell
			worst, highest = max(worst, off, -off), max(highest, swell)
		}
		amplitude := sea.Amplitude(w.Grid, offshore, machine.Wind(w.World))
		w.expect("the highest swell", highest, amplitude*2/3, amplitude)
		w.expect("the furthest that it was off the surface", worst, 0, amplitude/15)
	}
}

func TestAWindWakesABoatOnALakeAndItSleepsAgainAfter(t *testing.T) {
	w := boatingLake(t)
	boat := w.boat(fluidgrid.Pos{X: 30, Y: 4, Z: 2}, fluidgrid.Oak)
	w.settle(200)
	w.run(40)
	w.ok(systems.SetWind(w.World, sea.StrongestWind))
	var heights []int32
	for range 200 {
		w.Step()
		heights = append(heights, placeOf(boat).Z/unitsAMB)
	}
	w.expect("the chop", int(slices.Max(heights)-slices.Min(heights)), 15, 80)
	w.expectTile(boat, fluidgrid.Pos{X: 30, Y: 4, Z: 1})
	w.ok(systems.SetWind(w.World, 0))
	w.settle(50)
}

func TestABoatDriftsWithTheSeasCurrent(t *testing.T) {
	for toward := range fluidgrid.Direction(4) {
		w := ocean(t, 48, 1)
		w.ok(errors.Join(systems.SetWind(w.World, 80), systems.TurnWind(w.World, toward)))
		boat := w.boat(offshore, fluidgrid.Oak)
		w.run(100)
		east, south := sea.Current(w.Grid, tileOf(boat), machine.Wind(w.World))
		gone := w.travel(boat, 20)
		w.expect("its speed east", int(gone.X/20), int(east)-150, int(east)+150)
		w.expect("its speed south", int(gone.Y/20), int(south)-150, int(south)+150)
	}
}

func TestABoatDriftsAtTheSpeedOfARiver(t *testing.T) {
	w := worldOf(t, ecs.Config{Size: fluidgrid.Pos{X: 96, Y: 1, Z: 4}, Edges: fluidgrid.Edges{East: fluidgrid.DrainEdge}})
	w.spawned(systems.SpawnSource(w.World, at(0, 0), components.SourceData{Rate: 60}))
	w.run(2000)
	boat := w.boat(at(10, 1), fluidgrid.Oak)
	w.run(100)
	flow, _ := w.Grid.Drift(tileOf(boat))
	w.expect("the river's speed", int(flow.East), 2000, 50_000)
	w.expect("the boat's", int(w.travel(boat, 20).X/20), int(flow.East)*9/10, int(flow.East)*11/10)
}

func TestABoatIsRowedAtItsOarsSpeedWhateverItIsMadeOf(t *testing.T) {
	for _, material := range []fluidgrid.Material{fluidgrid.Featherwood, fluidgrid.Oak, fluidgrid.Iron} {
		w := boatingLake(t)
		boat := w.boat(fluidgrid.Pos{X: 4, Y: 6, Z: 2}, material)
		w.settle(200)
		w.run(40)
		components.Boat.SetValue(boat, components.BoatData{East: 10_000, South: -2000})
		gone := w.travel(boat, 100)
		w.expect("the way east", int(gone.X), 1_000_000, 1_000_000)
		w.expect("the way north", int(-gone.Y), 200_000, 200_000)
		components.Boat.SetValue(boat, components.BoatData{East: 10_000, South: -50_000})
		w.expect("the way east, along the north bank", int(w.travel(boat, 100).X), 1_000_000, 1_000_000)
		if w.Asleep() {
			t.Error("the world sleeps while a boat is rowed")
		}
		components.Boat.SetValue(boat, components.BoatData{})
		w.settle(10)
	}
}

func TestABoatIsNotRowedThroughABankOrOverLand(t *testing.T) {
	for _, speed := range []int32{5000, 60_000, math.MaxInt32} {
		w := sideView(t,
			"..............",
			"..............",
			"~~~~~~~~#~~~##",
			"~~~~~~~~#~~~##")
		_, err := w.Grid.Take(at(0, 1), fluidgrid.Water, 500, fluidgrid.Cleared)
		w.ok(err)
		boat, beached, rower := w.boat(at(1, 2), fluidgrid.Oak), w.boat(at(12, 2), fluidgrid.Oak), w.creature(at(1, 2))
		w.ok(body.PickUp(w.World, boat, rower))
		w.run(50)
		components.Boat.SetValue(boat, components.BoatData{East: speed})
		components.Boat.SetValue(beached, components.BoatData{East: speed})
		impacts := ecs.Subscribe[components.Impact](w.World)
		w.run(300)
		w.expectTile(boat, at(7, 1))
		w.expectTile(beached, at(12, 2))
		w.expect("the number of impacts", len(slices.Collect(impacts.Drain())), 0, 0)
		w.settle(500)
	}
}

func TestAPassengerWhoCannotSwimOutlivesAGaleAndATsunami(t *testing.T) {
	w := ocean(t, 40, 1)
	w.ok(systems.SetWind(w.World, sea.StrongestWind))
	boat, passenger, overboard := w.boat(offshore, fluidgrid.Iron), w.creature(offshore), w.creature(offshore.Add(at(-9, 0)))
	for _, entry := range []*donburi.Entry{passenger, overboard} {
		creature := components.Creature.Get(entry)
		creature.Swims, creature.Breath = false, 100
	}
	w.ok(body.PickUp(w.World, boat, passenger))
	w.spawned(systems.SpawnFault(w.World, offshore, components.FaultData{Next: 200}))
	w.run(600)
	w.expectHealth(passenger, gravity.Unhurt)
	if placeOf(passenger) != placeOf(boat) || health(overboard).Alive() {
		t.Errorf("the passenger is at %v and the boat at %v; the one overboard is %s", placeOf(passenger), placeOf(boat), health(overboard))
	}
}

func (w world) fault(data components.FaultData) *components.FaultData {
	w.t.Helper()
	return components.Fault.Get(w.spawned(systems.SpawnFault(w.World, fluidgrid.Pos{X: 8, Y: 8}, data)))
}

func TestTheSeedPutsAFaultsTsunamiSevenToFourteenDaysOff(t *testing.T) {
	days := map[int64]bool{}
	for seed := range uint64(60) {
		w := ocean(t, 16, seed)
		next := w.fault(components.FaultData{}).Next
		w.expect("the first", int(next), 7*systems.DayTicks, 14*systems.DayTicks)
		w.expect("that of the same seed", int(ocean(t, 16, seed).fault(components.FaultData{}).Next), int(next), int(next))
		days[next/systems.DayTicks] = true
	}
	if len(days) != 7 {
		t.Errorf("they fell only on the days %v", days)
	}
}

func TestAFaultFiresOnceWhenDueAndAlikeInAForkAndASave(t *testing.T) {
	w := ocean(t, 32, 7)
	fault := w.fault(components.FaultData{Strength: 2.5, Next: 50})
	w.run(20)
	fork, err := w.Fork()
	w.ok(err)
	var save bytes.Buffer
	w.ok(w.Save(&save))
	loaded, err := ecs.Load(&save, ecs.Config{}, systems.Install)
	w.ok(err)

	for _, each := range []world{w, {fork, t}, {loaded, t}} {
		tsunamis := ecs.Subscribe[components.Tsunami](each.World)
		each.run(100)
		events := slices.Collect(tsunamis.Drain())
		if len(events) != 1 || events[0].Tick != 50 || events[0].Strength != 2.5 || events[0].MB < 10_000 {
			t.Errorf("the events are %+v", events)
		}
		if diff := ecs.Diff(w.World, each.World); diff != nil {
			t.Error(diff)
		}
	}
	w.expect("the wait for the next", int(fault.Next-50), 7*systems.DayTicks, 14*systems.DayTicks)
}

func TestAFaultThatCannotFireSaysWhy(t *testing.T) {
	for want, spoil := range map[components.Status]func(world, *components.FaultData){
		components.Dry:    func(w world, _ *components.FaultData) { w.set(fluidgrid.Pos{X: 8, Y: 8}, fluidgrid.Wall) },
		components.Broken: func(_ world, fault *components.FaultData) { fault.Strength = math.NaN() },
		components.Paused: func(w world, _ *components.FaultData) { w.ok(w.Grid.SetPaused(w.Grid.Bounds(), true)) },
	} {
		w, tile := ocean(t, 16, 1), fluidgrid.Pos{X: 8, Y: 8}
		entry := w.spawned(systems.SpawnFault(w.World, tile, components.FaultData{Next: 1}))
		spoil(w, components.Fault.Get(entry))
		w.expectStatus(entry, want, tile)
		w.expect("the number of events", len(slices.Collect(ecs.Events[components.Tsunami](w.World))), 0, 0)
	}
}

func TestCalmStillsTheWaterAndPutsOffOnlyFaultsThatAreNear(t *testing.T) {
	w := ocean(t, 32, 1)
	w.fault(components.FaultData{Next: 1})
	near, far := w.fault(components.FaultData{Next: 100}), w.fault(components.FaultData{Next: 20 * systems.DayTicks})
	w.run(10)
	slope := fluidgrid.Pos{X: 13, Y: 8}
	before, _ := w.Grid.Drift(slope)
	systems.Calm(w.World)
	if after, _ := w.Grid.Drift(slope); before.East == 0 || after != (fluidgrid.Drift{Surface: before.Surface}) {
		t.Errorf("the water went from %+v to %+v", before, after)
	}
	w.expect("the wait for the near one", int(near.Next-w.Tick()), 7*systems.DayTicks, 14*systems.DayTicks)
	w.expect("the far one's tick", int(far.Next), 20*systems.DayTicks, 20*systems.DayTicks)
}

func TestTheWindKeepsItsStrengthAsItTurns(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 1, Y: 1, Z: 1})
	w.ok(errors.Join(systems.TurnWind(w.World, fluidgrid.South), systems.SetWind(w.World, 30)))
	var before ecs.Snapshot
	w.ok(w.Snapshot(&before))
	w.ok(systems.TurnWind(w.World, fluidgrid.West))
	turned := machine.Wind(w.World)
	w.ok(w.Restore(&before))
	if restored := machine.Wind(w.World); turned != (sea.Wind{Strength: 30, Toward: fluidgrid.West}) || restored != (sea.Wind{Strength: 30, Toward: fluidgrid.South}) {
		t.Errorf("it turned to %+v, and was restored to %+v", turned, restored)
	}
}

func TestABadWindOrFaultNamesItsRangeAndChangesNothing(t *testing.T) {
	w := ocean(t, 16, 1)
	hash := w.Hash()
	spawn := func(fault components.FaultData) error {
		_, err := systems.SpawnFault(w.World, at(1, 1), fault)
		return err
	}
	for want, err := range map[string]error{
		"wind is -1, and must be from 0 to 100":       systems.SetWind(w.World, -1),
		"wind is 101, and must be from 0 to 100":      systems.SetWind(w.World, 101),
		"must be east, south, west or north":          systems.TurnWind(w.World, 4),
		"strength is NaN, and must be from 0.1 to 12": spawn(components.FaultData{Strength: math.NaN()}),
		"next is -1, and must be from 0":              spawn(components.FaultData{Next: -1}),
	} {
		if !errors.Is(err, fluidgrid.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	if w.Hash() != hash {
		t.Error("the world has changed")
	}
}

// fleet is boats in a gale. Every second one is rowed, against the wind.
func fleet(t failer, count int) world {
	w := ocean(t, 256, 1)
	w.ok(systems.SetWind(w.World, sea.StrongestWind))
	for i := range count {
		boat := w.boat(fluidgrid.Pos{X: 78 + i%100, Y: 78 + i/100, Z: offshore.Z}, fluidgrid.Oak)
		components.Boat.Get(boat).East = int32(i % 2 * -2500)
	}
	w.run(100)
	return w
}

func TestBoatsAllocateNothingInASteadyStep(t *testing.T) {
	if allocations := testing.AllocsPerRun(50, fleet(t, 300).Step); allocations != 0 {
		t.Errorf("a step makes %v allocations", allocations)
	}
}

// One operation is a step of the whole world. It is rewound now and again, before the boats reach its edge.
func BenchmarkBoats(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			w := fleet(b, count)
			var start ecs.Snapshot
			w.ok(w.Snapshot(&start))
			b.ReportAllocs()
			for b.Loop() {
				if w.Step(); w.Tick() == 1500 {
					b.StopTimer()
					w.ok(w.Restore(&start))
					b.StartTimer()
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/boat")
		})
	}
}
