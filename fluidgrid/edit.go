package fluidgrid

import (
	"cmp"
	"fmt"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// BuildMode is what an edit does about fluid that no longer fits.
type BuildMode uint8

// The build modes. Fluid that the last two lose is booked as Crushed.
const (
	// Displace pushes it aside, and up to its surface if need be. Where there
	// is no room, the edit is refused with ErrNoRoom.
	Displace = BuildMode(solver.Displace)
	// Force displaces what it can and loses the rest.
	Force = BuildMode(solver.Force)
	// Overwrite loses all of it, as a map editor would.
	Overwrite = BuildMode(solver.Overwrite)
)

// Tile returns the terrain at p. Outside the grid, that is open sky above it and wall elsewhere.
func (g *Grid) Tile(p Pos) Tile {
	switch {
	case g.bounds.Contains(p):
		g.solver.See(p)
		return g.solver.Tile(p)
	case p.Z > 0 && g.bounds.Contains(Pos{X: p.X, Y: p.Y}):
		return Tile{}
	default:
		return Tile{Shape: Wall}
	}
}

// Ground returns the first tile at or below p that is not Open. Over the bare
// bottom of the world, that is the wall at z = -1.
func (g *Grid) Ground(p Pos) Pos {
	if p.Z >= 0 && g.bounds.Contains(Pos{X: p.X, Y: p.Y}) {
		g.solver.See(p)
		p.Z = g.solver.Ground(p)
	}
	return p
}

// SetTile digs or builds one tile, displacing any fluid in the way.
func (g *Grid) SetTile(p Pos, tile Tile) error { return g.SetBox(p.Box(), tile) }

// SetBox digs or builds a box of tiles, displacing any fluid in the way.
func (g *Grid) SetBox(box Box, tile Tile) error {
	_, err := g.Build(box, tile, Displace)
	return err
}

// Build is SetBox with a choice of mode. It returns the mB lost.
func (g *Grid) Build(box Box, tile Tile, mode BuildMode) (lost int64, err error) {
	err = cmp.Or(
		g.CheckBox(box),
		g.config.checkTile(tile),
		checkRange("build mode", int(mode), 0, int(Overwrite)),
	)
	if err != nil {
		return 0, err
	}
	g.solver.SeeBox(box)
	left, ok := g.solver.Build(box, tile, solver.Mode(mode))
	if !ok {
		return 0, fmt.Errorf("%v at %v: %w; drain it, or force the edit", tile.Shape, box, ErrNoRoom)
	}
	return g.bookRemoved(left[:], Crushed), nil
}
