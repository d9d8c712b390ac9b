package machine

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// Build makes a machine that takes up its tile, with one component set and any
// others zero. If it cannot stand there, nothing changes.
func Build[T any](w *ecs.World, tile fluidgrid.Pos, component *donburi.ComponentType[T], data T, others ...donburi.IComponentType) (*donburi.Entry, error) {
	if err := CheckSite(w, tile); err != nil {
		return nil, err
	}
	return BuildUnchecked(w, tile, component, data, others...), nil
}

// BuildUnchecked is Build with no check, for a machine that has passed CheckSite and then been given its housing.
func BuildUnchecked[T any](w *ecs.World, tile fluidgrid.Pos, component *donburi.ComponentType[T], data T, others ...donburi.IComponentType) *donburi.Entry {
	entry := spawn(w, tile, component, data, others)
	components.Machine.Get(entry).Built = true
	takeUp(w, entry, tile.Box())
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

// Move puts a machine in another tile, if it could have been made there. Its housing follows in the
// next step, so take that before building where it was.
func Move(w *ecs.World, entry *donburi.Entry, tile fluidgrid.Pos) error {
	if err := CheckHas(w, entry, components.Machine); err != nil {
		return err
	}
	if err := w.Grid.CheckPos(tile); err != nil {
		return err
	}
	m := components.Machine.Get(entry)
	if moved := *m; m.Built && tile != m.Site {
		moved.Site = tile
		if err := cmp.Or(checkSite(w, tile, entry), CheckVacant(w, moved.Footprint(), entry)); err != nil {
			return err
		}
		takeUp(w, entry, moved.Footprint())
	}
	m.Tile = tile
	w.KeepAwake()
	return nil
}

// Cover makes a built machine take up some tiles east and south, its own among them, unless another is there.
func Cover(w *ecs.World, entry *donburi.Entry, length, width int) error {
	if err := CheckHas(w, entry, components.Machine); err != nil {
		return err
	}
	site := components.Machine.Get(entry).Site
	box := fluidgrid.Box{Min: site, Max: site.Add(fluidgrid.Pos{X: length - 1, Y: width - 1})}
	if err := CheckVacant(w, box, entry); err != nil {
		return err
	}
	takeUp(w, entry, box)
	return nil
}

func takeUp(w *ecs.World, entry *donburi.Entry, box fluidgrid.Box) {
	m := components.Machine.Get(entry)
	m.Site, m.ReachEast, m.ReachSouth = box.Min, uint8(box.Max.X-box.Min.X), uint8(box.Max.Y-box.Min.Y)
	indexOf(w).add(box, components.StableID.GetValue(entry))
}

// CheckHas returns an error unless an entry is a simulated entity of this world, and has a component.
func CheckHas(w *ecs.World, entry *donburi.Entry, component donburi.IComponentType) error {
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
