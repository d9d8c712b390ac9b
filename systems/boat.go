package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// BoatSize is the cm³ that a size of 0 stands for.
const BoatSize = 300_000

// SpawnBoat makes an item that floats whatever it is made of, and rides the swell. body.PickUp puts a creature or a cargo aboard.
// Write its components.Boat to row it. That moves it through the water; its Velocity and Resting tell only of how it drifts.
func SpawnBoat(w *ecs.World, tile fluidgrid.Pos, size int32, material fluidgrid.Material) (*donburi.Entry, error) {
	entry, err := SpawnItem(w, tile, cmp.Or(size, BoatSize), material)
	if err == nil {
		entry.AddComponent(components.Boat)
		components.Body.Get(entry).Buoyancy = gravity.Hull
	}
	return entry, err
}

// boats rows each one that is afloat. A stroke is no part of its velocity, which the water would drag back to that of the current.
func boats(w *ecs.World) func() {
	all, most := ecs.NewQuery(w, components.Boat), w.Gravity().TerminalSpeed
	return func() {
		for entry := range all.All() {
			if oars := components.Boat.GetValue(entry); oars != (components.BoatData{}) {
				row(w, w.Body(components.StableID.GetValue(entry)), gravity.Vec{X: min(max(oars.East, -most), most), Y: min(max(oars.South, -most), most)})
			}
		}
	}
}

func row(w *ecs.World, b *ecs.Body, stroke gravity.Vec) {
	if b == nil || b.Mode != gravity.Afloat {
		return
	}
	if end, _ := gravity.Slide(w.Grid, b.Shape, b.Position, stroke); end != b.Position {
		b.Position = end
		w.KeepAwake()
	}
}
