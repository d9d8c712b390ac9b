package systems_test

import (
	"fmt"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

func BenchmarkIdleWorld(b *testing.B) {
	for _, side := range []int{32, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := newWorld(b, fluidgrid.Pos{X: side, Y: side, Z: 8})
			_, err := w.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: side - 1, Y: side - 1, Z: 3}}, fluidgrid.Water, fluidgrid.Full)
			w.ok(err)
			w.run(10)
			for b.Loop() {
				w.Step()
			}
		})
	}
}

// fountain never stops: a pump lifts water that runs back to it, and a ball is thrown up whenever it lands.
func fountain(t testing.TB) world {
	w := sideView(t, "......", "......", "~###..", "~###..", "~~~~~~")
	w.spawned(systems.SpawnScrewPump(w.World, at(1, 3), components.ScrewPumpData{Facing: fluidgrid.East, Powered: true}))
	w.spawned(systems.SpawnSource(w.World, at(0, 2), components.SourceData{Rate: 20}))
	w.pour(at(5, 1), 4000)
	ball := w.spawned(systems.SpawnItem(w.World, at(1, 4), 0, fluidgrid.Oak))
	w.ok(w.Schedule.Add("bounce", func(*ecs.World) func() {
		return func() {
			for range ecs.Events[components.Impact](w.World) {
				components.Velocity.Get(ball).Z = 20_000
			}
		}
	}))
	w.run(2000)
	return w
}

func BenchmarkSteadyWorld(b *testing.B) {
	w := fountain(b)
	b.ReportAllocs()
	for b.Loop() {
		w.Step()
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	w := fountain(t)
	if allocations := testing.AllocsPerRun(5, func() { w.run(100) }); allocations != 0 || w.Grid.Asleep() {
		t.Errorf("100 steps allocate %v times; the fluid is asleep: %v", allocations, w.Grid.Asleep())
	}
}
