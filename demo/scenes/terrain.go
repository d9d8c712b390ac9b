package scenes

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"

	"github.com/sluice/sluice/fluidgrid/landscape"
)

// Terrain is generated in integers, so that it is the same on every platform.

// terrain is a heightmap as a function. Heights are in thousandths of a level, as its scene reads them.
type terrain struct {
	length, width, white int
	height               func(x, y int) int
}

var terrains = map[string]terrain{
	"valley.png": {256, valleyWidth, 28_000, valleyHeight},
	"hills.png":  {256, 256, 56_000, hillsHeight},
}

// generateHeightmap stands in for the files that built-in scenes name.
func generateHeightmap(name string) ([]byte, error) {
	t, ok := terrains[name]
	if !ok {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	picture := image.NewGray16(image.Rect(0, 0, t.length, t.width))
	for y := range t.width {
		for x := range t.length {
			picture.SetGray16(x, y, color.Gray16{Y: uint16(min(max(t.height(x, y), 0), t.white) * math.MaxUint16 / t.white)})
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, picture)
	return encoded.Bytes(), err
}

func hillsHeight(x, y int) int { return 10_000 + 22*noise(x, y, 40, 5) + 4*noise(x, y, 13, 6) }

const valleyWidth = 96

// valleyHeight is a winding valley that descends eastwards by a cliff to a lake.
func valleyHeight(x, y int) int {
	bed := 12_500 - 14*x - 5000*ease(x-124, 5)/1000 - 3500*ease(x-165, 40)/1000 + 3000*ease(x-232, 20)/1000
	river := valleyWidth/2 + (noise(x, 0, 36, 1)-500)*ease(x-56, 40)/70_000
	halfWidth := 30 + 12*ease(x-150, 50)/1000 + 14*ease(56-x, 30)/1000
	bank := ease(max(y-river, river-y), halfWidth)
	hills := 9*noise(x, y, 22, 2) + 3*noise(x, y, 9, 3)
	return bed + bank*(7000+hills)/1000 + 9000*ease(14-x, 14)/1000 + noise(x, y, 12, 4)
}

var ease, noise = landscape.Ease, landscape.Noise
