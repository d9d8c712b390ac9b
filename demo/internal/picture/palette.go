package picture

import (
	"image/color"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	background = rgb(0x14171c)
	text       = rgb(0xe8eaed)
	dimText    = rgb(0x98a0ab)
	highlight  = rgb(0xffd166)
	sky        = rgb(0x222b38)
	foam       = rgb(0xe6f6ff)

	// landColours run from the bottom of the world to the top.
	landColours = []color.RGBA{rgb(0xcbbd8c), rgb(0x86ab62), rgb(0x5f9455), rgb(0x7d9258), rgb(0x978a6a), rgb(0xb3aca0), rgb(0xf0f0f0)}

	materialColours = map[fluidgrid.Material]color.RGBA{
		fluidgrid.Soil: rgb(0x7a5b3e), fluidgrid.Obsidian: rgb(0x33283f), fluidgrid.Featherwood: rgb(0xdcc9a0),
		fluidgrid.Gravel: rgb(0x9c9482), fluidgrid.Silt: rgb(0x8fae58),
		fluidgrid.Oak: rgb(0xa8743c), fluidgrid.Iron: rgb(0xaeb8c4), fluidgrid.Platinum: rgb(0xe3e6ea), fluidgrid.Flesh: rgb(0xffd9b0),
	}
)

func materialColour(material fluidgrid.Material) color.RGBA {
	if material == fluidgrid.Granite {
		return rgb(0x7b756d)
	}
	return materialColours[material]
}

// healthColour goes from yellow to red as a creature is hurt, and to purple once it is dead.
func healthColour(health gravity.Health) color.RGBA {
	switch health {
	case gravity.Bruised:
		return rgb(0xff9440)
	case gravity.Injured:
		return rgb(0xf0453e)
	case gravity.Dead:
		return rgb(0xb47ae0)
	case gravity.Burst:
		return rgb(0x74389c)
	default:
		return highlight
	}
}

// fluidColour darkens with the mB below the surface.
func fluidColour(fluid fluidgrid.Fluid, depth int) color.RGBA {
	deep := float64(depth) / float64(depth+3000)
	colours := fluidColours[min(int(fluid), 2+max(int(fluid)-3, 0)%(len(fluidColours)-2))]
	return mix(colours[0], colours[1], deep)
}

// fluidColours is the shallow and the deep of water, of magma, and of a scene's own fluids in turn.
var fluidColours = [][2]color.RGBA{
	{rgb(0x5cc8ee), rgb(0x0a3380)}, {rgb(0xffa51f), rgb(0xb81d0c)},
	{rgb(0xd8c04a), rgb(0x5c4a12)}, {rgb(0x7be07a), rgb(0x14602a)}, {rgb(0xd98be0), rgb(0x5a1a70)},
}

func gasColour(gas fluidgrid.Gas) color.RGBA {
	colours := [...]color.RGBA{fluidgrid.Steam: foam, fluidgrid.Miasma: rgb(0xb06ad0), fluidgrid.Smoke: rgb(0x8a8a8a)}
	return colours[int(gas)%len(colours)]
}

// mix goes from a to b as t goes from 0 to 1.
func mix(a, b color.RGBA, t float64) color.RGBA {
	weight := int(256 * min(max(t, 0), 1))
	channel := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*weight>>8) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}

// gradient goes through some colours as t goes from 0 to 1.
func gradient(colours []color.RGBA, t float64) color.RGBA {
	t *= float64(len(colours) - 1)
	i := min(int(t), len(colours)-2)
	return mix(colours[i], colours[i+1], t-float64(i))
}

// lit lightens a colour, or darkens it if light is negative. Light runs from -1 to 1.
func lit(c color.RGBA, light float64) color.RGBA {
	if light < 0 {
		return mix(c, rgb(0x0b1020), -light)
	}
	return mix(c, foam, light)
}
