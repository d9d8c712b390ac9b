package systems_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
)

const (
	dropLevels = 200
	dropTicks  = 139 // from rest to the impact
)

// crowd is a square of bodies, one to a column, in the west half of a world.
type crowd struct {
	world
	count, side int
}

func newCrowd(t failer, count, z int, creatures bool) crowd {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	c := crowd{newWorld(t, fluidgrid.Pos{X: 2 * side, Y: side, Z: dropLevels + 1}), count, side}
	for i := range count {
		if tile := (fluidgrid.Pos{X: i % side, Y: i / side, Z: z}); creatures {
			c.spawned(systems.SpawnCreature(c.World, tile, 0))
		} else {
			c.spawned(systems.SpawnItem(c.World, tile, 0, fluidgrid.Oak))
		}
	}
	return c
}

// report gives the time of every system but the fluid's.
func (c crowd) report(b *testing.B, run func()) {
	spent := func() (total time.Duration) {
		for _, timing := range c.Schedule.Timings() {
			if timing.Name != ecs.StageFluid {
				total += timing.Total
			}
		}
		return total
	}
	before, ticks := spent(), 0
	for b.Loop() {
		run()
		c.run(dropTicks)
		ticks += dropTicks
	}
	b.ReportMetric(float64(spent()-before)/float64(ticks*c.count), "ns/body")
}

// drop times whole falls, from the first tick to the impact events.
func (c crowd) drop(b *testing.B, velocity gravity.Vec) {
	c.report(b, func() {
		for body := range c.Bodies() {
			body.Position.Z, body.Velocity = dropLevels*gravity.LevelHeight, velocity
		}
		velocity.X = -velocity.X
	})
}

// flood puts the bodies on a lake of ridges, which collapse as it bursts into the empty half.
func (c crowd) flood(b *testing.B) {
	for x := range c.side {
		_, err := c.Grid.Fill(fluidgrid.Box{Min: at(x, 0), Max: fluidgrid.Pos{X: x, Y: c.side - 1, Z: 2 + x/16%2}}, fluidgrid.Water, fluidgrid.Full)
		c.ok(err)
	}
	c.run(60)
	var snapshot ecs.Snapshot
	c.ok(c.Snapshot(&snapshot))
	c.report(b, func() { c.ok(c.Restore(&snapshot)) })
	adrift := 0
	for body := range c.Bodies() {
		if body.Depth > 0 && !body.Resting {
			adrift++
		}
	}
	if adrift < c.count*9/10 {
		b.Fatalf("only %d are adrift", adrift)
	}
}

func (c crowd) rest(b *testing.B) {
	c.run(5)
	c.report(b, func() {})
}

func BenchmarkBodies(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		run := func(name string, benchmark func(*testing.B)) { b.Run(fmt.Sprint(count, "/", name), benchmark) }
		run("plain_donburi_query", func(b *testing.B) { plainQuery(b, count) })
		for kind, creatures := range []bool{false, true} {
			prefix := [...]string{"items/", "creatures/"}[kind]
			run(prefix+"falling", func(b *testing.B) { newCrowd(b, count, dropLevels, creatures).drop(b, gravity.Vec{}) })
			run(prefix+"resting", func(b *testing.B) { newCrowd(b, count, 0, creatures).rest(b) })
			run(prefix+"adrift", func(b *testing.B) { newCrowd(b, count, 3, creatures).flood(b) })
			run(prefix+"thrown", func(b *testing.B) { newCrowd(b, count, dropLevels, creatures).drop(b, gravity.Vec{X: 5000}) })
		}
	}
}

// These cost about as much for each body as any other fall.
func BenchmarkAwkwardCrowds(b *testing.B) {
	const count = 5000
	b.Run("from_one_tile", func(b *testing.B) {
		c := newCrowd(b, count, dropLevels, true)
		for body := range c.Bodies() {
			body.Position = gravity.BottomOf(at(0, dropLevels))
		}
		c.drop(b, gravity.Vec{})
	})
	b.Run("with_a_giant", func(b *testing.B) {
		c := newCrowd(b, count, dropLevels, true)
		components.Body.Get(c.creature(at(2*c.side-9, 0))).Width = gravity.MaxTiles * gravity.TileWidth
		c.drop(b, gravity.Vec{})
	})
}

func plainQuery(b *testing.B, count int) {
	entities := donburi.NewWorld()
	entities.CreateMany(count, components.Position, components.Velocity)
	query := donburi.NewQuery(filter.Contains(components.Position, components.Velocity))
	for b.Loop() {
		for entry := range query.Iter(entities) {
			p, v := components.Position.Get(entry), components.Velocity.Get(entry)
			p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/body")
}

func BenchmarkLookup(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		c := newCrowd(b, count, 0, false)
		b.Run(fmt.Sprint(count, "/refresh"), func(b *testing.B) {
			for b.Loop() {
				body.Lookup(c.World)
			}
		})
		b.Run(fmt.Sprint(count, "/box_of_25"), func(b *testing.B) {
			index, found := body.Lookup(c.World), []*ecs.Body{}
			for b.Loop() {
				found = index.In(fluidgrid.Pos{X: 9, Y: 9}.Box().Grow(2), found[:0])
			}
		})
	}
}
