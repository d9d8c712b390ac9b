package systems

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// contact is a hit that the impact stage has yet to publish.
type contact struct {
	id  components.ID
	hit gravity.Hit
}

func motion(w *ecs.World) func() {
	rules := w.Gravity()
	return func() {
		for body := range w.Bodies() {
			if rules.Coast(w.Grid, &body.Position, &body.Velocity, &body.State) {
				continue
			}
			if hit, struck := rules.Move(w.Grid, &body.Position, &body.Velocity, &body.State); struck {
				ecs.Emit(w, contact{body.ID, hit})
			}
		}
	}
}
