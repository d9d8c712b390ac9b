package picture

import (
	"image"
	"image/color"

	"github.com/sluice/sluice/fluidgrid"
)

// topView looks straight down from a level, with light from the north-west.
type topView struct {
	panel
	grid    *fluidgrid.Grid
	level   int
	cursor  *fluidgrid.Cursor
	colours *image.RGBA // a pixel for each column; only changed chunks are coloured again
}

func newTopView(grid *fluidgrid.Grid, area image.Rectangle) *topView {
	size := grid.Size()
	return &topView{
		panel: panel{area, size.X, size.Y}, grid: grid, level: size.Z - 1, cursor: grid.NewCursor(),
		colours: image.NewRGBA(image.Rect(0, 0, size.X, size.Y)),
	}
}

func (v *topView) lookFrom(level int) {
	v.cursor.Close()
	v.level, v.cursor = level, v.grid.NewCursor()
}

func (v *topView) draw(frame *image.RGBA) {
	for chunk := range v.cursor.Changed() {
		v.colourChunk(chunk)
	}
	for y := v.area.Min.Y; y < v.area.Max.Y; y++ {
		_, row := v.tile(image.Pt(v.area.Min.X, y))
		from, to := v.colours.Pix[v.colours.PixOffset(0, row):], frame.Pix[frame.PixOffset(v.area.Min.X, y):]
		for x, width := 0, v.area.Dx(); x < width; x++ {
			*(*[4]uint8)(to[4*x:]) = [4]uint8(from[4*(x*v.columns/width):])
		}
	}
	inView := v.grid.Bounds()
	inView.Max.Z = v.level
	for puff := range v.grid.Puffs(inView) {
		if v.ground(puff.Tile.X, puff.Tile.Y).Z <= puff.Tile.Z {
			tint(frame, v.tileArea(puff.Tile.X, puff.Tile.Y), puff)
		}
	}
}

// ground returns the highest tile in view that is not open. It may be under the world.
func (v *topView) ground(x, y int) fluidgrid.Pos {
	return v.grid.Ground(fluidgrid.Pos{X: x, Y: y, Z: v.level})
}

// sighting is what is seen of one column. Heights are in mB.
type sighting struct {
	tile            fluidgrid.Tile
	fluid           fluidgrid.Fluid
	ground, surface int
}

func (v *topView) look(x, y int) sighting {
	p := v.ground(x, y)
	s := sighting{tile: v.grid.Tile(p), ground: (p.Z + 1) * fluidgrid.Full}
	if !s.tile.Shape.Solid() {
		s.ground -= s.tile.Shape.Capacity()
	}
	s.surface = s.ground
	if pool, ok := v.grid.Pool(fluidgrid.Pos{X: x, Y: y, Z: min(s.ground/fluidgrid.Full, v.level)}); ok {
		s.fluid, s.surface = pool.Fluid, max(pool.Surface, s.ground)
	}
	return s
}

// colourChunk shades each column against those to its west and north, so it redoes the next ones over too.
func (v *topView) colourChunk(chunk fluidgrid.Box) {
	chunk.Max = chunk.Max.Add(fluidgrid.Pos{X: 1, Y: 1})
	chunk = chunk.Intersect(v.grid.Bounds())
	var northern [fluidgrid.ChunkSide + 1]sighting
	for x := chunk.Min.X; x <= chunk.Max.X; x++ {
		northern[x-chunk.Min.X] = v.look(x, max(chunk.Min.Y-1, 0))
	}
	for y := chunk.Min.Y; y <= chunk.Max.Y; y++ {
		west := v.look(max(chunk.Min.X-1, 0), y)
		for x := chunk.Min.X; x <= chunk.Max.X; x++ {
			here, north := v.look(x, y), &northern[x-chunk.Min.X]
			v.colours.SetRGBA(x, y, v.colour(here, west, *north))
			west, *north = here, here
		}
	}
}

func (v *topView) colour(here, west, north sighting) color.RGBA {
	land := gradient(landColours, float64(here.ground)/float64(v.grid.Size().Z*fluidgrid.Full))
	switch {
	case here.ground > v.level*fluidgrid.Full && here.tile.Shape.Solid() && v.level < v.grid.Size().Z-1:
		return lit(materialColour(here.tile.Material), -0.55) // the cut
	case here.tile.Material != fluidgrid.Granite:
		land = materialColour(here.tile.Material)
	}
	land = lit(land, min(max(float64(2*here.ground-west.ground-north.ground)/7000, -0.45), 0.25))
	depth := here.surface - here.ground
	if depth == 0 {
		return land
	}

	var slope int
	for _, other := range [...]sighting{west, north} {
		if other.surface > other.ground {
			slope += here.surface - other.surface
		}
	}
	glint := float64(slope) / float64(max(slope, -slope)+250)
	if glint < 0 {
		glint /= 2
	}
	return mix(land, lit(fluidColour(here.fluid, depth), 0.7*glint), 0.15+float64(depth)/250)
}
