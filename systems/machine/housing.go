package machine

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// MaxSide is the most tiles, each way, of a housing or a footprint.
const MaxSide = 256

func checkSides(box fluidgrid.Box) error {
	if box.Max.Z != box.Min.Z || box.Max.X-box.Min.X >= MaxSide || box.Max.Y-box.Min.Y >= MaxSide {
		return fmt.Errorf("%w: %v must be on one level, and at most %d tiles each way", fluidgrid.ErrInvalid, box, MaxSide)
	}
	return nil
}

// House builds a machine's own terrain over a box on one level, or changes what
// it is, pushing fluid aside. If it was elsewhere, it is then taken from there.
// Like Unhouse, it is none of the grid's Edits, so it causes no cave-in.
// The box must be all of one shape that is not solid. On an error, such as
// ErrObstructed or fluidgrid.ErrNoRoom, nothing changes.
func House(grid *fluidgrid.Grid, h *components.Housing, box fluidgrid.Box, tile fluidgrid.Tile) error {
	replaced := h.Replaced
	if !h.Built || h.Box() != box {
		if err := checkRoom(grid, box); err != nil {
			return err
		}
		replaced = grid.Tile(box.Min)
	} else if h.As == tile {
		return nil
	}
	if replaced.Shape.Capacity() < fluidgrid.Full && tile.Shape.Capacity() > 0 { // taking it away must never crush fluid
		return Obstructed(box.Min, replaced.Shape)
	}
	defer grid.KeepEdits(grid.KeepEdits(false))
	if err := grid.SetBox(box, tile); err != nil {
		return err
	}
	if h.Box() != box {
		Unhouse(grid, h)
	}
	*h = components.Housing{
		Built: true, As: tile, Replaced: replaced, Tile: box.Min, ReachEast: uint8(box.Max.X - box.Min.X), ReachSouth: uint8(box.Max.Y - box.Min.Y),
	}
	return nil
}

func checkRoom(grid *fluidgrid.Grid, box fluidgrid.Box) error {
	if err := cmp.Or(grid.CheckBox(box), checkSides(box)); err != nil {
		return err
	}
	first := grid.Tile(box.Min).Shape
	for p := range box.Tiles {
		if shape := grid.Tile(p).Shape; shape != first || shape.Solid() {
			return Obstructed(p, shape)
		}
	}
	return nil
}

func damaged(grid *fluidgrid.Grid, h *components.Housing) bool {
	for p := range h.Box().Tiles {
		if grid.Tile(p) != h.As {
			return true
		}
	}
	return false
}

// Unhouse puts back what a housing replaced. Call it from World.OnRemove too.
func Unhouse(grid *fluidgrid.Grid, h *components.Housing) {
	defer grid.KeepEdits(grid.KeepEdits(false))
	switch {
	case !h.Built || h.Lost:
	case !damaged(grid, h):
		_ = grid.SetBox(h.Box(), h.Replaced) // it holds no less, so this is never refused
	default:
		for p := range h.Box().Tiles {
			if grid.Tile(p) == h.As {
				_ = grid.SetTile(p, h.Replaced)
			}
		}
	}
	h.Built, h.Pending = false, false
}

// Maintain reports whether a housing is whole, or was never built. If any of it has
// been dug out or built over, it takes the rest away and marks it Lost, since what is built there later is someone else's.
func Maintain(grid *fluidgrid.Grid, h *components.Housing) (whole bool) {
	if h.Built && !h.Lost && damaged(grid, h) {
		Unhouse(grid, h)
		h.Lost = true
	}
	return !h.Lost
}

// HousedIn returns the built-in machine whose housing a tile is, with that housing, or nils.
// The machine takes up the tile or, as a screw pump does its front, is beside it.
func HousedIn(w *ecs.World, tile fluidgrid.Pos) (*donburi.Entry, *components.Housing) {
	for _, offset := range [...]fluidgrid.Pos{{}, sides[0], sides[1], sides[2], sides[3]} {
		if entry, found := At(w, tile.Add(offset)); found {
			if h := wholeHousing(entry); h != nil && h.Box().Contains(tile) {
				return entry, h
			}
		}
	}
	return nil, nil
}

func wholeHousing(entry *donburi.Entry) *components.Housing {
	if h := housingOf(entry); h != nil && h.Built && !h.Lost {
		return h
	}
	return nil
}

// housingOf returns that of a built-in machine, or nil.
func housingOf(entry *donburi.Entry) *components.Housing {
	switch {
	case entry.HasComponent(components.Barrier):
		return &components.Barrier.Get(entry).Housing
	case entry.HasComponent(components.SluiceGate):
		return &components.SluiceGate.Get(entry).Housing
	case entry.HasComponent(components.ScrewPump):
		return &components.ScrewPump.Get(entry).Housing
	default:
		return nil
	}
}

// BuildingIn returns the built machine that takes up a tile or has its housing there, or nil.
func BuildingIn(w *ecs.World, tile fluidgrid.Pos) *donburi.Entry {
	entry, found := At(w, tile)
	if !found {
		entry, _ = HousedIn(w, tile)
	}
	return entry
}
