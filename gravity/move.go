package gravity

import "github.com/sluice/sluice/fluidgrid"

// Mover moves the bodies of one grid.
type Mover struct {
	rules      Rules
	grid       *fluidgrid.Grid
	world      Vec
	immersions [][]immersion // by fluid and then by material
}

// NewMover returns a mover, or the error from Rules.Check.
func NewMover(grid *fluidgrid.Grid, rules Rules) (*Mover, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	return &Mover{rules, grid, sizeOf(grid), rules.immersions(grid)}, nil
}

// Move advances a body by one tick: it gains speed, then travels. In air it
// stops at the first thing in its way, and in fluid it slides along that. Nothing bounces:
// a hit takes away the speed into the surface, and friction takes the rest.
//
// A body outside the world or inside the terrain is first moved to a free place.
// Memory may be nil.
func (m *Mover) Move(b *Body, memory *Memory) (hit Hit, struck bool) {
	if memory != nil && m.Coast(b, memory) {
		return Hit{}, false
	}
	before, e := b.Position, extent{}
	if b.Mode != Steered {
		e = b.extent(m.world)
	}
	b.Position = e.free(m.grid, m.world, before)
	around := m.fluidAround(b)

	switch b.Mode {
	case Steered:
		b.Mode, b.Resting = WasSteered, b.Resting && b.Position == before
		around.wet(b)
		return Hit{}, false
	case Flat, Dropping:
		hit, struck = m.shoot(b, &e)
	default:
		b.Mode = Free
		hit, struck = m.fall(b, &e, &around)
	}
	b.Resting = b.Position == before && b.Velocity == Vec{} && !struck
	if memory != nil {
		m.remember(b, &e, memory)
	}
	return hit, struck
}

func (m *Mover) fall(b *Body, e *extent, around *bath) (hit Hit, struck bool) {
	if b.Held && b.Velocity == (Vec{}) {
		around.wet(b)
		return Hit{}, false
	}
	b.Velocity = b.Velocity.within(m.rules.TerminalSpeed)
	start, grounded := b.Position, b.Velocity.Z <= 0 && e.grounded(m.grid, b.Position)
	travel, afloat := m.accelerate(b, around, grounded)
	if travel == (Vec{}) {
		around.wet(b)
		return Hit{}, false
	}

	var normals fluidgrid.Pos
	if around.covers(start) {
		b.Position, hit, normals = e.slide(m.grid, start, travel)
	} else {
		b.Position, hit, _ = e.sweep(m.grid, start, travel)
		normals = hit.Normal
	}
	if afloat && normals.Z == 0 {
		b.Fluid, b.Depth = around.fluid, around.draft/unitsPerMB
	} else {
		m.plunge(b, start)
	}
	if normals == (fluidgrid.Pos{}) {
		return Hit{}, false
	}

	// A current that holds a body against something, or a wave that lets it down on the bed, is no impact.
	along := axisOf(hit.Normal)
	struck = *b.Velocity.along(along) != 0 && (!around.covers(start) || *start.along(along) != *b.Position.along(along))
	hit.Velocity, hit.Speed = b.Velocity, b.Velocity.Length()
	keep := func(speed int32, normal int) int32 { return speed * int32(1-normal*normal) }
	if b.Velocity = (Vec{keep(b.Velocity.X, normals.X), keep(b.Velocity.Y, normals.Y), keep(b.Velocity.Z, normals.Z)}); !struck {
		hit = Hit{}
	}
	return hit, struck
}

// accelerate returns how far a body goes in this tick. That is its velocity, but for one that rides the surface.
func (m *Mover) accelerate(b *Body, around *bath, grounded bool) (travel Vec, afloat bool) {
	v, rise := &b.Velocity, around.waterline()-b.Position.Z
	buoyed := around.floats() && around.covers(b.Position)
	afloat = buoyed && v.Z == 0 && abs(rise) <= bob && (rise >= 0 || !grounded)
	around.carry(b, afloat)
	switch {
	case afloat:
		return Vec{v.X, v.Y, rise}, true
	case buoyed && rise > 0:
		if v.Z = min(v.Z+m.rules.Gravity, m.rules.TerminalSpeed); rise <= v.Z && v.Z <= bob {
			v.Z = 0
			return Vec{v.X, v.Y, rise}, true
		}
	case !grounded:
		v.Z = m.rules.fall(v.Z)
	case v.X|v.Y != 0:
		speed := int64(Vec{X: v.X, Y: v.Y}.Length())
		left := max(speed-int64(m.rules.Friction), 0)
		*v = Vec{X: scale(v.X, left, speed), Y: scale(v.Y, left, speed)}
	default:
		v.Z = 0
	}
	return *v, false
}

// fall returns the next upward velocity of a free body.
func (r *Rules) fall(velocity int32) int32 { return max(velocity-r.Gravity, -r.TerminalSpeed) }
