package solver

import (
	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// SpeedUnits is the speed of a tile a tick, in a Drift.
const SpeedUnits = 100_000

// Drift is a pool as something in it feels it.
type Drift struct {
	Floor, Surface int32
	East, South    int32
}

// DriftAt returns the pool of a tile's span, and its top fluid. With momentum, its speed is the mean of its faces'.
func (s *Solver) DriftAt(p space.Pos) (Drift, space.Fluid) {
	if !s.holds(p) {
		return Drift{}, 0
	}
	index, at := s.chunkAt(p.X, p.Y), indexInChunk(p.X, p.Y)
	s.see(index)
	for n, sh := range s.chunks[index].sheets {
		here := &sh.spans[at]
		if here.floor >= int32(p.Z+1)*full {
			continue
		}
		if here.ceiling <= int32(p.Z)*full || sh.rows == nil {
			break
		}
		y, lane := uint(at)/ChunkSide+1, uint(at)%ChunkSide+1
		row := &sh.rows[y]
		d := Drift{Floor: here.floor, Surface: row.Level[lane]}
		if d.Surface == d.Floor {
			break
		}
		if here.extraSlot != 0 || lane == 1 || y == 1 || s.viscous>>sh.fluid&1 != 0 {
			return s.irregularDrift(d, newRef(p.X, p.Y, n), p)
		}
		d.East = meanSpeed(row.VelocityEast[lane-1], row.VelocityEast[lane])
		d.South = meanSpeed(sh.rows[y-1].VelocitySouth[lane], row.VelocitySouth[lane])
		return d, sh.fluid
	}
	return Drift{}, 0
}

// meanSpeed is short by 1 part in 3,000, so as to stay within an int32.
func meanSpeed(a, b int32) int32 {
	const shift = 15
	return (a + b) * (SpeedUnits * kernel.SubSteps / 2 << shift / kernel.TileASubStep) >> shift
}

// irregularDrift goes to the next chunk for a face that it owns, since the halo may be out of date.
func (s *Solver) irregularDrift(d Drift, r ref, p space.Pos) (Drift, space.Fluid) {
	c := s.at(r)
	fluid := c.topFluid()
	if s.viscous>>fluid&1 != 0 {
		east, south := s.Current(p)
		speed := func(mB int) int32 {
			return int32(min(max(int64(mB)*SpeedUnits/int64(d.Surface-d.Floor), -SpeedUnits/2), SpeedUnits/2))
		}
		d.East, d.South = speed(east), speed(south)
		return d, fluid
	}
	speed := func(toward space.Direction) int32 {
		var behind int32
		if back := r.toward(toward.Opposite()); s.column(int(back.x), int(back.y)).has(int(r.sheet)) {
			if s.See(back.tileAt(0)); s.at(back).row != nil {
				behind = velocities(s.at(back).row, toward)[s.at(back).lane()]
			}
		}
		return meanSpeed(behind, velocities(c.row, toward)[c.lane()])
	}
	d.East, d.South = speed(space.East), speed(space.South)
	return d, fluid
}

// Pools yields the lowest tile of each pool that reaches into a box, column by column and from the top down.
func (s *Solver) Pools(box space.Box, yield func(space.Pos) bool) {
	for r := range s.wetSpansIn(box) {
		if c := s.at(r); c.level() > max(c.floor, int32(box.Min.Z)*full) && !yield(r.tileAt(c.floor)) {
			return
		}
	}
}
