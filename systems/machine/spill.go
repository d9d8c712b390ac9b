package machine

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// Spilt is the ledger's cause for held fluid that had no room when its entity was removed.
const Spilt fluidgrid.Cause = "spilt"

// TileOf returns where a body or a machine is. Any other entity is nowhere.
func TileOf(entry *donburi.Entry) (tile fluidgrid.Pos, ok bool) {
	switch {
	case !donburi.Valid(entry):
	case entry.HasComponent(components.Position):
		return components.Position.Get(entry).Tile(), true
	case entry.HasComponent(components.Machine):
		return components.Machine.Get(entry).Tile, true
	}
	return tile, false
}

// Spill lets out held fluid from an entity that is going, where it is or else
// next to there. It returns what found room, and books the rest as Spilt.
func Spill(w *ecs.World, entry *donburi.Entry, fluid fluidgrid.Fluid, mB int) (poured int) {
	if mB <= 0 {
		return 0
	}
	if p, ok := TileOf(entry); ok {
		p.Z = min(p.Z, w.Grid.Size().Z-1) // it may have been thrown over the top of the world
		tiles := []fluidgrid.Pos{p}
		if w.Grid.Tile(p).Shape.Capacity() == 0 { // it has been built over
			tiles = []fluidgrid.Pos{p.Toward(fluidgrid.East), p.Toward(fluidgrid.South), p.Toward(fluidgrid.West), p.Toward(fluidgrid.North), p.Above()}
		}
		for _, tile := range tiles {
			part, _ := w.Grid.Spill(tile, fluid, mB-poured, fluidgrid.Held) // it may be outside the world
			poured += part
		}
	}
	// Booking is refused only if the game filled it behind the ledger's back.
	for left := mB - poured; left > 0 && w.Grid.BookHeld(fluid, -min(left, math.MaxInt32), Spilt) == nil; {
		left -= math.MaxInt32
	}
	return poured
}
