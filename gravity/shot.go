package gravity

import (
	"fmt"
	"math"

	"github.com/sluice/sluice/fluidgrid"
)

// dropSpeed is that of a siege shot that has stopped: a level in 6 ticks.
const dropSpeed = LevelHeight / 6

// Throw returns the velocity that takes a free body from one place to another, in the arc that needs about the least speed.
func (r Rules) Throw(from, to Vec) (Vec, error) {
	way := to.limited().minus(from.limited())
	ticks := max(int64(math.Sqrt(2*way.length()/float64(max(r.Gravity, 1)))), 1)
	velocity := wide{way[0] / ticks, way[1] / ticks, way[2]/ticks + int64(r.Gravity)*(ticks+1)/2}
	if velocity.most() > int64(r.TerminalSpeed) || velocity[2]-int64(r.Gravity)*ticks < -int64(r.TerminalSpeed) {
		return Vec{}, fmt.Errorf("%w: %v is too far from %v to throw at under %d units a tick", fluidgrid.ErrInvalid, to.Tile(), from.Tile(), r.TerminalSpeed)
	}
	return velocity.narrow(), nil
}

// Shoot makes a body a siege shot, which flies flat towards a place at about some
// speed. When it is over that place, or hits something, it stops and drops.
func (r Rules) Shoot(b *Body, to Vec, speed int32) error {
	way := to.limited().minus(b.Position.limited())
	way[2] = 0
	ticks := max(int64(math.Ceil(way.length()/float64(max(speed, 1)))), 1)
	if speed < 1 || speed > r.TerminalSpeed || ticks > math.MaxUint16 {
		return fmt.Errorf("%w: a shot's speed is %d, and must be from 1 to %d, and get it there in %d ticks", fluidgrid.ErrInvalid, speed, r.TerminalSpeed, math.MaxUint16)
	}
	b.Velocity, b.Mode, b.Range = wide{way[0] / ticks, way[1] / ticks}.narrow(), Flat, uint16(ticks)
	return nil
}

// Knock returns the velocity of a body that is knocked away from a place at some speed: half as much of it is upwards.
func Knock(body, from Vec, speed int32) Vec {
	way := body.limited().minus(from.limited())
	way[2] = 0
	length := max(int64(way.length()), 1)
	return wide{way[0] * int64(speed) / length, way[1] * int64(speed) / length, int64(speed / 2)}.narrow()
}

func (m *Mover) shoot(b *Body, e *extent) (hit Hit, struck bool) {
	if b.Mode == Flat && b.Range > 0 && b.Velocity.X|b.Velocity.Y != 0 {
		b.Velocity, b.Range = Vec{X: b.Velocity.X, Y: b.Velocity.Y}.within(m.rules.TerminalSpeed), b.Range-1
	} else if b.Velocity, b.Mode, b.Range = (Vec{Z: -dropSpeed}), Dropping, 0; e.grounded(m.grid, b.Position) {
		b.Velocity, b.Mode = Vec{}, Free
	}
	if b.Position, hit, struck = e.sweep(m.grid, b.Position, b.Velocity); struck {
		hit.Velocity, hit.Speed = b.Velocity, b.Velocity.Length()
		b.Stop(hit.Normal, Vec{})
	}
	around := m.bathAt(b, b.Position.insideTile())
	if around.wet(b); b.Depth > 0 && b.Mode == Dropping {
		b.Mode = Free
	}
	return hit, struck
}

// wide is a Vec with room for the difference of two.
type wide [3]int64

func (v Vec) minus(other Vec) wide {
	return wide{int64(v.X) - int64(other.X), int64(v.Y) - int64(other.Y), int64(v.Z) - int64(other.Z)}
}

func (w wide) length() float64 {
	return math.Sqrt(float64(uint64(w[0]*w[0])/4+uint64(w[1]*w[1])/4+uint64(w[2]*w[2])/4)) * 2
}

func (w wide) most() int64 { return max(w[0], -w[0], w[1], -w[1], w[2], -w[2]) }

func (w wide) narrow() Vec { return Vec{int32(w[0]), int32(w[1]), int32(w[2])} }
