package systems

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
)

// retryWalkTicks is how often a walker that is stuck tries again. A try that would fail as before is skipped.
const retryWalkTicks = 10

// planner finds paths for a world's walkers.
type planner struct {
	world   *ecs.World
	walkers *ecs.Table[walkNotes]
	scouts  map[walk.Profile]*scout
	path    []fluidgrid.Pos
	changes []fluidgrid.Box
}

// scout searches for one profile. A finder remembers only its last search, so profiles that shared one would undo each other's work.
type scout struct {
	finder  *walk.Finder
	monitor *walk.Monitor // once the profile has been stuck; it costs nothing until it is asked
}

// failure is a search that found no path, and would not until something changes in a box.
type failure struct {
	profile    walk.Profile // 0 if there has been none, or something has changed
	start, end fluidgrid.Pos
	barrier    fluidgrid.Box
}

func newPlanner(w *ecs.World) *planner {
	p := &planner{world: w, walkers: ecs.NewTable[walkNotes](w, nil, components.WalkTo), scouts: map[walk.Profile]*scout{}}
	w.OnRestore(func() {
		for _, notes := range p.walkers.All() {
			notes.clear = 0
		}
	})
	return p
}

// plan gives a walker its moves from a tile, or makes it Stuck.
func (p *planner) plan(k walker, start fluidgrid.Pos) bool {
	r := &k.Route
	if k.Status == components.Stuck && p.world.Tick()%retryWalkTicks != 0 {
		return false
	}
	r.To, r.Moves = start, r.Moves[:0]
	if k.Reason = p.find(r, start, &k.notes.failure); k.Reason != walk.OK {
		k.Status = components.Stuck
		return false
	}
	for _, tile := range p.path {
		r.Moves, start = append(r.Moves, walk.MoveOf(start, tile)), tile
	}
	slices.Reverse(r.Moves)
	return true
}

func (p *planner) scoutOf(profile walk.Profile) *scout {
	if p.scouts[profile] == nil {
		p.scouts[profile] = &scout{finder: walk.NewFinder(p.world.Grid)}
	}
	return p.scouts[profile]
}

// find gives the answer that a new search would, since a fork or a loaded world knows of no last failure.
func (p *planner) find(r *components.Route, start fluidgrid.Pos, last *failure) (why walk.Reason) {
	if *last == (failure{r.Profile, start, r.Goal, last.barrier}) {
		if p.listenTo(r.Profile); last.profile != 0 { // the goal may be outside the barrier, and change unheard
			return cmp.Or(r.Profile.Check(p.world.Grid, r.Goal), r.Profile.Check(p.world.Grid, start), walk.NoPath)
		}
	}
	finder := p.scoutOf(r.Profile).finder
	if p.path, why = finder.Find(r.Profile, start, r.Goal, p.path[:0]); why == walk.NoPath {
		p.listenTo(r.Profile)
		*last = failure{r.Profile, start, r.Goal, finder.Barrier()}
	}
	return why
}

// listenTo forgets the failures that changes since it last listened may have put right.
func (p *planner) listenTo(profile walk.Profile) {
	s := p.scoutOf(profile)
	if s.monitor == nil {
		s.monitor = walk.NewMonitor(p.world.Grid, profile)
	}
	if p.changes = s.monitor.Changes(p.changes[:0]); len(p.changes) == 0 {
		return
	}
	for _, notes := range p.walkers.All() {
		f := &notes.failure
		if f.profile == profile && slices.ContainsFunc(p.changes, func(box fluidgrid.Box) bool { return !box.Intersect(f.barrier).Empty() }) {
			*f = failure{}
		}
	}
}
