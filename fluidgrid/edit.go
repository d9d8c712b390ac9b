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

// Footing returns what lies between a tile and the one below, if a body cannot pass there:
// the tile's own floor, ramp, stair or grate, or the top of something solid.
func (g *Grid) Footing(p Pos) (material Material, ok bool) {
	if own := g.Tile(p); own.Shape != Open {
		return own.Material, true
	}
	below := g.Tile(p.Below())
	return below.Material, below.Shape.Solid()
}

// Passable reports whether a body can go by any way from one tile to another: the box that
// they span is in the grid, and has nothing solid, and no floor above its lowest level.
func (g *Grid) Passable(from, to Pos) bool {
	return g.solver.Passable(from, to)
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
	kept := len(g.edits)
	if g.keepsEdits {
		g.edits = g.solver.AppendEdits(g.edits, box, tile.Shape)
	}
	left, ok := g.solver.Build(box, tile, solver.Mode(mode))
	if !ok {
		g.edits = g.edits[:kept]
		return 0, fmt.Errorf("%v at %v: %w; drain it, or force the edit", tile.Shape, box, ErrNoRoom)
	}
	return g.bookRemoved(left[:], Crushed), nil
}

// SetColumn replaces some tiles of a column at once, from one upwards. Fluid that no longer fits moves up or
// down among them, so it is refused with ErrNoRoom only if they cannot hold what they have. It is not among the Edits.
func (g *Grid) SetColumn(bottom Pos, tiles []Tile) error {
	box := Box{Min: bottom, Max: bottom.Add(Pos{Z: len(tiles) - 1})}
	if err := g.CheckBox(box); err != nil {
		return err
	}
	room := 0
	for i, tile := range tiles {
		if err := g.config.checkTile(tile); err != nil {
			return err
		}
		_, mB := g.Contents(bottom.Add(Pos{Z: i}))
		room += tile.Shape.Capacity() - mB
	}
	if room < 0 {
		return fmt.Errorf("the column %v: %w", box, ErrNoRoom)
	}
	left := g.solver.SetColumn(box, tiles)
	g.bookRemoved(left[:], Crushed)
	return nil
}
