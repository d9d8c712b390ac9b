package scene

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"math"

	"github.com/sluice/sluice/fluidgrid"
)

// headroom is the levels of sky over white, when the scene gives no size.
const headroom = 8

type heightmapKeys struct {
	File   string
	Levels int
	Ramps  bool
}

type heightmap struct {
	heightmapKeys
	area    fluidgrid.Box // of z = 0
	heights []int16       // the walls in each column, row by row
}

func readHeightmap(keys heightmapKeys, readFile func(string) ([]byte, error)) (*heightmap, error) {
	if keys.File == "" {
		return nil, errors.New("it needs a file")
	}
	if keys.Levels < 1 || keys.Levels > fluidgrid.MaxLevels {
		return nil, fmt.Errorf("levels is %d, and must be from 1 to %d", keys.Levels, fluidgrid.MaxLevels)
	}
	data, err := readFile(keys.File)
	if err != nil {
		return nil, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable PNG: %w", keys.File, err)
	}
	if max(header.Width, header.Height) > fluidgrid.MaxSide || header.Width*header.Height > fluidgrid.MaxColumns {
		return nil, fmt.Errorf("%s has a size of %d×%d, over the limit of %d a side or %d pixels",
			keys.File, header.Width, header.Height, fluidgrid.MaxSide, fluidgrid.MaxColumns)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable PNG: %w", keys.File, err)
	}

	h := &heightmap{heightmapKeys: keys, heights: make([]int16, 0, header.Width*header.Height)}
	h.area.Max = fluidgrid.Pos{X: header.Width - 1, Y: header.Height - 1}
	for x, y := range h.area.Columns() {
		grey, _, _, _ := color.Gray16Model.Convert(picture.At(x, y)).RGBA()
		h.heights = append(h.heights, int16((int(grey)*keys.Levels+math.MaxUint16/2)/math.MaxUint16))
	}
	return h, nil
}

func (h *heightmap) worldSize() fluidgrid.Pos {
	return h.area.Max.Add(fluidgrid.Pos{X: 1, Y: 1, Z: h.Levels + headroom})
}

func (h *heightmap) at(x, y int) int { return int(h.heights[y*(h.area.Max.X+1)+x]) }

func (h *heightmap) paint(grid *fluidgrid.Grid) error {
	if size, own := grid.Size(), h.worldSize(); size.X != own.X || size.Y != own.Y || size.Z < h.Levels {
		return fmt.Errorf("%s is %d×%d with %d levels, which does not match the size %v", h.File, own.X, own.Y, h.Levels, size)
	}
	const side = fluidgrid.ChunkSide
	for y := 0; y <= h.area.Max.Y; y += side {
		for x := 0; x <= h.area.Max.X; x += side {
			chunk := fluidgrid.Box{Min: fluidgrid.Pos{X: x, Y: y}, Max: fluidgrid.Pos{X: x + side - 1, Y: y + side - 1}}
			if err := h.paintChunk(grid, chunk.Intersect(h.area)); err != nil {
				return err
			}
		}
	}
	return nil
}

// paintChunk lays the levels that are all rock in one go, since the grid stores those for nothing.
func (h *heightmap) paintChunk(grid *fluidgrid.Grid, chunk fluidgrid.Box) (err error) {
	set := func(box fluidgrid.Box, bottom, top int, shape fluidgrid.Shape) {
		if box.Min.Z, box.Max.Z = bottom, top-1; bottom < top && err == nil {
			err = grid.SetBox(box, fluidgrid.Tile{Shape: shape})
		}
	}
	bedrock := h.Levels
	for x, y := range chunk.Columns() {
		bedrock = min(bedrock, h.at(x, y))
	}
	set(chunk, 0, bedrock, fluidgrid.Wall)
	for x, y := range chunk.Columns() {
		column, height := fluidgrid.Pos{X: x, Y: y}, h.at(x, y)
		set(column.Box(), bedrock, height, fluidgrid.Wall)
		if h.Ramps && h.atFootOfStep(column) {
			set(column.Box(), height, height+1, fluidgrid.Ramp)
		}
	}
	return err
}

func (h *heightmap) atFootOfStep(column fluidgrid.Pos) bool {
	for d := range fluidgrid.Direction(4) {
		if next := column.Toward(d); h.area.Contains(next) && h.at(next.X, next.Y) == h.at(column.X, column.Y)+1 {
			return true
		}
	}
	return false
}
