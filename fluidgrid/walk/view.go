package walk

import "github.com/sluice/sluice/fluidgrid"

// view is a grid as one profile sees it.
type view struct {
	grid    *fluidgrid.Grid
	profile Profile
	nodes   *fluidgrid.Overlay[node] // that keeps each spot once it is known; may be nil
	bounds  fluidgrid.Box            // if there are nodes
}

// spot is one tile of a view.
type spot struct {
	shape         fluidgrid.Shape
	why           Reason // that it cannot be in it
	known, afloat bool
}

func (v *view) at(p fluidgrid.Pos) spot {
	if v.nodes == nil || !v.bounds.Contains(p) {
		return v.survey(p)
	}
	n := v.nodes.At(p)
	if !n.known {
		n.spot = v.survey(p)
	}
	return n.spot
}

func (v *view) survey(p fluidgrid.Pos) spot {
	s := v.own(p)
	if s.why == OK && v.profile.has(Wagon) && !v.fitsWagon(p, s.shape) {
		s.why = TooNarrow
	}
	return s
}

// own goes by the one tile.
func (v *view) own(p fluidgrid.Pos) spot {
	s := spot{shape: v.grid.Tile(p).Shape, known: true}
	switch {
	case !v.grid.Bounds().Contains(p):
		s.why = Outside
	case s.shape == fluidgrid.LockedDoor:
		s.why = Locked
	case s.shape == fluidgrid.Door && v.profile.has(Walker|Flier) && !v.profile.has(Wagon):
	case s.shape.Solid():
		s.why = Solid
	default:
		pool, _ := v.grid.Pool(p)
		s.afloat = p.Z <= deepTop(pool)
		s.why = v.admits(p, s, pool)
	}
	return s
}

func (v *view) admits(p fluidgrid.Pos, s spot, pool fluidgrid.Pool) Reason {
	wagon := v.profile.has(Wagon)
	switch {
	case pool.Surface > p.Z*fluidgrid.Full && isHot(v.grid, pool):
		return TooHot
	case s.afloat && (wagon || !v.profile.has(Swimmer)):
		return TooDeep
	case s.afloat:
		return OK
	case !v.profile.has(Walker | Flier | Wagon):
		return TooShallow
	case wagon && (leadsUp(s.shape) || leadsDown(s.shape)):
		return TooNarrow
	case s.shape == fluidgrid.Open && (wagon || !v.profile.has(Flier)) && !v.grid.Tile(p.Below()).Shape.Solid():
		return NoFooting
	default:
		return OK
	}
}

func isHot(grid *fluidgrid.Grid, pool fluidgrid.Pool) bool {
	return grid.Fluid(pool.Fluid).Temperature == fluidgrid.Hot
}

// deepTop returns the highest level at which a pool must be swum, or -1.
func deepTop(pool fluidgrid.Pool) int {
	if pool.Depth() < fluidgrid.FourSevenths {
		return -1
	}
	return (pool.Surface - fluidgrid.FourSevenths) / fluidgrid.Full
}

// fitsWagon lets its wheels hang over a down slope or, from a ramp, stand on the level above.
func (v *view) fitsWagon(middle fluidgrid.Pos, shape fluidgrid.Shape) bool {
	climbing := shape.IsRamp() && passesOver(v.grid.Tile(middle.Above()).Shape)
	for _, side := range compass {
		p := middle.Add(side)
		if v.crossesBroadFace(side) {
			continue
		}
		if why := v.own(p).why; why != OK && (why != NoFooting || !DownSlope(v.grid, p)) && (!climbing || v.own(p.Above()).why != OK) {
			return false
		}
	}
	return true
}

// crossesBroadFace reports whether a way leads out of a side view, in which a wagon has no width.
func (v *view) crossesBroadFace(way fluidgrid.Pos) bool {
	size := v.grid.Size()
	return way.X != 0 && size.X == 1 || way.Y != 0 && size.Y == 1
}
