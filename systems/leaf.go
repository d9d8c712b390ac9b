package systems

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// retryTicks is how often a barrier tries again to close on fluid that has no room.
const retryTicks = 20

func unhouseOnRemove[T any](w *ecs.World, component *donburi.ComponentType[T], housing func(*T) *components.Housing) {
	w.OnRemove(func(entry *donburi.Entry) {
		if entry.HasComponent(component) {
			machine.Unhouse(w.Grid, housing(component.Get(entry)))
		}
	})
}

// housingFault returns the outcome for an error from machine.House.
func housingFault(err error, tile fluidgrid.Pos) machine.Outcome {
	switch {
	case errors.Is(err, fluidgrid.ErrNoRoom):
		return machine.Outcome{Status: components.NoRoom, Culprit: tile, Awake: true}
	case errors.Is(err, fluidgrid.ErrInvalid):
		return machine.Because(components.Broken, tile)
	default:
		return machine.Because(components.Blocked, tile)
	}
}

// moveLeaf gives a barrier's box a tile, or takes its housing away if that is Open.
func moveLeaf(w *ecs.World, t machine.Turn, h *components.Housing, box fluidgrid.Box, leaf fluidgrid.Tile) machine.Outcome {
	if leaf.Shape == fluidgrid.Open || machine.BoxOf(h) != box {
		machine.Unhouse(w.Grid, h)
	}
	if leaf.Shape == fluidgrid.Open {
		if w.Grid.Tile(t.Tile).Shape.Solid() {
			return t.Is(components.Blocked)
		}
		return t.Is(components.Open)
	}
	closing := !h.Built || leaf.Shape.Capacity() < h.Shape.Capacity()
	if closing && t.Status == components.NoRoom && w.Tick()%retryTicks != 0 {
		return housingFault(fluidgrid.ErrNoRoom, t.Tile)
	}
	if err := machine.House(w.Grid, h, box, leaf); err != nil {
		return housingFault(err, t.Tile)
	}
	if leaf.Shape.Solid() && leaf.Shape.Capacity() > 0 {
		return t.Is(components.Open)
	}
	return t.Is(components.Closed)
}

// buildWithLeaf makes a barrier whose leaf is in place at once, or changes nothing.
func buildWithLeaf[T any](w *ecs.World, box fluidgrid.Box, leaf fluidgrid.Tile, component *donburi.ComponentType[T], data T, housing func(*T) *components.Housing) (*donburi.Entry, error) {
	*housing(&data) = components.Housing{}
	if err := machine.CheckSite(w, box.Min); err != nil {
		return nil, err
	}
	if leaf.Shape != fluidgrid.Open {
		if err := machine.House(w.Grid, housing(&data), box, leaf); err != nil {
			return nil, err
		}
	}
	return machine.Place(w, box.Min, component, data), nil
}
