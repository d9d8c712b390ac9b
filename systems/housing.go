package systems

import (
	"fmt"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

// checkClear returns an error unless a part of a machine can stand in a tile.
func checkClear(grid *fluidgrid.Grid, tile fluidgrid.Pos) error {
	if err := grid.CheckPos(tile); err != nil {
		return err
	}
	if shape := grid.Tile(tile).Shape; shape.Solid() {
		return fmt.Errorf("%w: tile %v is a %v; dig it out first", fluidgrid.ErrInvalid, tile, shape)
	}
	return nil
}

// moveHousing builds a housing in a tile, unless it is there already, and takes it from where it was.
func moveHousing(grid *fluidgrid.Grid, housing *components.Housing, tile fluidgrid.Pos) error {
	if housing.Built && housing.Tile == tile {
		return nil
	}
	if err := checkClear(grid, tile); err != nil {
		return err
	}
	replaced := grid.Tile(tile)
	wall := fluidgrid.Tile{Shape: fluidgrid.Wall}
	if _, ok := grid.Material(fluidgrid.Oak); ok { // a game's own table may be shorter
		wall.Material = fluidgrid.Oak
	}
	if err := grid.SetTile(tile, wall); err != nil {
		return err
	}
	removeHousing(grid, housing)
	*housing = components.Housing{Built: true, Tile: tile, Replaced: replaced}
	return nil
}

func removeHousing(grid *fluidgrid.Grid, housing *components.Housing) {
	if housing.Built && !housing.Lost && grid.Tile(housing.Tile).Shape == fluidgrid.Wall {
		_ = grid.SetTile(housing.Tile, housing.Replaced) // a wall holds no fluid, so this is never refused
	}
	housing.Built = false
}
