package sandbox

import (
	"github.com/sluice/sluice/demo/internal/picture"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

// Tool is what a click does.
type Tool int

// The tools, in the order of their number keys.
const (
	Dig Tool = iota
	Build
	Pour
	PourMagma
	Drop
	ToolCount
)

var toolNames = []string{Dig: "1 dig", Build: "2 build", Pour: "3 pour", PourMagma: "4 magma", Drop: "5 drop"}

// dropHeight is how many levels up a click on the top view pours or drops from.
const dropHeight = 8

// Use applies the tool at the pointer. While the button stays down, it is called again with again set.
func (s *Sandbox) Use(again bool) {
	target, ok := s.painter.Pick(s.pointer)
	if !ok || again && s.Tool == Drop {
		return
	}
	w := s.Scene.World
	var err error
	switch s.Tool {
	case Dig:
		err = w.Grid.SetBox(target.Brush(target.Ground), fluidgrid.Tile{})
	case Build:
		err = w.Grid.SetBox(target.Brush(target.Air), fluidgrid.Tile{Shape: fluidgrid.Wall, Material: fluidgrid.Oak})
	case Pour:
		_, err = w.Grid.Fill(target.Brush(aloft(w.Grid, target)), fluidgrid.Water, fluidgrid.Full)
	case PourMagma:
		_, err = w.Grid.Fill(target.Brush(aloft(w.Grid, target)), fluidgrid.Magma, fluidgrid.Full)
	default:
		_, err = systems.SpawnItem(w, aloft(w.Grid, target), 0, fluidgrid.Iron)
	}
	s.report(err)
}

// aloft returns where to let go of something: where the side view was clicked, or over the top view's surface.
func aloft(grid *fluidgrid.Grid, target picture.Target) fluidgrid.Pos {
	if !target.FromAbove {
		return target.Tile
	}
	tile := target.Air
	for tile.Z < min(target.Tile.Z+dropHeight, grid.Size().Z-1) && grid.Tile(tile.Above()).Shape == fluidgrid.Open {
		tile = tile.Above()
	}
	return tile
}
