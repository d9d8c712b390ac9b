// Package picture draws a world to an image, in software: a top view, a side
// section under it, and captions.
package picture

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// The size of the picture, in pixels.
const (
	Width  = 1280
	Height = 760
)

const (
	barHeight = 36
	gap       = 8
)

// Painter draws one world.
type Painter struct {
	world *ecs.World
	frame *image.RGBA
	face  font.Face
	top   *topView // nil for a world one tile thick
	side  sideView
}

// NewPainter returns a painter whose section runs through the middle of the world.
func NewPainter(w *ecs.World) *Painter {
	size := w.Grid.Size()
	p := &Painter{world: w, face: newFace(), frame: image.NewRGBA(image.Rect(0, 0, Width, Height))}
	room := image.Rect(0, barHeight, Width, Height-barHeight)
	if size.Y > 1 {
		// The views share the room, but the top view has at least two thirds.
		sideHeight := min(size.Z*Width/size.X, room.Dy()/3)
		above := room
		above.Max.Y -= sideHeight + gap
		p.top = newTopView(w.Grid, fit(above, size.X, size.Y))
		room = image.Rect(p.top.area.Min.X, p.top.area.Max.Y+gap, p.top.area.Max.X, room.Max.Y)
		room.Max.Y = min(room.Max.Y, room.Min.Y+max(2*size.Z*room.Dx()/size.X, 4*gap))
	} else {
		room = fit(room, size.X, max(size.Z, size.X/8))
	}
	p.side = sideView{panel: panel{room, size.X, size.Z}, grid: w.Grid, y: size.Y / 2, densestFirst: densestFirst(w.Grid)}
	return p
}

// panel is a rectangle of the picture that shows some columns and rows of tiles.
type panel struct {
	area          image.Rectangle
	columns, rows int
}

// fit returns the largest rectangle of some proportions in the middle of another.
func fit(room image.Rectangle, width, height int) image.Rectangle {
	size := image.Pt(room.Dx(), max(room.Dx()*height/width, 1))
	if size.Y > room.Dy() {
		size = image.Pt(max(room.Dy()*width/height, 1), room.Dy())
	}
	return image.Rectangle{Max: size}.Add(room.Min).Add(room.Size().Sub(size).Div(2))
}

// pixel returns the pixel at a place in the panel, given in tiles from its top left.
func (p panel) pixel(column, row float64) image.Point {
	return p.area.Min.Add(image.Pt(int(column*float64(p.area.Dx())/float64(p.columns)), int(row*float64(p.area.Dy())/float64(p.rows))))
}

// tileArea returns the pixels of a column and a row.
func (p panel) tileArea(column, row int) image.Rectangle {
	return image.Rectangle{Min: p.pixel(float64(column), float64(row)), Max: p.pixel(float64(column+1), float64(row+1))}
}

// tile returns the column and row at a pixel.
func (p panel) tile(pixel image.Point) (column, row int) {
	pixel = pixel.Sub(p.area.Min)
	return pixel.X * p.columns / p.area.Dx(), pixel.Y * p.rows / p.area.Dy()
}

// tileWidth returns the pixels across one tile, rounded down.
func (p panel) tileWidth() int { return p.area.Dx() / p.columns }

// MoveSection moves the side view some rows south.
func (p *Painter) MoveSection(rows int) {
	p.side.y = min(max(p.side.y+rows, 0), p.world.Grid.Size().Y-1)
}

// MoveLevel raises the level that the top view looks down from.
func (p *Painter) MoveLevel(levels int) {
	if p.top != nil {
		p.top.lookFrom(min(max(p.top.level+levels, 0), p.world.Grid.Size().Z-1))
	}
}

// Draw returns the picture, which is good until the next call.
func (p *Painter) Draw(captions Captions) *image.RGBA {
	fill(p.frame, p.frame.Rect, background)
	if p.top != nil {
		p.top.draw(p.frame)
		p.drawSectionLine()
	}
	p.side.draw(p.frame)
	p.drawEntities()
	p.drawCaptions(captions)
	return p.frame
}

func (p *Painter) drawSectionLine() {
	const dash = 6
	y := p.top.pixel(0, float64(p.side.y)+0.5).Y
	for x := p.top.area.Min.X; x < p.top.area.Max.X; x += 3 * dash {
		fill(p.frame, image.Rect(x, y, x+dash, y+1).Intersect(p.top.area), text)
	}
}

func fill(frame *image.RGBA, area image.Rectangle, c color.RGBA) {
	draw.Draw(frame, area, &image.Uniform{c}, image.Point{}, draw.Src)
}

// Target is what is under a pixel.
type Target struct {
	Tile        fluidgrid.Pos // the one that is seen
	Ground, Air fluidgrid.Pos // the tiles to dig and to build in; in the side view, both are Tile
	FromAbove   bool

	reach  int
	bounds fluidgrid.Box
}

// Pick returns what is under a pixel, if it is in either view.
func (p *Painter) Pick(pixel image.Point) (Target, bool) {
	const brushPixels = 8
	grid := p.world.Grid
	t := Target{bounds: grid.Bounds(), reach: brushPixels / max(p.side.tileWidth(), 1)}
	switch {
	case pixel.In(p.side.area):
		x, row := p.side.tile(pixel)
		t.Tile = fluidgrid.Pos{X: x, Y: p.side.y, Z: grid.Size().Z - 1 - row}
		t.Ground, t.Air = t.Tile, t.Tile
	case p.top != nil && pixel.In(p.top.area):
		x, y := p.top.tile(pixel)
		t.Ground, t.FromAbove = p.top.ground(x, y), true
		t.Air = t.Ground.Above()
		t.Ground.Z, t.Air.Z = max(t.Ground.Z, 0), min(t.Air.Z, t.bounds.Max.Z)
		t.Tile = t.Ground
		if pool, ok := grid.Pool(t.Air); ok {
			t.Tile.Z = min((pool.Surface-1)/fluidgrid.Full, p.top.level)
		}
	default:
		return Target{}, false
	}
	return t, true
}

// Brush returns the tiles around one that a click covers: more where they are drawn small.
func (t Target) Brush(tile fluidgrid.Pos) fluidgrid.Box {
	reach := fluidgrid.Pos{X: t.reach, Y: t.reach}
	if !t.FromAbove {
		reach.Z = t.reach
	}
	low := tile.Add(fluidgrid.Pos{X: -reach.X, Y: -reach.Y, Z: -reach.Z})
	return fluidgrid.Box{Min: low, Max: tile.Add(reach)}.Intersect(t.bounds)
}
