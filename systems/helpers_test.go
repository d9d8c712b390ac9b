package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
)

// failer is the part of testing.TB that rapid.T has too.
type failer interface {
	Helper()
	Fatal(args ...any)
	Errorf(format string, args ...any)
}

// world is an installed world whose calls fail the test instead of returning errors.
type world struct {
	*ecs.World
	t failer
}

func at(x, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Z: z} }

func newWorld(t failer, size fluidgrid.Pos) world { return worldOf(t, ecs.Config{Size: size}) }

func worldOf(t failer, config ecs.Config) world {
	w, err := ecs.New(config)
	if err != nil {
		t.Fatal(err)
	}
	installed := world{w, t}
	installed.ok(systems.Install(w))
	return installed
}

// sideView builds a world one tile thick. The last row is z = 0.
func sideView(t failer, rows ...string) world {
	w := newWorld(t, fluidgrid.Pos{X: len(rows[0]), Y: 1, Z: len(rows)})
	for i, row := range rows {
		for x, glyph := range row {
			tile := at(x, len(rows)-1-i)
			w.set(tile, map[rune]fluidgrid.Shape{'#': fluidgrid.Wall, '_': fluidgrid.Floor, '^': fluidgrid.Ramp, '=': fluidgrid.FloorGrate}[glyph])
			if fluid, ok := map[rune]fluidgrid.Fluid{'~': fluidgrid.Water, '&': fluidgrid.Magma}[glyph]; ok {
				_, err := w.Grid.Pour(tile, fluid, fluidgrid.Full)
				w.ok(err)
			}
		}
	}
	return w
}

func (w world) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) spawned(entry *donburi.Entry, err error) *donburi.Entry {
	w.t.Helper()
	w.ok(err)
	return entry
}

func (w world) set(tile fluidgrid.Pos, shape fluidgrid.Shape) {
	w.t.Helper()
	w.ok(w.Grid.SetTile(tile, fluidgrid.Tile{Shape: shape}))
}

func (w world) pour(tile fluidgrid.Pos, mB int) {
	_, err := w.Grid.Pour(tile, fluidgrid.Water, mB)
	w.ok(err)
}

func (w world) run(ticks int) {
	for range ticks {
		w.Step()
	}
}

func (w world) expectStatus(entry *donburi.Entry, status components.Status, culprit fluidgrid.Pos) {
	w.t.Helper()
	w.Step()
	if m := components.Machine.Get(entry); m.Status != status || m.Culprit != culprit {
		w.t.Errorf("it is %s at %v, want %s at %v", m.Status, m.Culprit, status, culprit)
	}
}

func level(entry *donburi.Entry) int { return components.Position.Get(entry).Tile().Z }

func (w world) settle(limit int) {
	w.t.Helper()
	for w.Step(); !w.Asleep(); w.Step() {
		if limit--; limit < 0 {
			w.t.Fatal("still awake at tick ", w.Tick())
		}
	}
}

func (w world) water(x0, z0, x1, z1 int) int {
	return int(w.Grid.Volume(fluidgrid.Box{Min: at(x0, z0), Max: at(x1, z1)}, fluidgrid.Water))
}

func (w world) expect(what string, got, low, high int) {
	w.t.Helper()
	if got < low || got > high {
		w.t.Errorf("tick %d: %s is %d, want %d to %d", w.Tick(), what, got, low, high)
	}
}

func (w world) expectShape(tile fluidgrid.Pos, want fluidgrid.Shape) {
	w.t.Helper()
	if got := w.Grid.Tile(tile).Shape; got != want {
		w.t.Errorf("tick %d: %v is a %v, want a %v", w.Tick(), tile, got, want)
	}
}

// lever makes one that some machines listen to, and returns its data.
func (w world) lever(tile fluidgrid.Pos, listeners ...*donburi.Entry) *components.LeverData {
	w.t.Helper()
	lever := w.spawned(systems.SpawnLever(w.World, tile, components.LeverData{}))
	for _, listener := range listeners {
		w.ok(machine.Link(w.World, lever, listener))
	}
	return components.Lever.Get(lever)
}

func (w world) barrier(kind components.BarrierKind, tile fluidgrid.Pos, open bool) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnBarrier(w.World, tile, components.BarrierData{Kind: kind, Open: open}))
}

func idOf(entry *donburi.Entry) components.ID { return components.StableID.GetValue(entry) }

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("long, and has no concurrency to check")
	}
}
