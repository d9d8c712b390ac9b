package scene

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"math"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
)

// headroom is the levels of sky over white, when the scene gives no size.
const headroom = 8

type heightmapKeys struct {
	File      string
	Generate  bool
	Levels    int
	Ramps     bool
	Rivers    bool
	Catchment int
	Reserve   int  `toml:"reserve_ticks"`
	FillSea   bool `toml:"fill_sea"`
}

type heightmap struct {
	heightmapKeys
	*landscape.Heightmap
	reaches []landscape.Reach
}

func readHeightmap(f *file, readFile func(string) ([]byte, error)) (_ *heightmap, err error) {
	h := &heightmap{heightmapKeys: *f.Heightmap}
	switch {
	case h.Generate == (h.File != ""):
		return nil, errors.New("it needs a file, or else generate = true")
	case h.Levels < 1 || h.Levels > fluidgrid.MaxLevels:
		return nil, fmt.Errorf("levels is %d, and must be from 1 to %d", h.Levels, fluidgrid.MaxLevels)
	case h.Catchment|h.Reserve != 0 && !h.Rivers:
		return nil, errors.New("catchment or reserve_ticks needs rivers = true")
	case h.FillSea && f.Edges.SeaLevel == nil:
		return nil, errors.New(`fill_sea needs an edge that is "sea", and edges.sea_level`)
	case !h.Generate:
		h.Heightmap, err = decodeHeightmap(h.heightmapKeys, readFile)
	default:
		size, sizeErr := parsePos("to generate it, size", f.Size)
		size.Z = h.Levels
		h.Heightmap, err = landscape.Generate(size, uint64(f.Seed))
		err = cmp.Or(sizeErr, err)
	}
	return h, err
}

func decodeHeightmap(keys heightmapKeys, readFile func(string) ([]byte, error)) (*landscape.Heightmap, error) {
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

	h := &landscape.Heightmap{X: header.Width, Y: header.Height, Heights: make([]int32, 0, header.Width*header.Height)}
	for y := range h.Y {
		for x := range h.X {
			grey, _, _, _ := color.Gray16Model.Convert(picture.At(x, y)).RGBA()
			h.Heights = append(h.Heights, int32(int64(grey)*int64(keys.Levels)*fluidgrid.Full/math.MaxUint16))
		}
	}
	return h, nil
}

func (h *heightmap) worldSize() fluidgrid.Pos {
	return fluidgrid.Pos{X: h.X, Y: h.Y, Z: h.Levels + headroom}
}

func (h *heightmap) paint(grid *fluidgrid.Grid) (err error) {
	if size := grid.Size(); size.X != h.X || size.Y != h.Y || size.Z < h.Levels {
		return fmt.Errorf("%s is %d×%d with %d levels, which does not match the size %v", cmp.Or(h.File, "it"), h.X, h.Y, h.Levels, size)
	}
	if h.Rivers {
		if h.reaches, err = h.CarveRivers(grid.Edges(), h.Catchment); err != nil {
			return err
		}
	}
	if err := h.Paint(grid, h.Ramps); err != nil || !h.FillSea {
		return err
	}
	return landscape.FillSea(grid)
}
