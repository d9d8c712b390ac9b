package picture

import (
	"image"
	"image/color"
	"iter"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/demo/internal/symbol"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

func statusColour(status components.Status) color.RGBA {
	switch {
	case status.Fault():
		return rgb(0xf0686c)
	case status == components.Idle || status == components.Closed:
		return rgb(0xc9ced6)
	default:
		return rgb(0x46d67a)
	}
}

// drawMachine draws a machine in both views: its symbol, in the colour of its status, with its shafts or its hose.
func (p *Painter) drawMachine(entry *donburi.Entry) {
	m := components.Machine.Get(entry)
	colour := statusColour(m.Status)
	if entry.HasComponent(components.Siphon) {
		siphon := components.Siphon.Get(entry)
		p.drawRoute(machine.Route(m.Tile, siphon.End, siphon.Crest), m.Tile, colour)
	}
	if entry.HasComponent(components.ScrewPump) {
		p.drawRod(m.Tile, m.Tile.Toward(components.ScrewPump.Get(entry).Facing), 1, colour)
	} else if entry.HasComponent(components.Drive) {
		for i, side := range components.Sides() {
			if components.Drive.Get(entry).Ports&(1<<i) != 0 {
				p.drawRod(m.Tile, m.Tile.Add(side), 2, colour)
			}
		}
	}
	if entry.HasComponent(components.Axle) {
		return
	}
	const leastForALetter = 7
	mark, _ := symbol.Of(entry)
	radius := p.markRadius()
	p.inViews(m.Tile, func(centre func(fluidgrid.Pos) image.Point) {
		at := centre(m.Tile)
		if drawShape(p.frame, at, radius, colour, false); radius >= leastForALetter {
			width, _ := p.face.GlyphAdvance(mark)
			p.write(string(mark), at.X-width.Round()/2, at.Y+5, background)
		}
	})
}

func (p *Painter) markRadius() int { return min(max(p.side.tileWidth()*3/10, 4), 12) }

func (p *Painter) drawRoute(tiles iter.Seq[fluidgrid.Pos], last fluidgrid.Pos, colour color.RGBA) {
	for tile := range tiles {
		p.drawRod(last, tile, 1, colour)
		last = tile
	}
}

// drawRod draws from the middle of a tile towards that of the next: all the way, or a part of it.
func (p *Painter) drawRod(from, to fluidgrid.Pos, parts int, colour color.RGBA) {
	p.inViews(from, func(centre func(fluidgrid.Pos) image.Point) {
		start := centre(from)
		end := start.Add(centre(to).Sub(start).Div(parts))
		fill(p.frame, image.Rectangle{Min: start, Max: end}.Canon().Inset(-max(p.side.tileWidth()/20, 1)), colour)
	})
}

// inViews calls draw for each view that shows a tile, with where the middles of tiles are in it.
func (p *Painter) inViews(tile fluidgrid.Pos, draw func(centre func(fluidgrid.Pos) image.Point)) {
	if p.top != nil && tile.Z <= p.top.level {
		draw(func(at fluidgrid.Pos) image.Point { return p.top.pixel(float64(at.X)+0.5, float64(at.Y)+0.5) })
	}
	if p.inSection(tile) {
		draw(func(at fluidgrid.Pos) image.Point {
			return p.side.pixel(float64(at.X)+0.5, float64(p.side.rows-at.Z)-0.5)
		})
	}
}

func (p *Painter) inSection(tile fluidgrid.Pos) bool {
	return max(tile.Y-p.side.y, p.side.y-tile.Y) <= sectionReach && tile.Z < p.side.rows
}
