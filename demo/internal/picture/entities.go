package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/demo/internal/symbol"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// sectionReach is how many rows either side of the section have their entities drawn in it.
const sectionReach = 4

func (p *Painter) drawEntities() {
	p.drawPipes()
	for entry := range ecs.NewQuery(p.world, components.WalkTo).All() {
		p.drawWalk(&components.WalkTo.Get(entry).Route)
	}
	for body := range p.world.Bodies() {
		entry, colour := p.world.Entities.Entry(body.Entity), lit(materialColour(body.Material), 0.25)
		if entry.HasComponent(components.Creature) {
			colour = healthColour(components.Creature.Get(entry).Health)
		}
		p.drawBody(body, colour, !entry.HasComponent(components.Machine))
	}
	for entry := range ecs.NewQuery(p.world, components.Machine).All() {
		if symbol.Shown(entry) {
			p.drawMachine(entry)
		}
	}
	p.drawPoints()
}

// drawWalk puts a dot in each tile that a walker has yet to reach.
func (p *Painter) drawWalk(route *components.Route) {
	tile := route.To
	for _, move := range slices.Backward(route.Moves) {
		tile = move.To(tile)
		p.inViews(tile, func(centre func(fluidgrid.Pos) image.Point) {
			drawShape(p.frame, centre(tile), max(p.side.tileWidth()/10, 2), text, true)
		})
	}
}

// drawBody draws a marker in both views, smaller for a small body, and the outline of any box in the section.
func (p *Painter) drawBody(body *ecs.Body, colour color.RGBA, round bool) {
	const small = 20_000 // cm³
	position := body.Position
	radius, tile := max(p.side.tileWidth()*3/8, 4), position.Tile()
	if body.Size < small {
		radius = max(radius*3/5, 4)
	}
	x, y, z := float64(position.X)/gravity.TileWidth, float64(position.Y)/gravity.TileWidth, float64(position.Z)/gravity.LevelHeight
	if p.top != nil && tile.Z <= p.top.level {
		drawShape(p.frame, p.top.pixel(x, y), radius, colour, round)
	}
	if !p.inSection(tile) {
		return
	}
	row := float64(p.side.rows) - z
	if body.Shape != (gravity.Shape{}) {
		half, height := float64(body.Width)/gravity.TileWidth/2, float64(body.Height)/gravity.LevelHeight
		outline(p.frame, image.Rectangle{Min: p.side.pixel(x-half, row-height), Max: p.side.pixel(x+half, row)}, colour)
	}
	drawShape(p.frame, p.side.pixel(x, row).Sub(image.Pt(0, radius)), radius, colour, round)
}

func outline(frame *image.RGBA, box image.Rectangle, colour color.RGBA) {
	for _, corner := range [...]image.Point{box.Min, box.Max} {
		fill(frame, image.Rect(box.Min.X, corner.Y-1, box.Max.X, corner.Y+1), colour)
		fill(frame, image.Rect(corner.X-1, box.Min.Y, corner.X+1, box.Max.Y), colour)
	}
}

// drawShape draws an outlined disc or square.
func drawShape(frame *image.RGBA, centre image.Point, radius int, colour color.RGBA, round bool) {
	inside := func(dx, dy, radius int) bool {
		if round {
			return dx*dx+dy*dy <= radius*(radius+1)
		}
		return max(dx, -dx, dy, -dy) <= radius
	}
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if inside(dx, dy, radius-1) {
				frame.SetRGBA(centre.X+dx, centre.Y+dy, colour)
			} else if inside(dx, dy, radius) {
				frame.SetRGBA(centre.X+dx, centre.Y+dy, background)
			}
		}
	}
}
