package systems_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/systems"
)

func (w world) expectGroundwaterBooked() {
	w.t.Helper()
	held := 0
	for entry := range ecs.NewQuery(w.World, components.Spring).All() {
		held += components.Spring.Get(entry).Reserve
	}
	if l := w.Grid.Ledger(fluidgrid.Water); l.Held != int64(held) || l.Grid+l.Held != l.Added-l.Removed {
		w.t.Errorf("tick %d: the springs hold %d mB, and the ledger is %+v", w.Tick(), held, l)
	}
}

func TestASpringRunsOutAndRainRefillsIt(t *testing.T) {
	w := sideView(t, "######", "......", "######")
	spring := w.spawned(systems.SpawnSpring(w.World, at(0, 1), components.SpringData{Catchment: 20, Rate: 5, Reserve: 500}))
	w.run(200)
	w.expectStatus(spring, components.Dry, at(0, 1))
	w.ok(w.Grid.SetSky(fluidgrid.Rain))
	w.run(2*fluidgrid.WeatherTicks - 300)
	w.expect("the water", w.water(0, 1, 5, 1), 500+20*62, 500+20*62)
	w.expectGroundwaterBooked()
}

func TestASpringFillsOnlyItsBedAndNotAPitDugThere(t *testing.T) {
	w := sideView(t, "....", "#..#", "####", "####")
	spring := w.spawned(systems.SpawnSpring(w.World, at(1, 2), components.SpringData{Catchment: 600}))
	w.settle(2000)
	w.expect("the bed's water", w.water(0, 0, 3, 3), 1990, 2100)
	before := w.water(0, 0, 3, 3)
	w.set(at(1, 1), fluidgrid.Open)
	w.run(200)
	w.expect("the pit's water", w.water(0, 0, 3, 3), before, before)
	spring.Remove()
	w.expectGroundwaterBooked()
}

func riverland(t failer, side int) world {
	size := fluidgrid.Pos{X: side, Y: side, Z: 24}
	w := worldOf(t, ecs.Config{Size: size, Edges: fluidgrid.Edges{East: fluidgrid.DrainEdge}})
	land, err := landscape.Generate(size, 8)
	w.ok(err)
	reaches, err := land.CarveRivers(w.Grid.Edges(), 0)
	w.ok(err)
	w.ok(land.Paint(w.Grid, false))
	w.ok(systems.SpawnRivers(w.World, reaches, systems.ReserveTicks))
	return w
}

func TestARiverRunsOnIntoItsGroundwaterAtAPausedRegion(t *testing.T) {
	skipIfShort(t)
	w := riverland(t, 128)
	east := fluidgrid.Box{Min: fluidgrid.Pos{X: 96}, Max: w.Grid.Bounds().Max}
	w.run(1000)
	w.ok(w.Grid.SetPaused(east, true))
	kept := int(w.Grid.Volume(east, fluidgrid.Water))
	w.run(7000)
	upstream := int(w.Grid.Ledger(fluidgrid.Water).Grid)
	w.run(2000)
	w.expect("the water above ground", int(w.Grid.Ledger(fluidgrid.Water).Grid), upstream*98/100, upstream*102/100)
	w.expect("the paused water", int(w.Grid.Volume(east, fluidgrid.Water)), kept, kept)
	w.expectGroundwaterBooked()
}

func TestARiversMouthRunsOnWhenTheSeaIsPaused(t *testing.T) {
	skipIfShort(t)
	size := fluidgrid.Pos{X: 64, Y: 9, Z: 12}
	w := worldOf(t, ecs.Config{Size: size, Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 2500}})
	land := landscape.Heightmap{X: size.X, Y: size.Y, Heights: make([]int32, size.X*size.Y)}
	for x, y := range (fluidgrid.Box{Max: fluidgrid.Pos{X: fluidgrid.ChunkSide - 1, Y: size.Y - 1}}).Columns() {
		land.Heights[y*size.X+x] = int32(6000 - 50*x + 500*max(y-4, 4-y))
	}
	reaches, err := land.CarveRivers(w.Grid.Edges(), 100)
	w.ok(errors.Join(err, land.Paint(w.Grid, false), landscape.FillSea(w.Grid), systems.SpawnRivers(w.World, reaches, systems.ReserveTicks)))
	w.ok(w.Grid.SetPaused(at(63, 0).Box(), true))
	w.run(20_000)
	mouth := reaches[0]
	pool, _ := w.Grid.Pool(mouth.Tile)
	w.expect("the surface at the mouth", pool.Surface, mouth.Bank*fluidgrid.Full-600, mouth.Bank*fluidgrid.Full-400)
	w.expectGroundwaterBooked()
}

func TestAPumpThatDrawsFromAPausedRegionStops(t *testing.T) {
	w := sideView(t, "....", "~##.")
	pump := w.spawned(systems.SpawnScrewPump(w.World, at(1, 1), components.ScrewPumpData{Facing: fluidgrid.East, Powered: true}))
	w.ok(w.Grid.SetPaused(w.Grid.Bounds(), true))
	w.run(50)
	w.expectStatus(pump, components.Paused, at(0, 0))
	w.expectStatus(w.spawned(systems.SpawnDrain(w.World, at(0, 0), components.DrainData{Rate: 1})), components.Paused, at(0, 0))
	w.expect("the pool", w.water(0, 0, 0, 0), fluidgrid.Full, fluidgrid.Full)
	w.ok(w.Grid.SetPaused(w.Grid.Bounds(), false))
	w.run(50)
	w.expect("the pool once it is resumed", w.water(0, 0, 0, 0), 0, fluidgrid.Full/2)
}

func BenchmarkRivers(b *testing.B) {
	for _, side := range []int{160, 512} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			w := riverland(b, side)
			w.run(3000)
			w.ok(w.Grid.SetSky(fluidgrid.Rain))
			w.run(2 * fluidgrid.WeatherTicks)
			b.ReportAllocs()
			for b.Loop() {
				w.Step()
			}
		})
	}
}
