package fluidgrid

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// The kinds of error, for errors.Is. Each error also names the value at fault.
var (
	ErrOutside = errors.New("outside the world")
	ErrInvalid = errors.New("invalid value")
	ErrNoRoom  = errors.New("no room for the displaced fluid")
)

func checkRange(what string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("%w: %s is %d, and must be from %d to %d", ErrInvalid, what, value, low, high)
	}
	return nil
}

// CheckPos returns an ErrOutside that names p, or nil if p is in the grid.
func (g *Grid) CheckPos(p Pos) error {
	if !g.bounds.Contains(p) {
		return fmt.Errorf("tile %v is %w, which spans %v", p, ErrOutside, g.bounds)
	}
	return nil
}

// CheckBox returns an error unless the box is in the grid, with its corners in order.
func (g *Grid) CheckBox(box Box) error {
	if box.Empty() {
		return fmt.Errorf("%w: box %v must have its lower corner first", ErrInvalid, box)
	}
	return cmp.Or(g.CheckPos(box.Min), g.CheckPos(box.Max))
}

// CheckMaterial returns an ErrInvalid unless the grid has the material.
func (g *Grid) CheckMaterial(material Material) error {
	if _, ok := g.Material(material); !ok {
		return fmt.Errorf("%w: there is no material %d", ErrInvalid, material)
	}
	return nil
}

func (c Config) checkTile(tile Tile) error {
	return cmp.Or(
		checkRange("shape", int(tile.Shape), 0, int(space.LastShape)),
		checkRange("material", int(tile.Material), 0, len(c.Materials)-1),
	)
}

// CheckFluid returns an ErrInvalid unless the grid has the fluid.
func (g *Grid) CheckFluid(fluid Fluid) error {
	return checkRange("fluid", int(fluid), 0, len(g.fluidNames)-1)
}

func (g *Grid) checkMove(p Pos, fluid Fluid, mB int) error {
	if mB < 0 {
		return fmt.Errorf("%w: amount %d mB is negative", ErrInvalid, mB)
	}
	return cmp.Or(g.CheckPos(p), g.CheckFluid(fluid))
}
