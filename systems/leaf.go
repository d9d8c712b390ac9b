package systems

import (
	"cmp"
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

// house is machine.House for a turn. It returns the fault, if there is one.
func house(w *ecs.World, t machine.Turn, h *components.Housing, box fluidgrid.Box, tile fluidgrid.Tile) machine.Outcome {
	if h.Built && h.Box() == box && h.As == tile {
		h.Pending = false
		return machine.Outcome{}
	}
	if machine.CheckVacant(w, box, t.Entry) != nil {
		return machine.Outcome{Status: components.Blocked, Culprit: box.Min, Again: true} // until the other machine goes
	}
	noRoom := machine.Outcome{Status: components.NoRoom, Culprit: box.Min, Again: true}
	widening := h.Built && h.Box() == box && tile.Shape.Capacity() >= h.As.Shape.Capacity()
	if t.Status == noRoom.Status && t.Culprit == noRoom.Culprit && !widening && w.Tick()%retryTicks != 0 {
		if h.Pending = h.Pending || !w.Grid.Asleep(); h.Pending {
			w.KeepAwake()
		}
		return noRoom
	}
	switch err := machine.House(w.Grid, h, box, tile); {
	case err == nil:
		return machine.Outcome{}
	case errors.Is(err, fluidgrid.ErrNoRoom):
		h.Pending = false
		return noRoom
	default:
		return machine.Because(components.Blocked, box.Min)
	}
}

// moveLeaf gives a barrier's box a tile, or takes its housing away if that is Open.
func moveLeaf(w *ecs.World, t machine.Turn, h *components.Housing, box fluidgrid.Box, leaf fluidgrid.Tile) machine.Outcome {
	if leaf.Shape == fluidgrid.Open || h.Built && h.Box() != box {
		machine.Unhouse(w.Grid, h)
	}
	switch {
	case leaf.Shape == fluidgrid.Open && w.Grid.Tile(t.Tile).Shape.Solid():
		return t.Is(components.Blocked)
	case leaf.Shape == fluidgrid.Open:
		return t.Is(components.Open)
	case isHollow(leaf.Shape):
		return cmp.Or(house(w, t, h, box, leaf), t.Is(components.Open))
	default:
		return cmp.Or(house(w, t, h, box, leaf), t.Is(components.Closed))
	}
}

// isHollow reports whether a tile holds fluid under a lid: it is a part-open gate, or a waterlogged block.
func isHollow(shape fluidgrid.Shape) bool { return shape.ClosedAbove() && shape.Capacity() > 0 }

// buildWithLeaf makes a barrier, on a site that has been checked, whose leaf is in place at once; or else changes nothing.
func buildWithLeaf[T any](w *ecs.World, box fluidgrid.Box, leaf fluidgrid.Tile, component *donburi.ComponentType[T], data T, housing func(*T) *components.Housing) (*donburi.Entry, error) {
	*housing(&data) = components.Housing{}
	if leaf.Shape != fluidgrid.Open {
		if err := machine.House(w.Grid, housing(&data), box, leaf); err != nil {
			return nil, err
		}
	}
	entry := machine.BuildUnchecked(w, box.Min, component, data)
	return entry, machine.Cover(w, entry, box.Max.X-box.Min.X+1, box.Max.Y-box.Min.Y+1)
}
