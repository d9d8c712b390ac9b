package scenes_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/scene"
)

// watcher steps a scene and keeps its latest report. A refused action fails the test.
type watcher struct {
	scene.Report
	t     *testing.T
	scene *scene.Scene
	grid  *fluidgrid.Grid
}

// amounts is mB by the name of a probe.
type amounts map[string]int64

func watch(t *testing.T, name string) *watcher {
	t.Helper()
	s, err := scenes.Load(name, scene.Options{KeepEvents: true})
	check(t, err)
	return &watcher{s.Report(), t, s, s.World.Grid}
}

func watchText(t *testing.T, text string) *watcher {
	t.Helper()
	s, err := scene.Parse(t.Name(), []byte(text), scene.Options{KeepEvents: true})
	check(t, err)
	return &watcher{s.Report(), t, s, s.World.Grid}
}

// until steps up to a tick, and runs the checks after every step.
func (w *watcher) until(tick int64, checks ...func()) *watcher {
	w.t.Helper()
	for w.Tick < tick {
		w.Report = run(w.scene, 1)
		for _, event := range w.Events {
			w.expect(event.Type != "refused", "%+v", event)
		}
		for _, check := range checks {
			check()
		}
	}
	return w
}

// settle steps until nothing moves and no action is pending, which must be by a tick.
func (w *watcher) settle(by int64, checks ...func()) *watcher {
	w.t.Helper()
	for still := false; !still; still = w.Asleep && w.scene.Pending() == 0 {
		w.until(w.Tick+1, checks...).expect(w.Tick <= by, "it has not settled")
	}
	return w
}

func (w *watcher) expect(ok bool, format string, args ...any) {
	w.t.Helper()
	if !ok {
		w.t.Fatalf("at tick %d, with the probes at %v: "+format, append([]any{w.Tick, w.Probes}, args...)...)
	}
}

// mB returns all the fluid in a probe.
func (w *watcher) mB(probe string) (sum int64) {
	w.t.Helper()
	fluids, ok := w.Probes[probe]
	w.expect(ok, "no probe is called %q", probe)
	for _, mB := range fluids {
		sum += mB
	}
	return sum
}

func (w *watcher) holds(want amounts) {
	w.t.Helper()
	for probe, mB := range want {
		w.expect(w.mB(probe) == mB, "%q should hold %d mB", probe, mB)
	}
}

func (w *watcher) between(probe string, least, most int64) {
	w.t.Helper()
	w.expect(least <= w.mB(probe) && w.mB(probe) <= most, "%q should hold from %d to %d mB", probe, least, most)
}

// dry returns a check that some probes hold nothing.
func (w *watcher) dry(probes ...string) func() {
	return func() {
		for _, probe := range probes {
			w.holds(amounts{probe: 0})
		}
	}
}

func (w *watcher) status(want components.Status, names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.expect(w.Entities[name].Status == want, "%q is %q, want %q", name, w.Entities[name].Status, want)
	}
}

func (w *watcher) entity(name string) *donburi.Entry {
	w.t.Helper()
	entry, ok := w.scene.Entity(name)
	w.expect(ok, "no entity is called %q", name)
	return entry
}

// dig opens some tiles, to show what a scene would do without them.
func (w *watcher) dig(tiles ...fluidgrid.Pos) *watcher {
	w.t.Helper()
	for _, tile := range tiles {
		check(w.t, w.grid.SetTile(tile, fluidgrid.Tile{}))
	}
	return w
}

// level fails unless the pools at some tiles have one surface, within 2 mB, and returns the first.
func (w *watcher) level(tiles ...fluidgrid.Pos) int {
	w.t.Helper()
	first, _ := w.grid.Pool(tiles[0])
	for _, tile := range tiles {
		pool, ok := w.grid.Pool(tile)
		w.expect(ok && max(pool.Surface-first.Surface, first.Surface-pool.Surface) <= 2, "the surface is %d at %v, and %d at %v", first.Surface, tiles[0], pool.Surface, tile)
	}
	return first.Surface
}

// side is a tile of a side view.
func side(x, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Z: z} }
