package gravity

import (
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
)

// Mover moves the bodies of one grid.
type Mover struct {
	// Wind drives the swell and the sea's drift. The caller may write it at any time.
	Wind sea.Wind

	hasSea     bool
	rules      Rules
	grid       *fluidgrid.Grid
	world      Vec
	immersions [][256]immersion // by fluid and then by material
}

// NewMover returns a mover, or the error from Rules.Check.
func NewMover(grid *fluidgrid.Grid, rules Rules) (*Mover, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	return &Mover{hasSea: grid.Edges().Are(fluidgrid.SeaEdge, grid.Size()) != [4]bool{}, rules: rules, grid: grid, world: sizeOf(grid), immersions: rules.immersions(grid)}, nil
}

// Move advances a body by one tick: it gains speed, then travels. In air it
// stops at the first thing in its way, and in fluid it slides along that. Nothing bounces:
// a hit takes away the speed into the surface, and friction takes the rest.
//
// A body outside the world or inside the terrain is first moved to a free place.
// Memory may be nil.
func (m *Mover) Move(b *Body, memory *Memory) (hit Hit, struck bool) {
	if memory == nil {
		memory = new(Memory)
	}
	if m.Coast(b, memory) {
		return Hit{}, false
	}
	before, e := b.Position, extent{}
	if b.Mode != Steered && b.Shape != (Shape{}) {
		e = b.extent(m.world)
	}
	b.Position = e.free(m.grid, m.world, before)
	around := m.bathAt(b, b.Position.insideTile())

	switch b.Mode {
	case Steered:
		b.Mode, b.Resting = WasSteered, b.Resting && b.Position == before
		around.wet(b)
		return Hit{}, false
	case Flat, Dropping:
		hit, struck = m.shoot(b, &e)
	default:
		hit, struck = m.fall(b, &e, around)
	}
	b.Resting = b.Position == before && b.Velocity == Vec{} && !struck && !m.heaves(b)
	m.remember(b, &e, memory)
	return hit, struck
}

func (m *Mover) fall(b *Body, e *extent, around bath) (hit Hit, struck bool) {
	wasAfloat := b.Mode == Afloat
	if b.Mode, b.Range = Free, 0; b.Held && b.Velocity == (Vec{}) {
		around.wet(b)
		return Hit{}, false
	}
	b.Velocity = b.Velocity.within(m.rules.TerminalSpeed)
	start, grounded := b.Position, b.Velocity.Z <= 0 && e.grounded(m.grid, b.Position)
	travel := m.accelerate(b, around, grounded, wasAfloat)
	afloat := b.Mode == Afloat
	if travel == (Vec{}) {
		if !afloat {
			around.wet(b)
		}
		return Hit{}, false
	}

	var normals fluidgrid.Pos
	switch {
	case e.clear(m.grid, start, start.Add(travel)):
		b.Position = start.Add(travel)
	case around.covers(start):
		b.Position, hit, normals = e.slide(m.grid, start, travel)
	default:
		b.Position, hit, _ = e.sweep(m.grid, start, travel)
		normals = hit.Normal
	}
	if !afloat || normals.Z != 0 {
		m.plunge(b, start)
	}
	if normals == (fluidgrid.Pos{}) {
		return Hit{}, false
	}

	// A current that holds a body against something, or a wave that lets it down on the bed, is no impact.
	along := axisOf(hit.Normal)
	b.Range, struck = 0, (along != alongZ || !afloat) && (!around.covers(start) || start.along(along) != b.Position.along(along))
	hit.Velocity, hit.Speed = b.Velocity, b.Velocity.Length()
	keep := func(speed int32, normal int) int32 { return speed * int32(1-normal*normal) }
	if b.Velocity = (Vec{keep(b.Velocity.X, normals.X), keep(b.Velocity.Y, normals.Y), keep(b.Velocity.Z, normals.Z)}); !struck {
		hit = Hit{}
	}
	return hit, struck
}

// accelerate returns how far a body goes in this tick. That is its velocity, but for one that comes up to the surface.
func (m *Mover) accelerate(b *Body, around bath, grounded, wasAfloat bool) (travel Vec) {
	v, rise := &b.Velocity, around.waterline()-b.Position.Z
	if course, afloat := m.course(b, around, wasAfloat); afloat && (rise >= 0 || !grounded) {
		b.setCourse(course, around)
		return course
	}
	switch around.wade(b); {
	case around.floats() && rise > 0:
		if v.Z = min(v.Z+m.rules.Gravity, m.rules.TerminalSpeed); rise <= v.Z && v.Z <= 2*bob {
			b.setCourse(Vec{X: v.X, Y: v.Y}, around)
			return Vec{v.X, v.Y, rise}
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
	return *v
}

// fall returns the next upward velocity of a free body.
func (r *Rules) fall(velocity int32) int32 { return max(velocity-r.Gravity, -r.TerminalSpeed) }
