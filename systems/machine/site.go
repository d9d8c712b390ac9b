package machine

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Why a machine cannot stand in a tile, for errors.Is. Each error names the tile.
var (
	ErrObstructed  = errors.New("obstructed")
	ErrOccupied    = errors.New("occupied by another machine")
	ErrUnsupported = errors.New("unsupported")
)

// CheckClear returns an error unless a tile is in the world, is not solid, and has no built machine.
func CheckClear(w *ecs.World, tile fluidgrid.Pos) error {
	if err := w.Grid.CheckPos(tile); err != nil {
		return err
	}
	if other, taken := At(w, tile); taken {
		return fmt.Errorf("tile %v is %w, entity %d", tile, ErrOccupied, components.StableID.GetValue(other))
	}
	if shape := w.Grid.Tile(tile).Shape; shape.Solid() {
		return errObstructed(tile, shape)
	}
	return nil
}

func errObstructed(tile fluidgrid.Pos, by fluidgrid.Shape) error {
	return fmt.Errorf("tile %v is %w: it is a %v, so dig it out first", tile, ErrObstructed, by)
}

// CheckSite returns the error that Build would: a tile must be clear, and have
// ground under it or beside it, or a built machine next to it.
func CheckSite(w *ecs.World, tile fluidgrid.Pos) error { return checkSite(w, tile, nil) }

// checkSite takes no support from a machine that is moving.
func checkSite(w *ecs.World, tile fluidgrid.Pos, moving *donburi.Entry) error {
	if err := CheckClear(w, tile); err != nil || gravity.Supports(w.Grid, tile) {
		return err
	}
	for _, side := range sides {
		next := tile.Add(side)
		if other, found := At(w, next); found && other != moving || side.Z == 0 && isGround(w.Grid, next) {
			return nil
		}
	}
	return fmt.Errorf("tile %v is %w: it needs ground under it or beside it, or another machine next to it", tile, ErrUnsupported)
}

// sides is in the order of components.Ports.
var sides = [...]fluidgrid.Pos{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {Z: 1}, {Z: -1}}

// isGround reports whether a tile is solid, or can be stood in. It counts the sides of the world, other than the two broad faces of one that is a tile thick.
func isGround(grid *fluidgrid.Grid, p fluidgrid.Pos) bool {
	size := grid.Size()
	broadFace := size.Y == 1 && p.Y != 0 || size.Y > 1 && size.X == 1 && p.X != 0
	return !broadFace && gravity.Supports(grid, p)
}

// Build makes a machine that takes up its tile, with one component set and any
// others zero. If it cannot stand there, nothing changes.
func Build[T any](w *ecs.World, tile fluidgrid.Pos, component *donburi.ComponentType[T], data T, others ...donburi.IComponentType) (*donburi.Entry, error) {
	if err := CheckSite(w, tile); err != nil {
		return nil, err
	}
	return Place(w, tile, component, data, others...), nil
}

// Place is Build with no check, for a machine that has passed CheckSite and then been given its housing.
func Place[T any](w *ecs.World, tile fluidgrid.Pos, component *donburi.ComponentType[T], data T, others ...donburi.IComponentType) *donburi.Entry {
	entry := spawn(w, tile, component, data, others)
	components.Machine.Get(entry).Built = true
	indexOf(w).add(tile, components.StableID.GetValue(entry))
	return entry
}

// Spawn is Build for a machine that needs no support and can share its tile, such as a spring.
func Spawn[T any](w *ecs.World, tile fluidgrid.Pos, component *donburi.ComponentType[T], data T, others ...donburi.IComponentType) (*donburi.Entry, error) {
	if err := w.Grid.CheckPos(tile); err != nil {
		return nil, err
	}
	return spawn(w, tile, component, data, others), nil
}

func spawn[T any](w *ecs.World, tile fluidgrid.Pos, component *donburi.ComponentType[T], data T, others []donburi.IComponentType) *donburi.Entry {
	entry := w.Spawn(append([]donburi.IComponentType{components.Machine, component}, others...)...)
	components.Machine.SetValue(entry, components.MachineData{Tile: tile, Status: components.Idle, Culprit: tile})
	component.SetValue(entry, data)
	return entry
}

// Move puts a machine in another tile, if it could have been made there. Its housing follows in the next step.
func Move(w *ecs.World, entry *donburi.Entry, tile fluidgrid.Pos) error {
	if err := Check(w, entry, components.Machine); err != nil {
		return err
	}
	m, err := components.Machine.Get(entry), w.Grid.CheckPos(tile)
	if m.Built && tile != m.Tile {
		err = checkSite(w, tile, entry)
	}
	if err != nil {
		return err
	}
	if m.Tile = tile; m.Built {
		indexOf(w).add(tile, components.StableID.GetValue(entry))
	}
	w.KeepAwake()
	return nil
}

// Check returns an error unless an entry is a simulated entity of this world, and has a component.
func Check(w *ecs.World, entry *donburi.Entry, component donburi.IComponentType) error {
	if !donburi.Valid(entry) || !entry.HasComponent(components.StableID) {
		return ecs.ErrNoEntity
	}
	id := components.StableID.GetValue(entry)
	if own, _ := w.Find(id); own != entry {
		return fmt.Errorf("%w in this world", ecs.ErrNoEntity)
	}
	if !entry.HasComponent(component) {
		return fmt.Errorf("%w: entity %d has no %s", fluidgrid.ErrInvalid, id, component.Name())
	}
	return nil
}
