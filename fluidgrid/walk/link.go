package walk

import "github.com/sluice/sluice/fluidgrid"

// compass is the eight ways on a level, the straight ones first.
var compass = [8]fluidgrid.Pos{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}

func leadsUp(shape fluidgrid.Shape) bool {
	return shape == fluidgrid.UpStair || shape == fluidgrid.UpDownStair
}

func leadsDown(shape fluidgrid.Shape) bool {
	return shape == fluidgrid.DownStair || shape == fluidgrid.UpDownStair
}

// link returns whether two tiles that it can be in are joined.
func (v *view) link(from, to fluidgrid.Pos, here, there spot) Reason {
	if to.Z < from.Z {
		from, to, here, there = to, from, there, here
	}
	east, south, up := abs(to.X-from.X), abs(to.Y-from.Y), to.Z-from.Z
	switch {
	case max(east, south, up) != 1:
		return TooFar
	case up == 0 && east+south == 2 && (v.at(fluidgrid.Pos{X: from.X, Y: to.Y, Z: to.Z}).shape.Solid() || v.at(fluidgrid.Pos{X: to.X, Y: from.Y, Z: to.Z}).shape.Solid()):
		return Corner
	case up == 0:
		return OK
	case east+south == 0:
		return v.shaft(from, here.shape, there.shape)
	case v.climbsOut(here) && east+south == 1 && v.at(from.Above()).shape == fluidgrid.Open && v.isBank(to):
		return OK
	default:
		return v.slope(from, to, here.shape)
	}
}

// shaft joins a tile to the one above. A hatch over a stair stands for the top of it.
func (v *view) shaft(foot fluidgrid.Pos, lower, upper fluidgrid.Shape) Reason {
	stairs := (leadsDown(upper) || upper == fluidgrid.Hatch) && (leadsUp(lower) || lower == fluidgrid.Hatch && v.isInStairwell(foot))
	if v.profile.has(Wagon) || !stairs && (upper != fluidgrid.Open || lower.Solid()) {
		return NoStair
	}
	return OK
}

// isInStairwell reports whether a stair comes up to a hatch, perhaps through others. The grid does not
// know what a hatch hides, so such a one is taken to hide more of that stair. It looks no further than Reach allows.
func (v *view) isInStairwell(hatch fluidgrid.Pos) bool {
	for range Reach - 1 {
		hatch = hatch.Below()
		if shape := v.grid.Tile(hatch).Shape; shape != fluidgrid.Hatch {
			return leadsUp(shape)
		}
	}
	return true
}

func (v *view) climbsOut(from spot) bool { return from.afloat && v.profile.has(Walker) }

func (v *view) isBank(p fluidgrid.Pos) bool {
	_, ok := v.grid.Footing(p)
	return ok
}

func (v *view) cost(from, to fluidgrid.Pos, there spot) int {
	cost := Straight
	if from.X != to.X && from.Y != to.Y {
		cost = Diagonal
	}
	if there.afloat && v.profile != Swimmer {
		cost *= 2
	}
	return cost
}

// neighbours asks link about only those tiles that the shapes on this level leave possible.
func (v *view) neighbours(from fluidgrid.Pos, steps []Step) []Step {
	here := v.at(from)
	if here.why != OK {
		return steps
	}
	try := func(to fluidgrid.Pos) spot {
		there := v.at(to)
		if there.why == OK && v.link(from, to, here, there) == OK {
			steps = append(steps, Step{to, v.cost(from, to, there)})
		}
		return there
	}
	for _, side := range compass {
		next := from.Add(side)
		if beside := try(next); passesOver(beside.shape) && (beside.why != OK || v.profile != Walker || beside.shape == fluidgrid.Hatch) {
			try(next.Below())
		}
		if here.shape.IsRamp() || here.afloat {
			try(next.Above())
		}
	}
	if v.profile != Walker || here.shape != fluidgrid.Open && here.shape != fluidgrid.Floor {
		try(from.Above())
		try(from.Below())
	}
	return steps
}
