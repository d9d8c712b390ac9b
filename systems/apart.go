package systems

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/machine"
)

// builtSupport takes apart the built machines that nothing holds up, and then any that stood on those.
func builtSupport(w *ecs.World) func() {
	stability := machine.NewStability(w)
	w.AwakeWhile(func() bool { return len(stability.Unsupported()) > 0 })
	var ids []components.ID
	return func() {
		for falling := stability.Unsupported(); len(falling) > 0; falling = stability.Unsupported() {
			ids = ids[:0]
			for _, entry := range falling {
				ids = append(ids, components.StableID.GetValue(entry))
			}
			for _, id := range ids {
				if entry, ok := w.Find(id); ok {
					comeApart(w, entry)
				}
			}
		}
	}
}

// comeApart replaces a built machine with items, of oak unless it has a material.
func comeApart(w *ecs.World, entry *donburi.Entry) {
	material := materialOr(w.Grid, fluidgrid.Oak)
	if entry.HasComponent(components.Barrier) {
		material = materialOr(w.Grid, components.Barrier.Get(entry).Material)
	} else if entry.HasComponent(components.SluiceGate) {
		material = materialOr(w.Grid, components.SluiceGate.Get(entry).Material)
	}
	event := components.Destroyed{Tick: w.Tick(), ID: components.StableID.GetValue(entry), Tile: components.Machine.Get(entry).Site}
	entry.Remove()
	for i := range event.Parts {
		if part, err := SpawnItem(w, event.Tile, 0, material); err == nil { // it may have been built over
			components.Position.Get(part).X += int32(i-1) * gravity.TileWidth / 4
			event.Parts[i] = components.StableID.GetValue(part)
		}
	}
	ecs.Emit(w, event)
}
