package systems_test

import (
	"fmt"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

var rock = fluidgrid.Tile{Shape: fluidgrid.Wall}

// mountain is solid rock that stops short of the sides of its world, and has had its first step.
func mountain(t failer, side, levels int) (w world, middle fluidgrid.Pos) {
	w = newWorld(t, fluidgrid.Pos{X: side, Y: side, Z: levels})
	w.ok(w.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 1, Y: 1}, Max: fluidgrid.Pos{X: side - 2, Y: side - 2, Z: levels - 2}}, rock))
	w.Step()
	return w, fluidgrid.Pos{X: side / 2, Y: side / 2, Z: levels * 3 / 4}
}

// One operation is a tile mined and a step, and the same to put it back.
func BenchmarkMining(b *testing.B) {
	for _, size := range [][2]int{{64, 16}, {1024, 128}} {
		for _, pillar := range []bool{false, true} {
			b.Run(fmt.Sprint(size[0], "/pillar_", pillar), func(b *testing.B) {
				w, middle := mountain(b, size[0], size[1])
				if pillar { // the last in a hall, so that the search has to go round
					w.ok(w.Grid.SetBox(fluidgrid.Box{Min: middle.Add(fluidgrid.Pos{X: -10, Y: -10}), Max: middle.Add(fluidgrid.Pos{X: 10, Y: 10})}, fluidgrid.Tile{}))
				}
				for b.Loop() {
					w.set(middle, fluidgrid.Wall)
					w.Step()
					w.set(middle, fluidgrid.Open)
					w.Step()
				}
			})
		}
	}
}

// One operation is a slab that falls four levels into a lake, and the rewind.
func BenchmarkCaveIn(b *testing.B) {
	for _, side := range []int{32, 100} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			w := newWorld(b, fluidgrid.Pos{X: side + 2, Y: side + 2, Z: 8})
			w.ok(w.Grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 1, Y: 1, Z: 4}, Max: fluidgrid.Pos{X: side, Y: side, Z: 4}}, rock))
			pillar := fluidgrid.Box{Min: fluidgrid.Pos{X: 1, Y: 1}, Max: fluidgrid.Pos{X: 1, Y: 1, Z: 3}}
			w.ok(w.Grid.SetBox(pillar, rock))
			w.pour(at(0, 0), 2000*side*side)
			w.settle(5000)
			var snapshot ecs.Snapshot
			w.ok(w.Snapshot(&snapshot))
			for b.Loop() {
				w.ok(w.Restore(&snapshot))
				w.ok(w.Grid.SetBox(pillar, fluidgrid.Tile{}))
				w.Step()
			}
			w.expectShape(fluidgrid.Pos{X: side, Y: side}, fluidgrid.Wall)
		})
	}
}

// promenade is walkers on a plain, which a wall may cut in two. They are sent across, and back when they arrive.
func promenade(t failer, count int, walled bool) world {
	w := newWorld(t, fluidgrid.Pos{X: 256, Y: 256, Z: 2})
	if walled {
		w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(128, 0), Max: fluidgrid.Pos{X: 128, Y: 255, Z: 1}}, rock))
	}
	for i := range count {
		tile := fluidgrid.Pos{X: 100 + i/256, Y: i % 256}
		w.ok(systems.WalkTo(w.World, w.spawned(systems.SpawnCreature(w.World, tile, 0)), fluidgrid.Pos{X: 255 - tile.X, Y: tile.Y}))
	}
	walkers := ecs.NewQuery(w.World, components.WalkTo)
	w.ok(w.Schedule.Add("turn", func(*ecs.World) func() { return func() { turnRound(walkers) } }))
	w.run(600)
	return w
}

func turnRound(walkers *ecs.Query) {
	for entry := range walkers.All() {
		if errand := components.WalkTo.Get(entry); errand.Status == components.Arrived {
			errand.Goal.X = 255 - errand.Goal.X
		}
	}
}

// One operation is a tick. Those that are stuck have half the map each side of them, and a stream runs meanwhile.
func BenchmarkWalkers(b *testing.B) {
	for _, count := range []int{100, 1000} {
		for _, stuck := range []bool{false, true} {
			b.Run(fmt.Sprint(count, "/stuck_", stuck), func(b *testing.B) {
				w := promenade(b, count, stuck)
				if stuck {
					w.spawned(systems.SpawnSource(w.World, at(20, 0), components.SourceData{Rate: 20}))
					w.spawned(systems.SpawnDrain(w.World, at(21, 0), components.DrainData{Rate: 100}))
				}
				for b.Loop() {
					w.Step()
				}
			})
		}
	}
}

// One operation is an edit beside 100 stuck walkers of two profiles, and their next try.
func BenchmarkStuckWalkersOfMixedProfiles(b *testing.B) {
	w, swims := promenade(b, 100, true), false
	for entry := range ecs.NewQuery(w.World, components.Creature).All() {
		components.Creature.Get(entry).Swims, swims = swims, !swims
	}
	for i := 0; b.Loop(); i++ {
		for _, x := range []int{50, 200} {
			w.set(at(x, 0), [...]fluidgrid.Shape{fluidgrid.Floor, fluidgrid.Open}[i%2])
		}
		w.run(10)
	}
}

func TestWalkingAndMiningAllocateNothing(t *testing.T) {
	walkers, stuck := promenade(t, 20, false), promenade(t, 20, true)
	mine, middle := mountain(t, 16, 8)
	for i, steps := range []func(){
		func() { walkers.run(300) },
		func() { stuck.run(300) },
		func() {
			for _, shape := range []fluidgrid.Shape{fluidgrid.Open, fluidgrid.Wall} {
				mine.set(middle, shape)
				mine.Step()
			}
		},
	} {
		if allocations := testing.AllocsPerRun(3, steps); allocations != 0 {
			t.Errorf("case %d allocates %v times", i, allocations)
		}
	}
}
