package picture

import (
	"cmp"
	"image"
	"image/color"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/plumbing"
)

var (
	tierColours  = map[string]color.RGBA{"wood": rgb(0xc08a4e), "copper": rgb(0xe0794a), "iron": rgb(0x8f98a3), "steel": rgb(0xd5e2f0)}
	pointColours = [...]color.RGBA{pipes.Connector: rgb(0x9aa0a8), pipes.Input: rgb(0x2fd35e), pipes.Output: rgb(0xf0423c)}
)

func (p *Painter) drawPipes() {
	for entry := range ecs.NewQuery(p.world, components.Pipe).All() {
		pipe := components.Pipe.Get(entry)
		start, _ := plumbing.Tile(p.world, pipe.From)
		end, _ := plumbing.Tile(p.world, pipe.To)
		p.drawRoute(plumbing.Route(start, end), start, cmp.Or(tierColours[pipe.Tier.Name], highlight))
	}
}

// drawPoints puts an input at the left of its machine, and an output at the right.
func (p *Painter) drawPoints() {
	for entry := range ecs.NewQuery(p.world, components.Point).All() {
		role := min(components.Point.Get(entry).Role, pipes.Output)
		tile, _ := plumbing.Tile(p.world, components.StableID.GetValue(entry))
		aside := [...]int{pipes.Input: -1, pipes.Output: 1}[role] * (p.markRadius() + 2)
		p.inViews(tile, func(centre func(fluidgrid.Pos) image.Point) {
			drawShape(p.frame, centre(tile).Add(image.Pt(aside, 0)), max(p.markRadius()/3, 2), pointColours[role], false)
		})
	}
}
