package machine

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid/sea"
)

type winds struct{ *ecs.Query }

// WindEntity returns the entity that keeps the world's wind, or nil if it has never been set.
func WindEntity(w *ecs.World) *donburi.Entry {
	for entry := range ecs.Shared(w, func(w *ecs.World) *winds { return &winds{ecs.NewQuery(w, components.Wind)} }).All() {
		return entry
	}
	return nil
}

// Wind returns the world's wind, with its strength brought into range.
func Wind(w *ecs.World) (wind sea.Wind) {
	entry := WindEntity(w)
	if entry == nil {
		return wind
	}
	wind.Strength = min(max(components.Wind.GetValue(entry), 0), sea.StrongestWind)
	if entry.HasComponent(components.WindToward) {
		wind.Toward = components.WindToward.GetValue(entry)
	}
	return wind
}
