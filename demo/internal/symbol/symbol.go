// Package symbol gives each kind of machine a character, for the text and the picture alike.
package symbol

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
)

var symbols = []struct {
	component donburi.IComponentType
	symbol    rune
	name      string
}{
	{components.ScrewPump, '%', "screw pump"}, {components.PitcherPump, 'P', "pitcher pump"}, {components.Siphon, 'U', "siphon"},
	{components.Source, 'S', "source"}, {components.Drain, 'V', "drain"}, {components.Well, 'O', "well"}, {components.Dispenser, 'J', "dispenser"},
	{components.SluiceGate, 'G', "sluice gate"}, {components.WaterWheel, 'W', "water wheel"}, {components.Windmill, 'M', "windmill"},
	{components.Gear, '*', "gear"}, {components.Lever, '/', "lever"}, {components.Plate, 'T', "plate"},
	{components.Gauge, '?', "gauge"}, {components.LevelController, 'C', "controller"},
	{components.Fault, '!', "fault"},
	{components.WaterPump, 'A', "water pump"}, {components.Valve, 'K', "tank"}, {components.Boiler, 'Q', "boiler"}, {components.Outlet, 'L', "outlet"},
}

// Of returns a machine's character, and what that stands for.
func Of(entry *donburi.Entry) (symbol rune, name string) {
	for _, s := range symbols {
		if entry.HasComponent(s.component) {
			return s.symbol, s.name
		}
	}
	switch {
	case entry.HasComponent(components.Barrier):
		return ofBarrier(components.Barrier.Get(entry).Kind)
	case entry.HasComponent(components.Axle) && components.Drive.Get(entry).Ports == components.Vertical:
		return '|', "axle"
	case entry.HasComponent(components.Axle):
		return '-', "axle"
	default:
		return 'm', "machine"
	}
}

func ofBarrier(kind components.BarrierKind) (symbol rune, name string) {
	switch kind {
	case components.Door:
		return 'D', "door"
	case components.Floodgate:
		return 'F', "floodgate"
	case components.Hatch:
		return 'H', "hatch"
	default:
		return 'B', "bridge"
	}
}

// Shown reports whether a machine is drawn. The springs and crossings along a river would hide it.
func Shown(entry *donburi.Entry) bool {
	return !entry.HasComponent(components.Spring) && !entry.HasComponent(components.Crossing)
}
