package systems_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/plumbing"
)

// mains is a line of connectors with tanks along it, every other one full, and some points in all.
func mains(t failer, points, tanks int) (w world, line []components.ID) {
	w = newWorld(t, fluidgrid.Pos{X: 256, Y: 256, Z: 1})
	tier := pipes.Tier{Name: "main", Rate: 40 * tanks}
	for i := range points - 2*tanks {
		if line = append(line, w.made(plumbing.SpawnConnector(w.World, at(0, 0)))); i > 0 {
			w.made(plumbing.Connect(w.World, line[i-1], line[i], tier))
		}
	}
	for i := range tanks {
		tank := w.tank(fluidgrid.Pos{X: i % 256, Y: i / 256}, i%2*systems.LargestTank)
		end := [...]func(*ecs.World, *donburi.Entry) components.ID{plumbing.Input, plumbing.Output}[i%2]
		w.made(plumbing.Connect(w.World, end(w.World, tank), line[i*len(line)/tanks], tier))
	}
	w.run(10)
	return w, line
}

// One operation is a tick of the whole world.
func BenchmarkPipes(b *testing.B) {
	for _, c := range [][2]int{{1000, 10}, {100_000, 10}, {1000, 100}, {100_000, 100}, {100_000, 10_000}} {
		b.Run(fmt.Sprint(c[0], "_points/", c[1], "_tanks"), func(b *testing.B) {
			w, _ := mains(b, c[0], c[1])
			b.ReportAllocs()
			for b.Loop() {
				w.Step()
			}
		})
	}
}

func BenchmarkPipework(b *testing.B) {
	for _, points := range []int{1000, 100_000} {
		w, line := mains(b, points, 10)
		var snapshot ecs.Snapshot
		for _, c := range []struct {
			name string
			do   func()
		}{
			{"build", func() { mains(b, points, 10) }},
			{"cut_ten_from_the_end_and_step", func() {
				segment, _ := plumbing.Segment(w.World, line[0])
				w.ok(plumbing.Disconnect(w.World, line[9], line[10]))
				w.Step()
				w.made(plumbing.Connect(w.World, line[9], line[10], segment.Tier))
			}},
			{"snapshot_restore_and_step", func() {
				w.ok(w.Snapshot(&snapshot))
				w.ok(w.Restore(&snapshot))
				w.Step()
			}},
		} {
			b.Run(fmt.Sprint(points, "/", c.name), func(b *testing.B) {
				for b.Loop() {
					c.do()
				}
			})
		}
	}
}

// millpond is a pump that draws from a lake, and an outlet that pours it back.
func millpond(t failer, side int) world {
	w := newWorld(t, fluidgrid.Pos{X: side, Y: side, Z: 6})
	_, err := w.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: side - 1, Y: side - 1, Z: 3}}, fluidgrid.Water, fluidgrid.Full)
	w.ok(err)
	w.pipe(w.spawned(systems.SpawnWaterPump(w.World, at(0, 3), components.WaterPumpData{})), w.spawned(systems.SpawnOutlet(w.World, at(8, 4))), pipes.Steel())
	w.run(400)
	return w
}

// One operation is a tick.
func BenchmarkWaterPump(b *testing.B) {
	for _, side := range []int{32, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := millpond(b, side)
			for b.Loop() {
				w.Step()
			}
		})
	}
}

func TestWorkingPipesAllocateNothing(t *testing.T) {
	line, _ := mains(t, 200, 14)
	for _, w := range []world{line, millpond(t, 16)} {
		if allocations := testing.AllocsPerRun(5, func() { w.run(20) }); allocations != 0 || w.Asleep() {
			t.Errorf("20 steps allocate %v times; asleep: %v", allocations, w.Asleep())
		}
	}
}
