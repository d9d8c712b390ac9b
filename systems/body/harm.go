package body

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// Harm returns the system that wounds living creatures by a rule, for each components.Blow
// of the tick. The default rule is gravity.Harm: give Schedule.Replace another for ecs.StageHarm.
func Harm(rule func(gravity.Blow) gravity.Wound) ecs.System {
	return func(w *ecs.World) func() { return func() { dealBlows(w, rule) } }
}

func dealBlows(w *ecs.World, rule func(gravity.Blow) gravity.Wound) {
	for blow := range ecs.Events[components.Blow](w) {
		entry, ok := w.Find(blow.ID)
		if !ok || !entry.HasComponent(components.Creature) || !components.Creature.Get(entry).Health.Alive() {
			continue
		}
		if blow.Chance = uint16(w.Chance(blow.ID) >> 48); entry.HasComponent(components.Body) {
			blow.Size = components.Body.Get(entry).Size
		}
		if wound := rule(blow.Blow); suffer(components.Creature.Get(entry), wound, w.Tick()) {
			ecs.Emit(w, components.Harmed{Tick: w.Tick(), ID: blow.ID, Cause: blow.Cause, Wound: wound})
			w.KeepAwake()
		}
	}
}

func suffer(c *components.CreatureData, wound gravity.Wound, tick int64) (changed bool) {
	before := *c
	if wound.Health.Worse(c.Health) {
		c.Health = wound.Health
	}
	if wound.Stun > 0 {
		c.StunnedUntil = max(c.StunnedUntil, tick+1+int64(wound.Stun))
	}
	return *c != before
}
