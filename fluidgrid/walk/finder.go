package walk

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// Finder finds cheapest paths in one grid, by A*. Once it has made a search as large, it allocates nothing.
//
// It also floods back from the goal, so finding that there is no path costs
// the smaller side of the barrier. Until the grid changes, it remembers that side.
type Finder struct {
	view
	open    frontier
	flood   []tile
	flooded int // how many of those it has gone on from
	steps   []Step

	extent   [2]fluidgrid.Box // of what each side has reached
	sealed   side             // that the last search exhausted; 0 if neither
	revision uint64
}

// node is what a search knows of a tile.
type node struct {
	spot
	cost    int32
	back    Move
	reached side
	closed  bool
}

// side is a set of the two ends of a search.
type side uint8

const (
	fromStart side = 1 << iota
	fromGoal
)

// floodEvery is how many tiles the search takes for each that the flood does.
const floodEvery = 4

// NewFinder returns one for a grid.
func NewFinder(grid *fluidgrid.Grid) *Finder {
	return &Finder{view: view{grid: grid, nodes: fluidgrid.NewOverlay[node](grid), bounds: grid.Bounds()}}
}

// Find appends the tiles of a cheapest path, after its start and up to its goal. If there is none,
// it returns why: NoPath, or what is wrong with one of its ends. The same grid always gives the same path.
func (f *Finder) Find(profile Profile, start, goal fluidgrid.Pos, path []fluidgrid.Pos) ([]fluidgrid.Pos, Reason) {
	for _, end := range [...]fluidgrid.Pos{goal, start} {
		if why := profile.Check(f.grid, end); why != OK {
			return path, why
		}
	}
	revision, _ := f.grid.Revisions()
	if f.profile == profile && f.revision == revision && f.nodes.Get(start).reached&f.sealed != f.nodes.Get(goal).reached&f.sealed {
		return path, NoPath
	}
	f.profile, f.revision = profile, revision
	if f.sealed = f.search(start, goal); f.sealed != 0 {
		return path, NoPath
	}
	first := len(path)
	for p := goal; p != start; p = f.nodes.Get(p).back.From(p) {
		path = append(path, p)
	}
	slices.Reverse(path[first:])
	return path, OK
}

// Barrier returns a box outside which no change can open a path, after Find has said NoPath.
func (f *Finder) Barrier() fluidgrid.Box { return f.extent[f.sealed/fromGoal].Grow(Reach) }

// search returns the side that has run out of tiles, or 0 at the goal.
func (f *Finder) search(start, goal fluidgrid.Pos) side {
	f.nodes.Clear()
	f.open, f.flood, f.flooded, f.extent = f.open[:0], append(f.flood[:0], tileOf(goal)), 0, [...]fluidgrid.Box{start.Box(), goal.Box()}
	f.nodes.At(goal).reached |= fromGoal
	f.nodes.At(start).reached |= fromStart
	f.open.push(0, 0, start)
	for taken, flooding := 0, true; len(f.open) > 0; {
		p := f.open.pop()
		if p == goal {
			return 0
		}
		if n := f.nodes.At(p); !n.closed {
			n.closed, flooding = true, flooding && n.reached&fromGoal == 0
			f.expand(p, n.cost, goal)
			if taken++; flooding && taken%floodEvery == 0 && !f.floodOn(&flooding) {
				return fromGoal
			}
		}
	}
	return fromStart
}

func (f *Finder) expand(p fluidgrid.Pos, cost int32, goal fluidgrid.Pos) {
	f.extent[0], f.steps = f.extent[0].Union(p.Box()), f.neighbours(p, f.steps[:0])
	for _, step := range f.steps {
		if n, cost := f.nodes.At(step.To), cost+int32(step.Cost); n.reached&fromStart == 0 || cost < n.cost {
			n.cost, n.back, n.reached = cost, MoveOf(p, step.To), n.reached|fromStart
			f.open.push(int(cost), Estimate(step.To, goal), step.To)
		}
	}
}

// floodOn takes one more tile back from the goal, if there is one. It stops flooding where it meets the search.
func (f *Finder) floodOn(flooding *bool) bool {
	if f.flooded == len(f.flood) {
		return false
	}
	p := f.flood[f.flooded].pos()
	f.flooded, f.extent[1], f.steps = f.flooded+1, f.extent[1].Union(p.Box()), f.neighbours(p, f.steps[:0])
	*flooding = f.nodes.Get(p).reached&fromStart == 0
	for _, step := range f.steps {
		if n := f.nodes.At(step.To); n.reached&fromGoal == 0 {
			n.reached, f.flood = n.reached|fromGoal, append(f.flood, tileOf(step.To))
		}
	}
	return true
}

// Move is one step as a byte, for keeping a path.
type Move uint8

// MoveOf returns the move between two tiles that touch.
func MoveOf(from, to fluidgrid.Pos) Move {
	return Move((to.X - from.X + 1) | (to.Y-from.Y+1)<<2 | (to.Z-from.Z+1)<<4)
}

// To returns where the move leads from a tile.
func (m Move) To(from fluidgrid.Pos) fluidgrid.Pos {
	return from.Add(fluidgrid.Pos{X: int(m&3) - 1, Y: int(m>>2&3) - 1, Z: int(m>>4&3) - 1})
}

// From returns where it came from to a tile.
func (m Move) From(to fluidgrid.Pos) fluidgrid.Pos { return MoveOf(m.To(to), to).To(to) }
