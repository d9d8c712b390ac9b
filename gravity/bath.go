package gravity

import (
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
)

const (
	hullDraft = 150 * unitsPerMB
	// pointHeight is how tall a point is taken to be, for how deep it floats.
	pointHeight = 400 * unitsPerMB

	// Parts are in 65,536ths. They are capped so that nothing hangs in a very dense fluid.
	wholeShift = 16
	whole      = 1 << wholeShift
	mostDrag   = whole * 3 / 4
)

// immersion is how one material fares in one fluid.
type immersion struct {
	drag      int32 // the part of the distance that it goes up or down that comes off its speed
	grip      int32 // the part of its speed through the fluid that it loses in a tick
	driftGrip int32 // and in driftTicks
	sunken    int32 // the part of its height that is under the surface; whole if it sinks
}

func (r Rules) immersions(grid *fluidgrid.Grid) (byFluid [][256]immersion) {
	for _, fluid := range grid.Fluids() {
		var byMaterial [256]immersion
		for material := range byMaterial {
			def, _ := grid.Material(fluidgrid.Material(material))
			drag, density := int64(r.Drag)*int64(fluid.Density)*whole/1000, int64(max(def.Density, 1))
			grip, left := min(drag/density, mostDrag), int64(whole)
			for range driftTicks {
				left = left * (whole - grip) / whole
			}
			byMaterial[material] = immersion{
				int32(min(drag/1000, mostDrag)), int32(grip), int32(whole - left), int32(min(density*whole/int64(fluid.Density), whole)),
			}
		}
		byFluid = append(byFluid, byMaterial)
	}
	return byFluid
}

// bath is the pool that a body is in or over. It has few fields, so that it stays in registers.
type bath struct {
	fluidgrid.Drift       // zero if there is none
	draft           int32 // that the body floats at, in units; more than any depth if it sinks
	grip            int32
	fluid           fluidgrid.Fluid
}

func (m *Mover) bathAt(b *Body, tile fluidgrid.Pos) bath {
	drift, fluid := m.grid.Drift(tile)
	i, draft := &m.immersions[fluid][b.Material], int32(highest)
	switch {
	case b.Buoyancy == Floats:
		draft = fluidgrid.FourSevenths * unitsPerMB
	case b.Buoyancy == Hull:
		draft = hullDraft
	case b.Buoyancy == ByDensity && i.sunken < whole:
		draft = max(int32(uint32(clamp(b.Height, pointHeight, MaxTiles*LevelHeight))/unitsPerMB)*i.sunken>>wholeShift, 1) * unitsPerMB
	}
	if m.hasSea && drift.Surface > 0 {
		east, south := sea.Current(m.grid, tile, m.Wind)
		drift.East, drift.South = drift.East+east, drift.South+south
	}
	if b.Buoyancy == Hull && drift.Surface > 0 { // where the swell will be when it next looks
		drift.Surface += int32(sea.Swell(m.grid, b.Position.X, b.Position.Y, tile.Z, m.grid.Tick()+driftTicks-1, m.Wind))
	}
	return bath{drift, draft, i.grip, fluid}
}

// heaves reports whether a body is on a swell, and so is not at rest even when it is still.
func (m *Mover) heaves(b *Body) bool {
	return b.Buoyancy == Hull && b.Depth > 0 && !b.Held && sea.Amplitude(m.grid, b.Position.insideTile(), m.Wind) > 0
}

func (a bath) floor() int32 { return a.Floor * unitsPerMB }

func (a bath) surface() int32 { return a.Surface * unitsPerMB }

func (a bath) covers(position Vec) bool { return position.Z < a.surface() }

// floats reports whether the body is light enough, and the pool deep enough.
func (a bath) floats() bool { return a.waterline() >= a.floor() }

// waterline returns the height of the body's feet as it floats.
func (a bath) waterline() int32 { return a.surface() - a.draft }

// depthAt returns the mB over a position.
func (a bath) depthAt(position Vec) int32 {
	if !a.covers(position) {
		return 0
	}
	return (a.surface() - max(position.Z, a.floor()) + unitsPerMB - 1) / unitsPerMB
}

// wet tells a body how deep it is.
func (a bath) wet(b *Body) {
	if b.Fluid, b.Depth = a.fluid, a.depthAt(b.Position); b.Depth == 0 {
		b.Fluid = 0
	}
}

// wade draws a body towards the speed of the current, by how much of a tile it is in.
func (a bath) wade(b *Body) {
	if a.covers(b.Position) {
		b.Velocity = a.carried(b.Velocity, a.grip*min(a.depthAt(b.Position), fluidgrid.Full)/fluidgrid.Full)
	}
}

func (a bath) carried(v Vec, grip int32) Vec {
	left := int64(whole - grip)
	return Vec{a.East + scale(v.X-a.East, left, whole), a.South + scale(v.Y-a.South, left, whole), v.Z}
}

// plunge finds how deep a body has ended up, and slows it by how far it went up or down through fluid.
func (m *Mover) plunge(b *Body, start Vec) {
	a := m.bathAt(b, b.Position.insideTile())
	if a.wet(b); b.Depth > 0 && b.Velocity.Z != 0 {
		b.Velocity.Z -= scale(clamp(b.Position.Z, a.floor(), a.surface())-clamp(start.Z, a.floor(), a.surface()), int64(m.immersions[a.fluid][b.Material].drag), whole)
	}
}
