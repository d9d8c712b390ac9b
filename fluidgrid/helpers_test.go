package fluidgrid_test

import (
	"math"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

var (
	wall = Tile{Shape: Wall}
	ramp = Tile{Shape: Ramp}
	open = Tile{}
)

// failer is the part of testing.TB that rapid.T has too.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is a grid whose calls fail the test instead of returning errors.
type world struct {
	*Grid
	t failer
}

func at(x, y, z int) Pos { return Pos{X: x, Y: y, Z: z} }

func box(x0, y0, z0, x1, y1, z1 int) Box { return Box{Min: at(x0, y0, z0), Max: at(x1, y1, z1)} }

func newWorld(t failer, config Config) world {
	t.Helper()
	g, err := New(config)
	if err != nil {
		t.Fatalf("New: %v", err)
	}
	return world{g, t}
}

// inert is a config in which water and magma do not react.
var inert = Config{Reactions: []Reaction{}}

func sized(t failer, x, y, z int) world {
	config := inert
	config.Size = at(x, y, z)
	return newWorld(t, config)
}

// sideView builds a world one tile thick. The last row is z = 0.
func sideView(t failer, rows ...string) world { return sideViewOf(t, inert, rows...) }

func sideViewOf(t failer, config Config, rows ...string) world {
	config.Size = at(len(rows[0]), 1, len(rows))
	w := newWorld(t, config)
	w.draw(0, rows...)
	return w
}

func (w world) draw(y int, rows ...string) {
	shapes := map[rune]Shape{'#': Wall, '^': Ramp, '_': Floor, '+': Fortification, '=': FloorGrate, 'W': Waterlogged, 'D': Door}
	for row, glyphs := range rows {
		for x, glyph := range glyphs {
			tile := at(x, y, len(rows)-1-row).Box()
			w.set(tile, Tile{Shape: shapes[glyph]})
			if fluid, ok := map[rune]Fluid{'~': Water, '&': Magma}[glyph]; ok {
				w.fill(tile, fluid)
			}
		}
	}
}

func (w world) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("tick %d: %v", w.Tick(), err)
	}
}

// moved checks the error of a call that moves fluid, and returns the amount.
func (w world) moved(mB int, err error) int {
	w.t.Helper()
	w.ok(err)
	return mB
}

func (w world) set(b Box, tile Tile) {
	w.t.Helper()
	w.ok(w.SetBox(b, tile))
}

func (w world) fill(b Box, fluid Fluid) { w.fillTo(b, fluid, Full) }

func (w world) fillTo(b Box, fluid Fluid, mB int) {
	w.t.Helper()
	_, err := w.Fill(b, fluid, mB)
	w.ok(err)
}

func (w world) run(ticks int) {
	for range ticks {
		w.Step()
	}
}

func (w world) settle(limit int) {
	w.t.Helper()
	for i := 0; !w.Asleep(); i++ {
		if i == limit {
			w.t.Fatalf("still moving after %d ticks", limit)
		}
		w.Step()
	}
	w.checkLedger()
}

func (w world) checkLedger() {
	w.t.Helper()
	for fluid, def := range w.Fluids() {
		if l := w.Ledger(Fluid(fluid)); l.Grid+l.Held != l.Added-l.Removed {
			w.t.Fatalf("tick %d: the ledger of %s is off: %+v", w.Tick(), def.Name, l)
		}
	}
}

func (w world) water(b Box) int { return int(w.Volume(b, Water)) }

// depth is all the water in one column.
func (w world) depth(x, y int) int { return w.water(box(x, y, 0, x, y, MaxLevels)) }

func within(t failer, what string, got, low, high int) {
	t.Helper()
	if got < low || got > high {
		t.Fatalf("%s is %d, want %d to %d", what, got, low, high)
	}
}

func equal(t failer, what string, got, want int) {
	t.Helper()
	within(t, what, got, want, want)
}

// damBreak is water 24 tiles deep over the western quarter of a square.
func damBreak(t failer, side int, config Config) world {
	config.Size = at(side, side, 32)
	w := newWorld(t, config)
	w.fill(box(0, 0, 0, side/4-1, side-1, 23), Water)
	return w
}

// floodedHills is stepped ground with some ledges, under water in its western half.
func floodedHills(t failer, side int, config Config) world {
	config.Size = at(side, side, 40)
	w := newWorld(t, config)
	for x, y := range w.Bounds().Columns() {
		fx, fy := float64(x), float64(y)
		height := 13 + 7*math.Sin(fx/19)*math.Cos(fy/23) + 3*math.Sin((fx+2*fy)/9) + 1.5*math.Sin(fx/2.3)*math.Sin(fy/3.1)
		w.set(box(x, y, 0, x, y, int(height)), wall)
	}
	w.fill(box(0, 0, 0, side/2, side-1, 19), Water)
	return w
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("long, and has no concurrency to check")
	}
}
