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
		return v.shaft(here.shape, there.shape)
	case v.climbsOut(here) && east+south == 1 && v.at(from.Above()).shape == fluidgrid.Open && v.isBank(to):
		return OK
	default:
		return v.slope(from, to, here.shape)
	}
}

// shaft joins a tile to the one above. A hatch stands for whatever stair it hides.
func (v *view) shaft(lower, upper fluidgrid.Shape) Reason {
	stairs := leadsUp(lower) && (leadsDown(upper) || upper == fluidgrid.Hatch) || lower == fluidgrid.Hatch && leadsDown(upper)
	if v.profile.has(Wagon) || !stairs && (upper != fluidgrid.Open || lower.Solid()) {
		return NoStair
	}
	return OK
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
