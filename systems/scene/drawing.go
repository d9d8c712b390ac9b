package scene

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/fluidgrid"
)

var glyphs = map[rune]paintKeys{
	'#': {Tile: "wall"},
	'.': {Tile: "open"},
	'_': {Tile: "floor"},
	'^': {Tile: "ramp"},
	'<': {Tile: "up_stair"},
	'>': {Tile: "down_stair"},
	'X': {Tile: "up_down_stair"},
	'x': {Tile: "up_down_stair"},
	'+': {Tile: "fortification"},
	'=': {Tile: "floor_grate"},
	'~': {Tile: "open", Fluid: "water"},
	'&': {Tile: "open", Fluid: "magma"},
}

// legend is the glyphs of one scene.
type legend map[rune]paint

func parseLegend(grid *fluidgrid.Grid, own map[string]paintKeys) (legend, error) {
	all := legend{}
	for glyph, keys := range glyphs {
		if p, err := keys.parse(grid); err == nil { // a game's own table may have no magma
			all[glyph] = p
		}
	}
	for _, key := range slices.Sorted(maps.Keys(own)) {
		glyph := []rune(key)
		if len(glyph) != 1 || unicode.IsSpace(glyph[0]) {
			return nil, fmt.Errorf("legend: %q is not one visible character", key)
		}
		p, err := own[key].parse(grid)
		if err != nil {
			return nil, fmt.Errorf("legend: %q: %w", key, err)
		}
		all[glyph[0]] = p
	}
	return all, nil
}

// drawing is rows of glyphs, all of one length.
type drawing [][]rune

// parseDrawing ignores blank lines, and spaces around each row.
func parseDrawing(text string) (rows drawing, err error) {
	for line := range strings.Lines(text) {
		row := []rune(strings.TrimSpace(line))
		if len(row) == 0 {
			continue
		}
		if len(rows) > 0 && len(row) != len(rows[0]) {
			return nil, fmt.Errorf("row %d has %d glyphs, but row 1 has %d", len(rows)+1, len(row), len(rows[0]))
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// paint draws each row eastwards from where start says.
func (d drawing) paint(grid *fluidgrid.Grid, legend legend, start func(row int) fluidgrid.Pos) error {
	// Terrain is quickest to change while it is dry, so the fluid goes in afterwards.
	for _, withFluid := range []bool{false, true} {
		for i, row := range d {
			if err := paintRow(grid, legend, row, start(i), withFluid); err != nil {
				return fmt.Errorf("row %d: %w", i+1, err)
			}
		}
	}
	return nil
}

func paintRow(grid *fluidgrid.Grid, legend legend, row []rune, start fluidgrid.Pos, withFluid bool) error {
	for first, end := 0, 0; first < len(row); first = end {
		for end < len(row) && row[end] == row[first] {
			end++
		}
		p, ok := legend[row[first]]
		if !ok {
			return fmt.Errorf("unknown glyph %q in column %d: use one of %s", row[first], first+1, string(slices.Sorted(maps.Keys(legend))))
		}
		if withFluid && !p.hasFluid {
			continue
		}
		p.hasFluid = withFluid
		run := fluidgrid.Box{Min: start.Add(fluidgrid.Pos{X: first}), Max: start.Add(fluidgrid.Pos{X: end - 1})}
		if err := grid.CheckBox(run); err != nil {
			return err
		}
		if err := p.overwrite(grid, run); err != nil {
			return err
		}
	}
	return nil
}
