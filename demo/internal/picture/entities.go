package picture

import (
	"image"
	"image/color"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// sectionReach is how many rows either side of the section have their entities drawn in it.
const sectionReach = 4

func (p *Painter) drawEntities() {
	p.drawPipes()
	for body := range p.world.Bodies() {
		entry, colour := p.world.Entities.Entry(body.Entity), lit(materialColour(body.Material), 0.25)
		if entry.HasComponent(components.Creature) {
			colour = highlight
		}
		p.drawMarker(body.Position, colour, !entry.HasComponent(components.Machine))
	}
	for entry := range ecs.NewQuery(p.world, components.Machine).All() {
		p.drawMachine(entry)
	}
	p.drawPoints()
}

// drawMarker draws an entity in both views.
func (p *Painter) drawMarker(position gravity.Vec, colour color.RGBA, round bool) {
	radius, tile := max(p.side.tileWidth()*3/8, 4), position.Tile()
	x, y, z := float64(position.X)/gravity.TileWidth, float64(position.Y)/gravity.TileWidth, float64(position.Z)/gravity.LevelHeight
	if p.top != nil && tile.Z <= p.top.level {
		drawShape(p.frame, p.top.pixel(x, y), radius, colour, round)
	}
	if p.inSection(tile) {
		drawShape(p.frame, p.side.pixel(x, float64(p.side.rows)-z).Sub(image.Pt(0, radius)), radius, colour, round)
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
