package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/machine"
)

// BoatSize is the cm³ that a size of 0 stands for.
const BoatSize = 300_000

// SpawnBoat makes an item that floats whatever it is made of, and rides the swell. body.PickUp puts a creature or a cargo aboard.
func SpawnBoat(w *ecs.World, tile fluidgrid.Pos, size int32, material fluidgrid.Material) (*donburi.Entry, error) {
	entry, err := SpawnItem(w, tile, cmp.Or(size, BoatSize), material)
	if err == nil {
		entry.AddComponent(components.Boat)
		components.Body.Get(entry).Buoyancy = gravity.Hull
	}
	return entry, err
}

func boats(w *ecs.World) func() {
	all := ecs.NewQuery(w, components.Boat)
	return func() {
		for entry := range all.All() {
			oars, b := components.Boat.GetValue(entry), w.Body(components.StableID.GetValue(entry))
			if b == nil || b.Mode != gravity.Afloat || oars == (components.BoatData{}) {
				continue
			}
			tile, most := b.Position.Tile(), w.Gravity().TerminalSpeed
			flow, _ := w.Grid.Drift(tile)
			east, south := sea.Current(w.Grid, tile, machine.Wind(w))
			b.Velocity.X, b.Velocity.Y = flow.East+east+min(max(oars.East, -most), most), flow.South+south+min(max(oars.South, -most), most)
		}
	}
}
