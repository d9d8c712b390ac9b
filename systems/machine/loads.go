package machine

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// Loads is the system that tells each built machine what stands on it. It also notices one that has been moved, or has lost its Drive.
func Loads(w *ecs.World) func() {
	x := indexOf(w)
	return func() {
		built := false
		x.update(func(entry *donburi.Entry, m *components.MachineData) {
			if m.Built {
				m.Site, m.Grams, m.Manned, built = m.Tile, 0, false, true
			}
			if m.Power != "" && !entry.HasComponent(components.Drive) {
				m.Power = ""
			}
		})
		if !built {
			return
		}
		for body := range w.Bodies() {
			if body.Velocity.Z != 0 || body.Position.Z%gravity.LevelHeight != 0 {
				continue
			}
			for entry := range x.at(body.Position.Tile()) {
				m := components.Machine.Get(entry)
				m.Grams += body.Grams(w.Grid)
				m.Manned = m.Manned || able(w.Entities.Entry(body.Entity), w.Tick())
			}
		}
	}
}

func able(entry *donburi.Entry, tick int64) bool {
	return entry.HasComponent(components.Creature) && !entry.HasComponent(components.Carried) && components.Creature.Get(entry).Able(tick)
}
