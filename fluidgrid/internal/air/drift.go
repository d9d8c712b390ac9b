package air

import "github.com/sluice/sluice/fluidgrid/internal/space"

// DriftTicks is how long gas takes to move a tile.
const DriftTicks = 4

// A puff moves in the four directions, and in these ways.
const (
	up = 4 + iota
	nowhere
	ways
)

// The part of a puff that goes to each side, as one in so many.
const (
	risingSpread  = 16
	ceilingSpread = 5
)

// Ground is what gas moves through.
type Ground interface {
	Bounds() space.Box
	Tile(space.Pos) space.Tile
	Contents(space.Pos) (space.Fluid, int)
	// Announce is told of each tile whose gas changes.
	Announce(space.Pos)
}

// Drift fades each puff, and moves it up, or else to the sides. The sky takes what rises out of the world.
func (a *Air) Drift(ground Ground, gases []space.GasDef) {
	bounds := ground.Bounds()
	for _, p := range a.Puffs() {
		here := p.Tile()
		ground.Announce(here)
		left, shape := faded(p.MB, gases[p.Gas()].HalfLife), ground.Tile(here).Shape
		send := func(way int, to space.Pos, mB int32) {
			if left -= mB; mB > 0 && bounds.Contains(to) {
				a.moving[way] = append(a.moving[way], Puff{keyOf(to, p.Gas()), mB})
				ground.Announce(to)
			}
		}

		rises := !shape.ClosedAbove() && (here.Z == bounds.Max.Z || !ground.Tile(here.Above()).Shape.ClosedBelow())
		share := left / ceilingSpread
		if rises {
			share = left / risingSpread
		}
		for d := range space.Direction(4) {
			if next := here.Toward(d); share > 0 && bounds.Contains(next) && hasAir(ground, next) {
				send(int(d), next, share)
			}
		}
		if rises {
			send(up, here.Above(), left)
		} else if shape.Capacity() > 0 { // or else it has been built over
			send(nowhere, here, left)
		}
	}

	// Moving every puff the same way keeps them in order.
	a.puffs = a.puffs[:0]
	for way, puffs := range a.moving {
		a.merge(puffs)
		a.moving[way] = puffs[:0]
	}
}

// faded takes at least 1 mB, so that every gas is gone in the end.
func faded(mB int32, halfLife int) int32 {
	// Near enough, 1 − 2^(−t/h) is 2t·ln 2 / (2h + t·ln 2). These are in thousandths.
	const decay = 693 * DriftTicks
	lost := int64(mB) * 2 * decay / (2000*int64(halfLife) + decay)
	return mB - int32(min(max(lost, 1), int64(mB)))
}

// hasAir reports whether a tile has room beside its terrain and its fluid.
func hasAir(ground Ground, p space.Pos) bool {
	shape := ground.Tile(p).Shape
	if shape.Capacity() == 0 || shape == space.Waterlogged {
		return false
	}
	_, mB := ground.Contents(p)
	return mB < shape.Capacity()
}
