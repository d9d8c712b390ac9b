package systems_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/systems"
)

// pumpFarm is rows of pumps, each of which lifts water that runs back to it, through a tunnel.
func pumpFarm(t failer, count int, state components.Status) world {
	const pitch, across = 5, 50
	w := newWorld(t, fluidgrid.Pos{X: pitch * across, Y: 2 * count / across, Z: 3})
	w.ok(w.Grid.SetBox(w.Grid.Bounds(), fluidgrid.Tile{Shape: fluidgrid.Wall}))
	for i := range count {
		corner := fluidgrid.Pos{X: i % across * pitch, Y: i / across * 2}
		dig := func(x0, z0, x1, z1 int) {
			w.ok(w.Grid.SetBox(fluidgrid.Box{Min: corner.Add(at(x0, z0)), Max: corner.Add(at(x1, z1))}, fluidgrid.Tile{}))
		}
		dig(0, 0, 0, 0)
		dig(0, 1, 3, 1)
		if state != components.NoRoom {
			dig(0, 0, 3, 0)
			w.set(corner.Add(at(1, 1)), fluidgrid.Floor)
		}
		w.spawned(systems.SpawnScrewPump(w.World, corner.Add(at(1, 1)), components.ScrewPumpData{Powered: state != components.Unpowered}))
	}
	for i := 0; i < count && state != components.Dry; i++ {
		corner := fluidgrid.Pos{X: i % across * pitch, Y: i / across * 2}
		_, err := w.Grid.Fill(fluidgrid.Box{Min: corner, Max: corner.Add(at(3, 0))}, fluidgrid.Water, fluidgrid.Full)
		w.ok(err)
		w.pour(corner.Add(at(3, 1)), fluidgrid.Full)
	}
	w.run(300)
	return w
}

func BenchmarkPumps(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		for _, state := range []components.Status{components.Working, components.Unpowered, components.Dry, components.NoRoom} {
			b.Run(fmt.Sprint(count, "/", state), func(b *testing.B) {
				w := pumpFarm(b, count, state)
				last, _ := w.Find(components.ID(count))
				for b.Loop() {
					w.Step()
				}
				if got := components.Machine.Get(last).Status; got != state {
					b.Fatalf("a pump is %s", got)
				}
			})
		}
	}
}

// One operation is a tick of 100 or 10,000 drives, in networks of 10: as they
// are, with one gear switched, or with one gear removed and built again.
func BenchmarkNetworks(b *testing.B) {
	for _, networks := range []int{10, 1000} {
		w := newWorld(b, fluidgrid.Pos{X: 10, Y: 2 * networks, Z: 1})
		w.ok(systems.SetWind(w.World, sea.StrongestWind))
		var gear *donburi.Entry
		for y := 0; y < 2*networks; y += 2 {
			w.windmill(fluidgrid.Pos{Y: y})
			gear = w.spawned(systems.SpawnGear(w.World, fluidgrid.Pos{X: 1, Y: y}))
			for x := 2; x < 10; x++ {
				w.axle(fluidgrid.Pos{X: x, Y: y}, components.EastWest)
			}
		}
		for _, c := range []struct {
			name   string
			change func()
		}{
			{"steady", func() {}},
			{"switched", func() { drive := components.Drive.Get(gear); drive.Disengaged = !drive.Disengaged }},
			{"rebuilt", func() {
				tile := components.Machine.Get(gear).Tile
				gear.Remove()
				gear = w.spawned(systems.SpawnGear(w.World, tile))
			}},
		} {
			b.Run(fmt.Sprint(10*networks, "/", c.name), func(b *testing.B) {
				w.run(5)
				for b.Loop() {
					c.change()
					w.Step()
				}
			})
		}
	}
}

// One operation is a tick of 1,000 doors and their levers, which stay as they are or are all thrown.
func BenchmarkDoors(b *testing.B) {
	for _, thrown := range []bool{false, true} {
		b.Run(fmt.Sprint("thrown_", thrown), func(b *testing.B) {
			w := newWorld(b, fluidgrid.Pos{X: 100, Y: 40, Z: 4})
			var levers []*components.LeverData
			for i := range 1000 {
				tile := fluidgrid.Pos{X: i % 50 * 2, Y: i / 50 * 2}
				levers = append(levers, w.lever(tile.Toward(fluidgrid.East), w.barrier(components.Door, tile, false)))
			}
			_, err := w.Grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 99, Y: 39}}, fluidgrid.Water, 500)
			w.ok(err)
			w.settle(5000)
			for b.Loop() {
				for _, lever := range levers {
					lever.On = thrown && !lever.On
				}
				w.Step()
			}
		})
	}
}

func TestWorkingMachinesAllocateNothing(t *testing.T) {
	w := pumpFarm(t, 50, components.Working)
	if allocations := testing.AllocsPerRun(5, func() { w.run(20) }); allocations != 0 || w.Asleep() {
		t.Errorf("20 steps allocate %v times; asleep: %v", allocations, w.Asleep())
	}
}
