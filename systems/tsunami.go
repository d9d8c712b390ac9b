package systems

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// quietTicks is the least time between a fault's tsunamis, and the most is twice that.
const quietTicks = 7 * DayTicks

// SpawnFault marks a fault. Its first tsunami is 7 to 14 days off, unless it is given a Next.
// The tile is one in or over the water. If a tsunami falls due and fails, the fault is Dry, Paused or Broken until the next.
func SpawnFault(w *ecs.World, tile fluidgrid.Pos, fault components.FaultData) (*donburi.Entry, error) {
	fault.Strength = cmp.Or(fault.Strength, fluidgrid.UsualTsunami)
	if err := cmp.Or(fluidgrid.CheckTsunami(fault.Strength), checkSetting("next", fault.Next, 0, math.MaxInt64)); err != nil {
		return nil, err
	}
	entry, err := machine.Spawn(w, tile, components.Fault, fault)
	if err == nil && fault.Next == 0 {
		quieten(w, entry)
	}
	return entry, err
}

func quieten(w *ecs.World, entry *donburi.Entry) {
	components.Fault.Get(entry).Next = w.Tick() + quietTicks + int64(w.Chance(components.StableID.GetValue(entry))%(quietTicks+1))
}

// Calm is Grid.Calm, and also puts off any fault that is due within 7 days.
func Calm(w *ecs.World) {
	w.Grid.Calm()
	for entry := range ecs.NewQuery(w, components.Fault).All() {
		if components.Fault.Get(entry).Next < w.Tick()+quietTicks {
			quieten(w, entry)
		}
	}
}

func faults(w *ecs.World) func() {
	all := ecs.NewQuery(w, components.Machine, components.Fault)
	return func() {
		for entry := range all.All() {
			if fault := components.Fault.Get(entry); w.Tick() >= fault.Next {
				m := components.Machine.Get(entry)
				m.Status, m.Culprit = slip(w, m.Tile, fault.Strength), m.Tile
				quieten(w, entry)
			}
		}
	}
}

func slip(w *ecs.World, tile fluidgrid.Pos, strength float64) components.Status {
	switch {
	case cmp.Or(w.Grid.CheckPos(tile), fluidgrid.CheckTsunami(strength)) != nil:
		return components.Broken
	case w.Grid.Paused(tile):
		return components.Paused
	}
	mB, err := w.Grid.Tsunami(tile, strength)
	if err != nil {
		return components.Dry
	}
	ecs.Emit(w, components.Tsunami{Tick: w.Tick(), Tile: tile, Strength: strength, MB: mB})
	return components.Idle
}
