package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
)

// paintKeys is what a fill or a glyph puts in a tile.
type paintKeys struct {
	Tile, Material, Fluid string
	Amount                *int
}

type fillKeys struct {
	Box [][]int
	paintKeys
}

// paint is paintKeys, checked.
type paint struct {
	tile  fluidgrid.Tile
	fluid fluidgrid.Fluid
	mB    int

	hasShape, hasMaterial, hasFluid bool
}

func (keys fillKeys) parse(grid *fluidgrid.Grid) (fluidgrid.Box, paint, error) {
	box, boxErr := parseBox(grid, keys.Box)
	p, paintErr := keys.paintKeys.parse(grid)
	return box, p, cmp.Or(boxErr, paintErr)
}

func (keys paintKeys) parse(grid *fluidgrid.Grid) (p paint, err error) {
	p = paint{mB: fluidgrid.Full, hasShape: keys.Tile != "", hasMaterial: keys.Material != "", hasFluid: keys.Fluid != ""}
	if p.hasShape {
		err = p.tile.Shape.UnmarshalText([]byte(keys.Tile))
	}
	if p.hasMaterial && err == nil {
		p.tile.Material, err = grid.MaterialNamed(keys.Material)
	}
	if p.hasFluid && err == nil {
		p.fluid, err = grid.FluidNamed(keys.Fluid)
	}
	if keys.Amount != nil {
		p.mB = *keys.Amount
	}
	switch {
	case err != nil:
	case p.mB < 0 || p.mB > fluidgrid.Full:
		err = fmt.Errorf("amount is %d, and must be from 0 to %d mB a tile", p.mB, fluidgrid.Full)
	case keys.Amount != nil && !p.hasFluid:
		err = errors.New("amount needs a fluid")
	case !p.hasShape && !p.hasMaterial && !p.hasFluid:
		err = errors.New("it does nothing: give tile, material or fluid")
	}
	return p, err
}

// overwrite paints a map: whatever was in the way is gone.
func (p paint) overwrite(grid *fluidgrid.Grid, box fluidgrid.Box) error {
	if p.hasFluid {
		if _, err := grid.Clear(box); err != nil {
			return err
		}
	}
	return p.apply(grid, box, fluidgrid.Overwrite)
}

func (p paint) apply(grid *fluidgrid.Grid, box fluidgrid.Box, mode fluidgrid.BuildMode) (err error) {
	if p.hasShape {
		_, err = grid.Build(box, p.tile, mode)
	} else if p.hasMaterial {
		err = setMaterial(grid, box, p.tile.Material)
	}
	if p.hasFluid && err == nil {
		_, err = grid.Fill(box, p.fluid, p.mB)
	}
	return err
}

// setMaterial keeps each tile's shape, taking a run of like shapes at a time.
func setMaterial(grid *fluidgrid.Grid, box fluidgrid.Box, material fluidgrid.Material) error {
	for x, y := range box.Columns() {
		for low := (fluidgrid.Pos{X: x, Y: y, Z: box.Min.Z}); low.Z <= box.Max.Z; {
			shape, high := grid.Tile(low).Shape, low
			for high.Z < box.Max.Z && grid.Tile(high.Above()).Shape == shape {
				high = high.Above()
			}
			if err := grid.SetBox(fluidgrid.Box{Min: low, Max: high}, fluidgrid.Tile{Shape: shape, Material: material}); err != nil {
				return err
			}
			low = high.Above()
		}
	}
	return nil
}
