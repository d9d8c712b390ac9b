package machine

import (
	"cmp"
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
func CheckClear(w *ecs.World, tile fluidgrid.Pos) error { return checkClear(w, tile, nil) }

func checkClear(w *ecs.World, tile fluidgrid.Pos, self *donburi.Entry) error {
	if err := CheckVacant(w, tile.Box(), self); err != nil {
		return err
	}
	if shape := w.Grid.Tile(tile).Shape; shape.Solid() {
		return Obstructed(tile, shape)
	}
	return nil
}

// CheckVacant returns an error unless a box on one level is in the world, and no built machine takes up any of it but self, which may be nil.
func CheckVacant(w *ecs.World, box fluidgrid.Box, self *donburi.Entry) error {
	if err := cmp.Or(w.Grid.CheckBox(box), checkSides(box)); err != nil {
		return err
	}
	for tile := range box.Tiles {
		if other, taken := otherAt(w, tile, self); taken {
			return Occupied(tile, other)
		}
	}
	return nil
}

// Occupied returns an ErrOccupied for a tile that some machine is in.
func Occupied(tile fluidgrid.Pos, by *donburi.Entry) error {
	return fmt.Errorf("tile %v is %w, entity %d", tile, ErrOccupied, components.StableID.GetValue(by))
}

// Obstructed returns an ErrObstructed for a tile of some shape.
func Obstructed(tile fluidgrid.Pos, by fluidgrid.Shape) error {
	return fmt.Errorf("tile %v is %w: it is a %v, so dig it out first", tile, ErrObstructed, by)
}

// CheckSite returns the error that Build would: a tile must be clear, and have
// ground under it or beside it, or a built machine next to it.
func CheckSite(w *ecs.World, tile fluidgrid.Pos) error { return checkSite(w, tile, nil) }

// checkSite takes no support from a machine that is moving.
func checkSite(w *ecs.World, tile fluidgrid.Pos, moving *donburi.Entry) error {
	if err := checkClear(w, tile, moving); err != nil || gravity.Supports(w.Grid, tile) {
		return err
	}
	for _, side := range sides {
		next := tile.Add(side)
		if _, found := otherAt(w, next, moving); found || side.Z == 0 && isGround(w.Grid, next) {
			return nil
		}
	}
	return fmt.Errorf("tile %v is %w: it needs ground under it or beside it, or another machine next to it", tile, ErrUnsupported)
}

var sides = components.Sides()

// isGround reports whether a tile is solid, or can be stood in. It counts the
// sides of the world, other than the two broad faces of one that is a tile thick.
func isGround(grid *fluidgrid.Grid, p fluidgrid.Pos) bool {
	size := grid.Size()
	broadFace := size.Y == 1 && p.Y != 0 || size.Y > 1 && size.X == 1 && p.X != 0
	return !broadFace && gravity.Supports(grid, p)
}
