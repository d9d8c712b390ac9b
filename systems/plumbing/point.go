package plumbing

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
)

// AddPoint gives an input or an output to a simulated entity that has exactly one component that is a pipes.Vessel.
func AddPoint(w *ecs.World, entry *donburi.Entry, role pipes.Role) (components.ID, error) {
	if err := machine.CheckHas(w, entry, components.StableID); err != nil {
		return 0, err
	}
	if role != pipes.Input && role != pipes.Output {
		return 0, fmt.Errorf("%w: a machine's point is an input or an output: use SpawnConnector", fluidgrid.ErrInvalid)
	}
	if count := len(vesselsOf(w).types(entry)); count != 1 {
		return 0, fmt.Errorf("%w: entity %d has %d components that are vessels, and needs one: a Tank, Buffers or its own", fluidgrid.ErrInvalid, idOf(entry), count)
	}
	place, _ := machine.TileOf(entry)
	return spawnPoint(w, pipes.Point[components.ID]{Role: role, Machine: idOf(entry), Place: place}), nil
}

// SpawnConnector makes a point that only joins others. It needs no support, and may be inside a wall.
func SpawnConnector(w *ecs.World, tile fluidgrid.Pos) (components.ID, error) {
	if err := w.Grid.CheckPos(tile); err != nil {
		return 0, err
	}
	return spawnPoint(w, pipes.Point[components.ID]{Place: tile}), nil
}

func spawnPoint(w *ecs.World, point pipes.Point[components.ID]) components.ID {
	b := bindingOf(w) // first, or it would find the new entity for itself
	entry := w.Spawn(components.Point)
	components.Point.SetValue(entry, point)
	return b.addPoint(entry)
}

// Points returns a machine's inputs or its outputs, in the order that they were added.
func Points(w *ecs.World, entry *donburi.Entry, role pipes.Role) []components.ID {
	if machine.CheckHas(w, entry, components.StableID) != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(bindingOf(w).owned[idOf(entry)]), func(id components.ID) bool {
		point := find(w, id)
		return point == nil || point.Role != role
	})
}

// Input returns a machine's first input, or else 0, which is no point.
func Input(w *ecs.World, entry *donburi.Entry) components.ID { return first(w, entry, pipes.Input) }

// Output returns a machine's first output, or else 0.
func Output(w *ecs.World, entry *donburi.Entry) components.ID { return first(w, entry, pipes.Output) }

func first(w *ecs.World, entry *donburi.Entry, role pipes.Role) components.ID {
	if points := Points(w, entry, role); len(points) > 0 {
		return points[0]
	}
	return 0
}

func find(w *ecs.World, id components.ID) *pipes.Point[components.ID] {
	if entry, ok := w.Find(id); ok && entry.HasComponent(components.Point) {
		return components.Point.Get(entry)
	}
	return nil
}

// Tile returns where a point is now: a machine's go with it.
func Tile(w *ecs.World, id components.ID) (tile fluidgrid.Pos, ok bool) {
	point := find(w, id)
	if point == nil {
		return tile, false
	}
	if owner, ok := w.Find(point.Machine); ok {
		if tile, ok := machine.TileOf(owner); ok {
			return tile, true
		}
	}
	return point.Place, true
}

// Segment returns how a point's segment stands: its tier, its size, and what will flow next or why nothing will.
func Segment(w *ecs.World, point components.ID) (pipes.Segment, error) {
	return bindingOf(w).network.Segment(point)
}

// Segments returns that of every input and output, by its ID. It costs far less than asking of each.
func Segments(w *ecs.World) map[components.ID]pipes.Segment { return bindingOf(w).network.Segments() }

// Joined reports whether two points are in one segment.
func Joined(w *ecs.World, a, b components.ID) bool { return bindingOf(w).network.Joined(a, b) }
