package summary

import (
	"fmt"
	"strings"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// The most characters that a drawing takes. A larger world is sampled.
const (
	widest  = 100
	tallest = 32
)

// Draw returns a side view of a world one tile thick, and a top view of any other.
func Draw(w *ecs.World) string {
	size := w.Grid.Size()
	if size.Y == 1 {
		marks := entityMarks(w)
		return sample("side view", size.X, size.Z, 1, func(x, row int) rune {
			p := fluidgrid.Pos{X: x, Z: size.Z - 1 - row}
			if mark, ok := marks[p]; ok {
				return mark
			}
			return sideGlyph(w.Grid, p)
		})
	}
	const characterAspect = 2
	return sample("top view", size.X, size.Y, characterAspect, func(x, y int) rune { return topGlyph(w.Grid, x, y) })
}

// sample draws width × height places, skipping evenly if there are too many.
func sample(title string, width, height, aspect int, glyph func(x, y int) rune) string {
	across, down := (width+widest-1)/widest, (height+tallest-1)/tallest
	if aspect > 1 && across*down > 1 {
		across = max(across, (down+aspect-1)/aspect)
		down = across * aspect
	}
	var text strings.Builder
	for y := 0; y < height; y += down {
		for x := 0; x < width; x += across {
			text.WriteRune(glyph(x, y))
		}
		text.WriteByte('\n')
	}
	if across*down > 1 {
		title += fmt.Sprintf(", %d×%d tiles a character", across, down)
	}
	return text.String() + "(" + title + "; ~ water, & magma, 1-6 sevenths full)"
}

func entityMarks(w *ecs.World) map[fluidgrid.Pos]rune {
	marks := map[fluidgrid.Pos]rune{}
	for body := range w.Bodies() {
		marks[body.Position.Tile()] = 'o'
		if w.Entities.Entry(body.Entity).HasComponent(components.Creature) {
			marks[body.Position.Tile()] = '@'
		}
	}
	for entry := range ecs.NewQuery(w, components.Machine).All() {
		marks[components.Machine.Get(entry).Tile] = '%'
	}
	return marks
}

func sideGlyph(grid *fluidgrid.Grid, p fluidgrid.Pos) rune {
	if fluid, mB := grid.Contents(p); mB > 0 {
		return fluidGlyph(fluid, mB)
	}
	return map[fluidgrid.Shape]rune{
		fluidgrid.Open: '.', fluidgrid.Floor: '_', fluidgrid.Wall: '#', fluidgrid.Ramp: '^',
		fluidgrid.UpStair: '<', fluidgrid.DownStair: '>', fluidgrid.UpDownStair: 'X',
		fluidgrid.Fortification: '+', fluidgrid.FloorGrate: '=', fluidgrid.WallGrate: '+',
	}[grid.Tile(p).Shape]
}

// topGlyph shades dry ground by its height.
func topGlyph(grid *fluidgrid.Grid, x, y int) rune {
	const shades = " .:-=+*#"
	p := fluidgrid.Pos{X: x, Y: y, Z: grid.Size().Z - 1}
	if pool, ok := grid.Pool(p); ok {
		return fluidGlyph(pool.Fluid, pool.Depth())
	}
	return rune(shades[(grid.Ground(p).Z+1)*(len(shades)-1)/grid.Size().Z])
}

func fluidGlyph(fluid fluidgrid.Fluid, mB int) rune {
	switch {
	case fluid == fluidgrid.Magma:
		return '&'
	case mB >= fluidgrid.Full:
		return '~'
	default:
		return '0' + rune(fluidgrid.Sevenths(mB))
	}
}
