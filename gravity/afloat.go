package gravity

import "github.com/sluice/sluice/fluidgrid"

const (
	// driftTicks is how often a floating body looks at the pool, and sets its course by the current and the surface.
	driftTicks = 4
	// bob is the fastest that it then goes up or down.
	bob = LevelHeight / 10
)

// course returns the velocity of a body that is near enough to its waterline to be Afloat.
func (m *Mover) course(b *Body, around bath, wasAfloat bool) (velocity Vec, afloat bool) {
	v, rise := b.Velocity.within(m.rules.TerminalSpeed), around.waterline()-b.Position.Z
	if !around.floats() || !wasAfloat && (v.Z != 0 || !around.covers(b.Position)) || abs(v.Z) > bob || abs(rise) > bob*driftTicks {
		return v, false
	}
	v = around.carried(v, m.immersions[around.fluid][b.Material].driftGrip)
	return Vec{v.X, v.Y, rise / driftTicks}, true
}

func (b *Body) setCourse(velocity Vec, around bath) {
	b.Velocity, b.Mode, b.Range, b.Resting = velocity, Afloat, driftTicks-1, velocity == Vec{}
	if b.Fluid, b.Depth = around.fluid, int32(uint32(around.draft)/unitsPerMB); b.Resting {
		b.Range = 0
	}
}

// pond is 3×3 tiles of one level that had nothing solid, at some revision of the terrain.
type pond struct {
	corner  Vec    // just over the floor
	terrain uint64 // 1 + that; 0 if they had
}

const pondWidth = 3 * TileWidth

func (p *pond) holds(v Vec) bool {
	return max(uint32(v.X-p.corner.X), uint32(v.Y-p.corner.Y)) < pondWidth && uint32(v.Z-p.corner.Z) < LevelHeight-1
}

// ride is Move for a point that is Afloat, with nothing near its path.
func (m *Mover) ride(b *Body, known *pond) bool {
	_, terrain := m.grid.Revisions()
	inPond := known.terrain == terrain+1 && known.holds(b.Position)
	switch {
	case b.Width|b.Height != 0 || b.Held || uint32(b.Velocity.Z+bob) > 2*bob:
		return false
	case b.Range > 0:
		end := b.Position.Add(b.Velocity)
		if (!inPond || !known.holds(end)) && !m.survey(known, b.Position, end) {
			return false
		}
		b.Position, b.Range = end, b.Range-1
		return true
	case inPond && b.Buoyancy != Hull:
		around := m.bathAt(b, b.Position.insideTile())
		velocity, afloat := m.course(b, around, true)
		end := b.Position.Add(velocity)
		if !afloat || !known.holds(end) && !m.survey(known, b.Position, end) {
			return false
		}
		b.Position = end
		b.setCourse(velocity, around)
		return true
	default:
		return false
	}
}

// survey reports whether a short path is clear, and remembers the pond around its end.
func (m *Mover) survey(known *pond, start, end Vec) bool {
	from, to, gone := start.insideTile(), end.insideTile(), end.Sub(start)
	if start.X|start.Y|start.Z|end.X|end.Y|end.Z < 0 || uint32(end.Z)%LevelHeight == 0 || gone.within(pondWidth) != gone {
		return false
	}
	// Beside a bank it would fail again, so it is tried only once in each tile.
	_, terrain := m.grid.Revisions()
	corner := Vec{int32(to.X-1) * TileWidth, int32(to.Y-1) * TileWidth, int32(to.Z)*LevelHeight + 1}
	if corner != known.corner || known.terrain != 0 {
		if *known = (pond{corner: corner}); m.grid.Passable(to.Add(fluidgrid.Pos{X: -1, Y: -1}), to.Add(fluidgrid.Pos{X: 1, Y: 1})) {
			known.terrain = terrain + 1
		}
	}
	return known.terrain != 0 && known.holds(start) || m.grid.Passable(from, to)
}
