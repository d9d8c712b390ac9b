package systems

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
)

// impacts publishes hits once every body has moved, so that handlers see a settled world.
func impacts(w *ecs.World) func() {
	return func() {
		for c := range ecs.Events[contact](w) {
			entry, ok := w.Find(c.id)
			if !ok || !entry.HasComponent(components.Body) {
				continue
			}
			ecs.Emit(w, components.Impact{
				Hit: c.hit, Tick: w.Tick(), ID: c.id, Entity: entry.Entity(),
				Grams: components.Body.Get(entry).Grams(w.Grid),
			})
		}
	}
}
