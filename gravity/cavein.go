package gravity

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// Drop is a tile of terrain that has fallen.
type Drop struct {
	From fluidgrid.Pos
	To   int // the level where it came to rest
}

// Collapse drops some tiles at once, each straight down to its lowest point, and appends where they went, column by
// column from the bottom. One that is solid replaces a floor, a ramp or a stair that it lands on. Fluid is kept. It sorts the tiles.
func Collapse(grid *fluidgrid.Grid, tiles []fluidgrid.Pos, drops []Drop) []Drop {
	slices.SortFunc(tiles, func(a, b fluidgrid.Pos) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	})
	tiles = slices.Compact(tiles)
	var column []fluidgrid.Tile
	for len(tiles) > 0 {
		count := 1
		for count < len(tiles) && tiles[count].X == tiles[0].X && tiles[count].Y == tiles[0].Y {
			count++
		}
		column, drops = collapseColumn(grid, tiles[:count], column[:0], drops)
		tiles = tiles[count:]
	}
	return drops
}

func collapseColumn(grid *fluidgrid.Grid, falling []fluidgrid.Pos, column []fluidgrid.Tile, drops []Drop) ([]fluidgrid.Tile, []Drop) {
	bottom, top := falling[0], falling[len(falling)-1]
	if grid.CheckPos(bottom) != nil || grid.CheckPos(top) != nil {
		return column, drops
	}
	bottom.Z = max(grid.Ground(bottom.Below()).Z, 0)
	for p := range (fluidgrid.Box{Min: bottom, Max: top}).Tiles {
		column = append(column, grid.Tile(p))
	}
	// Each tile looks no further down than where the last came to rest.
	rest, looked := 0, 0
	for _, from := range falling {
		i := from.Z - bottom.Z
		tile := column[i]
		if tile.Shape == fluidgrid.Open {
			continue
		}
		for ; looked < i; looked++ {
			if column[looked].Shape != fluidgrid.Open {
				rest = looked
			}
		}
		if column[i] = (fluidgrid.Tile{}); column[rest].Shape.Solid() {
			rest++
		}
		if tile.Shape.Solid() || column[rest].Shape == fluidgrid.Open {
			column[rest] = tile
		}
		drops = append(drops, Drop{from, bottom.Z + rest})
	}
	_ = grid.SetColumn(bottom, column) // they hold no less than they did
	return column, drops
}
