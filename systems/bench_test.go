package systems_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
)

const (
	crowd      = 100_000
	crowdSide  = 320
	dropLevels = 200
	dropTicks  = 139 // from rest to the impact
)

func spawnCrowd(t testing.TB, z int) world {
	w := newWorld(t, fluidgrid.Pos{X: crowdSide, Y: crowdSide, Z: dropLevels + 1})
	for i := range crowd {
		w.spawned(systems.SpawnItem(w.World, fluidgrid.Pos{X: i % crowdSide, Y: i / crowdSide, Z: z}, 0, fluidgrid.Granite))
	}
	return w
}

func reportPerBody(b *testing.B, ticks int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ticks*crowd), "ns/body")
}

// benchmarkDrop times whole falls, from the first tick to the impact events.
func benchmarkDrop(b *testing.B, velocity gravity.Vec) {
	w := spawnCrowd(b, dropLevels)
	for b.Loop() {
		for body := range w.Bodies() {
			body.Position.Z, body.Velocity = dropLevels*gravity.LevelHeight, velocity
		}
		w.run(dropTicks)
		velocity.X = -velocity.X
	}
	reportPerBody(b, dropTicks)
}

func BenchmarkBodies(b *testing.B) {
	b.Run("plain_donburi_query", func(b *testing.B) {
		entities := donburi.NewWorld()
		entities.CreateMany(crowd, components.Position, components.Velocity)
		query := donburi.NewQuery(filter.Contains(components.Position, components.Velocity))
		for b.Loop() {
			for entry := range query.Iter(entities) {
				p, v := components.Position.Get(entry), components.Velocity.Get(entry)
				p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
			}
		}
		reportPerBody(b, 1)
	})
	b.Run("falling", func(b *testing.B) { benchmarkDrop(b, gravity.Vec{}) })
	b.Run("thrown", func(b *testing.B) { benchmarkDrop(b, gravity.Vec{X: 5000}) })
	b.Run("resting", func(b *testing.B) {
		w := spawnCrowd(b, 0)
		w.run(2)
		for b.Loop() {
			w.Step()
		}
		reportPerBody(b, 1)
	})
}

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
