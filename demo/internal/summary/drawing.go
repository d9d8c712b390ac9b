package summary

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/demo/internal/symbol"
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
		marks, legend := entityMarks(w)
		return sample("side view", legend, size.X, size.Z, 1, func(x, row int) rune {
			p := fluidgrid.Pos{X: x, Z: size.Z - 1 - row}
			if mark, ok := marks[p]; ok {
				return mark
			}
			return sideGlyph(w.Grid, p)
		})
	}
	const characterAspect = 2
	return sample("top view", "", size.X, size.Y, characterAspect, func(x, y int) rune { return topGlyph(w.Grid, x, y) })
}

// sample draws width × height places, skipping evenly if there are too many.
func sample(title, legend string, width, height, aspect int, glyph func(x, y int) rune) string {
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
	return text.String() + "(" + title + "; ~ water, & magma, $ another fluid, 1-6 sevenths full" + legend + ")"
}

// entityMarks returns the character for each tile with gas or an entity, and what those mean.
func entityMarks(w *ecs.World) (marks map[fluidgrid.Pos]rune, legend string) {
	marks = map[fluidgrid.Pos]rune{}
	explain := func(mark rune, name string) rune {
		if line := fmt.Sprintf(", %c %s", mark, name); !strings.Contains(legend, line) {
			legend += line
		}
		return mark
	}
	for puff := range w.Grid.Puffs(w.Grid.Bounds()) {
		if sideGlyph(w.Grid, puff.Tile) == '.' {
			marks[puff.Tile] = explain('"', "gas")
		}
	}
	for body := range w.Bodies() {
		marks[body.Position.Tile()] = 'o'
		if w.Entities.Entry(body.Entity).HasComponent(components.Creature) {
			marks[body.Position.Tile()] = '@'
		}
	}
	for entry := range ecs.NewQuery(w, components.Machine).All() {
		if symbol.Shown(entry) {
			marks[components.Machine.Get(entry).Tile] = explain(symbol.Of(entry))
		}
	}
	return marks, legend
}

func sideGlyph(grid *fluidgrid.Grid, p fluidgrid.Pos) rune {
	if fluid, mB := grid.Contents(p); mB > 0 {
		return fluidGlyph(fluid, mB)
	}
	return cmp.Or(shapeGlyphs[grid.Tile(p).Shape], '#')
}

// shapeGlyphs leaves out those that are drawn as walls.
var shapeGlyphs = map[fluidgrid.Shape]rune{
	fluidgrid.Open: '.', fluidgrid.Floor: '_', fluidgrid.Hatch: '_', fluidgrid.Ramp: '^', fluidgrid.BuiltRamp: '^',
	fluidgrid.UpStair: '<', fluidgrid.DownStair: '>', fluidgrid.UpDownStair: 'X',
	fluidgrid.Fortification: '+', fluidgrid.FloorGrate: '=', fluidgrid.WallGrate: '+',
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
	case fluid != fluidgrid.Water:
		return '$'
	case mB >= fluidgrid.Full:
		return '~'
	default:
		return '0' + rune(fluidgrid.Sevenths(mB))
	}
}
