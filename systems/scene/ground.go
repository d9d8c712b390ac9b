package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

// ground is the parts of a scene that can give it its size.
type ground struct {
	size      fluidgrid.Pos
	heightmap *heightmap
	side      drawing
}

func readGround(f *file, readFile func(string) ([]byte, error)) (g ground, err error) {
	if g.side, err = parseDrawing(f.Side); err != nil {
		return g, inKey("side", err)
	}
	if f.Heightmap != nil {
		if g.heightmap, err = readHeightmap(f, readFile); err != nil {
			return g, inKey("heightmap", err)
		}
	}
	switch {
	case f.Size != nil:
		g.size, err = parsePos("size", f.Size)
	case g.heightmap != nil:
		g.size = g.heightmap.worldSize()
	case len(g.side) > 0:
		g.size = fluidgrid.Pos{X: len(g.side[0]), Y: 1, Z: len(g.side)}
	default:
		err = errors.New("the scene has no size: give size, side or [heightmap]")
	}
	return g, err
}

// paint applies the heightmap, the side view, the layers and the fills, each over the last.
func (g ground) paint(grid *fluidgrid.Grid, f *file) error {
	legend, err := parseLegend(grid, f.Legend)
	if err != nil {
		return err
	}
	if g.heightmap != nil {
		if err := g.heightmap.paint(grid); err != nil {
			return inKey("heightmap", err)
		}
	}
	if err := g.paintSide(grid, legend); err != nil {
		return inKey("side", err)
	}
	if err := each("layer", f.Layer, func(layer layerKeys) error { return paintLayer(grid, legend, layer) }); err != nil {
		return err
	}
	return each("fill", f.Fill, func(keys fillKeys) error {
		box, p, err := keys.parse(grid)
		if err != nil {
			return err
		}
		return p.overwrite(grid, box)
	})
}

func (g ground) feedRivers(w *ecs.World) error {
	if g.heightmap == nil {
		return nil
	}
	return inKey("heightmap: rivers", systems.SpawnRivers(w, g.heightmap.reaches, cmp.Or(g.heightmap.Reserve, systems.ReserveTicks)))
}

func (g ground) paintSide(grid *fluidgrid.Grid, legend legend) error {
	if len(g.side) > 0 && g.size.Y != 1 {
		return fmt.Errorf("it draws a world one tile thick, but the size is %v: use [[layer]]", g.size)
	}
	return g.side.paint(grid, legend, func(row int) fluidgrid.Pos { return fluidgrid.Pos{Z: len(g.side) - 1 - row} })
}

func paintLayer(grid *fluidgrid.Grid, legend legend, layer layerKeys) error {
	rows, err := parseDrawing(layer.Map)
	if err != nil {
		return inKey("map", err)
	}
	if layer.Z == nil || len(rows) == 0 {
		return errors.New("it needs z and map")
	}
	return inKey("map", rows.paint(grid, legend, func(row int) fluidgrid.Pos { return fluidgrid.Pos{Y: row, Z: *layer.Z} }))
}
