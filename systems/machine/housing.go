package machine

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

// House builds a machine's own terrain over a box, all on one level, or
// changes its shape, pushing fluid aside. If it was elsewhere, it is then taken
// from there. The box must be all of one shape that is not solid. On an error,
// such as ErrObstructed or fluidgrid.ErrNoRoom, nothing changes.
func House(grid *fluidgrid.Grid, h *components.Housing, box fluidgrid.Box, tile fluidgrid.Tile) error {
	replaced := h.Replaced
	if !h.Built || BoxOf(h) != box {
		if err := checkRoom(grid, box); err != nil {
			return err
		}
		replaced = grid.Tile(box.Min)
	} else if h.Shape == tile.Shape {
		return nil
	}
	if replaced.Shape.Capacity() < fluidgrid.Full && tile.Shape.Capacity() > 0 { // taking it away must never crush fluid
		return errObstructed(box.Min, replaced.Shape)
	}
	if err := grid.SetBox(box, tile); err != nil {
		return err
	}
	if BoxOf(h) != box {
		Unhouse(grid, h)
	}
	reach := box.Max.Add(fluidgrid.Pos{X: -box.Min.X, Y: -box.Min.Y, Z: -box.Min.Z})
	*h = components.Housing{Built: true, Shape: tile.Shape, Replaced: replaced, Tile: box.Min, Reach: reach}
	return nil
}

// BoxOf returns the tiles of a housing.
func BoxOf(h *components.Housing) fluidgrid.Box {
	return fluidgrid.Box{Min: h.Tile, Max: h.Tile.Add(h.Reach)}
}

func checkRoom(grid *fluidgrid.Grid, box fluidgrid.Box) error {
	if err := grid.CheckBox(box); err != nil {
		return err
	}
	shape := grid.Tile(box.Min).Shape
	if shape.Solid() {
		return errObstructed(box.Min, shape)
	}
	if other, found := FindOther(grid, box, shape); found {
		return errObstructed(other, grid.Tile(other).Shape)
	}
	return nil
}

// FindOther returns the first tile on a box's lowest level that is not of a shape.
func FindOther(grid *fluidgrid.Grid, box fluidgrid.Box, shape fluidgrid.Shape) (fluidgrid.Pos, bool) {
	box = box.Intersect(grid.Bounds())
	for p := box.Min; p.Y <= box.Max.Y; p.Y++ {
		for p.X = box.Min.X; p.X <= box.Max.X; p.X++ {
			if grid.Tile(p).Shape != shape {
				return p, true
			}
		}
	}
	return fluidgrid.Pos{}, false
}

// Unhouse puts back what a housing replaced. Call it from World.OnRemove too.
func Unhouse(grid *fluidgrid.Grid, h *components.Housing) {
	if !h.Built || h.Lost {
		h.Built = false
		return
	}
	h.Built = false
	box := BoxOf(h)
	if _, damaged := FindOther(grid, box, h.Shape); !damaged {
		_ = grid.SetBox(box, h.Replaced) // it holds no less, so this is never refused
		return
	}
	for x, y := range box.Intersect(grid.Bounds()).Columns() {
		if p := (fluidgrid.Pos{X: x, Y: y, Z: box.Min.Z}); grid.Tile(p).Shape == h.Shape {
			_ = grid.SetTile(p, h.Replaced)
		}
	}
}

// Intact reports whether a housing is as it was built, or was never built. If any
// of it has been dug out, the rest goes too, and it is Lost: a wall built there later is someone else's.
func Intact(grid *fluidgrid.Grid, h *components.Housing) bool {
	if !h.Built || h.Lost {
		return !h.Lost
	}
	if _, damaged := FindOther(grid, BoxOf(h), h.Shape); damaged {
		Unhouse(grid, h)
		h.Lost = true
	}
	return !h.Lost
}
