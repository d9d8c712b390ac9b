package gravity

import "github.com/sluice/sluice/fluidgrid"

const (
	// bob is how far from its waterline a floating body is put straight back on it.
	bob = LevelHeight / 5
	// pointHeight is how tall a point is taken to be, for how deep it floats.
	pointHeight = 400 * unitsPerMB

	// Parts are in 65,536ths. They are capped so that nothing hangs in a very dense fluid.
	wholeShift = 16
	whole      = 1 << wholeShift
	mostDrag   = whole * 3 / 4
)

// immersion is how one material fares in one fluid.
type immersion struct {
	drag   int32 // the part of the distance that it goes up or down that comes off its speed
	grip   int32 // the part of its speed through the fluid that it loses in a tick
	sunken int32 // the part of its height that is under the surface; whole if it sinks
}

func (r Rules) immersions(grid *fluidgrid.Grid) (byFluid [][]immersion) {
	for _, fluid := range grid.Fluids() {
		var byMaterial []immersion
		for material := range 256 {
			def, _ := grid.Material(fluidgrid.Material(material))
			drag, density := int64(r.Drag)*int64(fluid.Density)*whole/1000, int64(max(def.Density, 1))
			byMaterial = append(byMaterial, immersion{
				int32(min(drag/1000, mostDrag)), int32(min(drag/density, mostDrag)), int32(min(density*whole/int64(fluid.Density), whole)),
			})
		}
		byFluid = append(byFluid, byMaterial)
	}
	return byFluid
}

// bath is the pool that a body is in or over. Its heights are in units, and are 0 if there is none.
type bath struct {
	floor, surface int32
	east, south    int32
	draft          int32 // that the body floats at; more than any depth if it sinks
	drag, grip     int32
	fluid          fluidgrid.Fluid
}

func (m *Mover) fluidAround(b *Body) bath {
	drift, fluid := m.grid.Drift(b.Position.Tile())
	if drift.Surface == 0 {
		return bath{draft: highest}
	}
	return m.bathOf(b, drift, fluid)
}

func (m *Mover) bathOf(b *Body, drift fluidgrid.Drift, fluid fluidgrid.Fluid) bath {
	i, draft := &m.immersions[fluid][b.Material], int32(highest)
	switch {
	case b.Buoyancy == Floats:
		draft = fluidgrid.FourSevenths * unitsPerMB
	case b.Buoyancy == ByDensity && i.sunken < whole:
		draft = max(clamp(b.Height, pointHeight, MaxTiles*LevelHeight)/unitsPerMB*i.sunken>>wholeShift, 1) * unitsPerMB
	}
	return bath{drift.Floor * unitsPerMB, drift.Surface * unitsPerMB, drift.East, drift.South, draft, i.drag, i.grip, fluid}
}

func (a *bath) covers(position Vec) bool { return position.Z < a.surface }

// floats reports whether the body is light enough, and the pool deep enough.
func (a *bath) floats() bool { return a.waterline() >= a.floor }

// waterline returns the height of the body's feet as it floats.
func (a *bath) waterline() int32 { return a.surface - a.draft }

// depthAt returns the mB over a position.
func (a *bath) depthAt(position Vec) int32 {
	if !a.covers(position) {
		return 0
	}
	return (a.surface - max(position.Z, a.floor) + unitsPerMB - 1) / unitsPerMB
}

// wet tells a body how deep it is.
func (a *bath) wet(b *Body) {
	if b.Fluid, b.Depth = a.fluid, a.depthAt(b.Position); b.Depth == 0 {
		b.Fluid = 0
	}
}

// carry draws a body towards the speed of the current: one that wades, by how much of a tile it is in.
func (a *bath) carry(b *Body, afloat bool) {
	if afloat {
		b.Velocity = a.carried(b.Velocity, a.grip)
	} else if a.covers(b.Position) {
		b.Velocity = a.carried(b.Velocity, a.grip*min(a.depthAt(b.Position), fluidgrid.Full)/fluidgrid.Full)
	}
}

func (a *bath) carried(v Vec, grip int32) Vec {
	left := int64(whole - grip)
	return Vec{a.east + scale(v.X-a.east, left, whole), a.south + scale(v.Y-a.south, left, whole), v.Z}
}

// plunge finds how deep a body has ended up, and slows it by how far it went up or down through fluid.
func (m *Mover) plunge(b *Body, start Vec) {
	a := m.fluidAround(b)
	if a.wet(b); b.Depth > 0 && b.Velocity.Z != 0 {
		b.Velocity.Z -= scale(clamp(b.Position.Z, a.floor, a.surface)-clamp(start.Z, a.floor, a.surface), int64(a.drag), whole)
	}
}
