package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// The sizes, in cm³, that a size of 0 stands for.
const (
	CreatureSize = 60_000
	ItemSize     = 10_000
	MachineSize  = 500_000
)

// SpawnCreature makes an unhurt creature of flesh, at rest at the bottom of a tile.
func SpawnCreature(w *ecs.World, tile fluidgrid.Pos, size int32) (*donburi.Entry, error) {
	entry, err := spawnBody(w, tile, cmp.Or(size, CreatureSize), fluidgrid.Flesh, components.Creature)
	if err == nil {
		components.Creature.SetValue(entry, components.CreatureData{Health: gravity.Unhurt, Swims: true})
	}
	return entry, err
}

// SpawnItem makes a loose thing, at rest at the bottom of a tile.
func SpawnItem(w *ecs.World, tile fluidgrid.Pos, size int32, material fluidgrid.Material) (*donburi.Entry, error) {
	return spawnBody(w, tile, cmp.Or(size, ItemSize), material, components.Item)
}

// SpawnMachine makes a free-standing machine, for a game to give a purpose. It
// is held up by the ground, or by a solid tile or a supported machine beside
// it, and otherwise falls whole.
func SpawnMachine(w *ecs.World, tile fluidgrid.Pos, size int32, material fluidgrid.Material) (*donburi.Entry, error) {
	entry, err := spawnBody(w, tile, cmp.Or(size, MachineSize), material, components.Machine)
	if err == nil {
		components.Machine.SetValue(entry, components.MachineData{Tile: tile, Status: components.Idle, Culprit: tile})
	}
	return entry, err
}

func spawnBody(w *ecs.World, tile fluidgrid.Pos, size int32, material fluidgrid.Material, kind donburi.IComponentType) (*donburi.Entry, error) {
	if err := w.CheckBody(tile, size, material); err != nil { // first, so that a refusal uses up no ID
		return nil, err
	}
	entry := w.Spawn(kind)
	return entry, w.AddBody(entry.Entity(), tile, size, material)
}

// materialOr returns a built-in material, or the first if a game's own table is too short to have it.
func materialOr(grid *fluidgrid.Grid, material fluidgrid.Material) fluidgrid.Material {
	if _, ok := grid.Material(material); !ok {
		return 0
	}
	return material
}
