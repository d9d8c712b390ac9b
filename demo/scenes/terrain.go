package scenes

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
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

// ease rises smoothly from 0 to 1,000 as n goes from 0 to span.
func ease(n, span int) int {
	t := min(max(1000*n/span, 0), 1000)
	return t * t / 1000 * (3000 - 2*t) / 1000
}

// noise varies smoothly between 0 and 1,000, about once in a period.
func noise(x, y, period int, seed uint32) int {
	corner := func(dx, dy int) int {
		h := (uint32(x/period+dx)*0x9E3779B1 ^ uint32(y/period+dy)*0x85EBCA77 ^ seed*0xC2B2AE3D) * 0x27D4EB2F
		return int((h ^ h>>15) * 0x2C1B3C6D >> 16 % 1001)
	}
	mix := func(a, b, n int) int { return a + (b-a)*ease(n%period, period)/1000 }
	return mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
}
