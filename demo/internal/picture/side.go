package picture

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// sideView is a section along one row, seen from the south.
type sideView struct {
	panel
	grid         *fluidgrid.Grid
	y            int
	densestFirst []fluidgrid.Fluid
}

func (v sideView) draw(frame *image.RGBA) {
	fill(frame, v.area, sky)
	// Where there are more tiles than pixels, only one of each few is drawn.
	across, up := max(v.columns/v.area.Dx(), 1), max(v.rows/v.area.Dy(), 1)
	for x := 0; x < v.columns; x += across {
		for z := 0; z < v.rows; z += up {
			area := image.Rectangle{Min: v.pixel(float64(x), float64(v.rows-z-up)), Max: v.pixel(float64(x+across), float64(v.rows-z))}
			t := tilePainter{frame, area.Intersect(v.area), v.grid, fluidgrid.Pos{X: x, Y: v.y, Z: z}}
			t.drawFluid(v.densestFirst)
			t.drawTerrain()
		}
	}
	row := fluidgrid.Box{Min: fluidgrid.Pos{Y: v.y}, Max: fluidgrid.Pos{X: v.columns, Y: v.y, Z: v.rows}}
	for puff := range v.grid.Puffs(row) {
		tint(frame, v.tileArea(puff.Tile.X, v.rows-1-puff.Tile.Z), puff)
	}
}

// tint draws gas over a tile.
func tint(frame *image.RGBA, area image.Rectangle, puff fluidgrid.Puff) {
	thickness := color.Alpha{A: uint8(20 + 200*int64(puff.MB)/int64(puff.MB+400))}
	draw.DrawMask(frame, area, image.NewUniform(gasColour(puff.Gas)), image.Point{}, image.NewUniform(thickness), image.Point{}, draw.Over)
}

func densestFirst(grid *fluidgrid.Grid) (fluids []fluidgrid.Fluid) {
	for fluid := range grid.Fluids() {
		fluids = append(fluids, fluidgrid.Fluid(fluid))
	}
	slices.SortStableFunc(fluids, func(a, b fluidgrid.Fluid) int { return grid.Fluid(b).Density - grid.Fluid(a).Density })
	return fluids
}

// tilePainter draws one tile of the section.
type tilePainter struct {
	frame *image.RGBA
	area  image.Rectangle
	grid  *fluidgrid.Grid
	at    fluidgrid.Pos
}

// part fills some of the tile, measured in thousandths from its bottom left, and at least a pixel.
func (t tilePainter) part(left, bottom, right, top int, c color.RGBA) {
	x := func(n int) int { return t.area.Min.X + n*t.area.Dx()/1000 }
	y := func(n int) int { return t.area.Max.Y - n*t.area.Dy()/1000 }
	for row := min(y(top), y(bottom)-1); row < y(bottom); row++ {
		for column := x(left); column < max(x(right), x(left)+1); column++ {
			t.frame.SetRGBA(column, row, c)
		}
	}
}

func (t tilePainter) drawFluid(densestFirst []fluidgrid.Fluid) {
	fluid, mB := t.grid.Contents(t.at)
	if mB == 0 {
		return
	}
	bottom := t.at.Z * fluidgrid.Full
	pool, ok := t.grid.Pool(t.at)
	if !ok || pool.Surface <= bottom { // a falling stream is as wide as it is full
		width := 150 + mB*850/1000
		t.part((1000-width)/2, 0, (1000+width)/2, 1000, lit(fluidColour(fluid, 0), 0.35))
		return
	}
	if t.grid.Tile(t.at).Shape.IsRamp() { // the wedge is drawn sloping, so the fluid on it is too
		t.wedge(2*mB, fluidColour(fluid, pool.Surface-bottom))
		return
	}
	height := 0
	for _, layer := range densestFirst {
		if amount := t.grid.Amount(t.at, layer); amount > 0 {
			t.part(0, height, 1000, height+amount, fluidColour(layer, pool.Surface-bottom))
			height += amount
		}
	}
}

// wedge draws a slope up to the wall beside the tile, raised by some thousandths.
func (t tilePainter) wedge(raised int, c color.RGBA) {
	towardsWest := t.grid.Tile(t.at.Toward(fluidgrid.West)).Shape.Solid()
	towardsEast := t.grid.Tile(t.at.Toward(fluidgrid.East)).Shape.Solid()
	width := t.area.Dx()
	for i := range width {
		left, right := (1000*i+width-1)/width, (1000*(i+1)+width-1)/width
		height := 500
		if towardsEast && !towardsWest {
			height = right
		} else if towardsWest && !towardsEast {
			height = 1000 - left
		}
		t.part(left, 0, right, min(height+raised, 1000), c)
	}
}

func (t tilePainter) drawTerrain() {
	tile := t.grid.Tile(t.at)
	if tile.Shape == fluidgrid.Open {
		return
	}
	c := lit(materialColour(tile.Material), -0.06*float64(t.at.Z%2))
	switch tile.Shape {
	case fluidgrid.Wall:
		t.part(0, 0, 1000, 1000, c)
	case fluidgrid.Door, fluidgrid.LockedDoor:
		t.part(0, 0, 1000, 1000, lit(c, -0.35))
		t.part(150, 0, 850, 900, c)
	case fluidgrid.Waterlogged:
		for _, edge := range []int{0, 425, 850} {
			t.part(edge, 0, edge+150, 1000, c)
			t.part(0, edge, 1000, edge+150, c)
		}
	case fluidgrid.Ramp, fluidgrid.BuiltRamp:
		t.wedge(0, c)
	case fluidgrid.Floor, fluidgrid.Hatch:
		t.part(0, 0, 1000, 100, c)
	case fluidgrid.FloorGrate:
		for left := 0; left < 1000; left += 250 {
			t.part(left+50, 0, left+200, 100, c)
		}
	case fluidgrid.Fortification, fluidgrid.WallGrate:
		for bottom := 0; bottom < 1000; bottom += 250 {
			t.part(250, bottom+50, 750, bottom+200, c)
		}
	case fluidgrid.UpStair, fluidgrid.DownStair, fluidgrid.UpDownStair:
		for step := 0; step < 1000; step += 250 {
			t.part(step, step, step+250, step+100, c)
		}
	default: // a part-open gate
		t.part(0, tile.Shape.Capacity(), 1000, 1000, lit(c, -0.2))
	}
}
