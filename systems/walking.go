package systems

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/body"
)

const (
	usualPace = 5 // ticks a tile
	// SlowestPace is the most ticks that a straight step takes.
	SlowestPace = 1000
)

// WalkTo sends a body to a tile by the cheapest path, keeping any Profile and Pace that
// it has. It goes as a point, whatever its box. Remove components.WalkTo to stop it.
func WalkTo(w *ecs.World, entry *donburi.Entry, goal fluidgrid.Pos) error {
	if _, err := body.Of(w, entry); err != nil {
		return err
	}
	if err := w.Grid.CheckPos(goal); err != nil {
		return fmt.Errorf("the goal: %w", err)
	}
	entry.AddComponent(components.WalkTo)
	errand := components.WalkTo.Get(entry)
	errand.Goal, errand.Status, errand.Route.Moves = goal, "", errand.Route.Moves[:0]
	w.KeepAwake()
	return nil
}

// walker is one body with somewhere to go, in one tick.
type walker struct {
	*components.WalkToData
	*ecs.Body
	world *ecs.World
	notes *walkNotes
}

// walkNotes is a cache of what a walker has found.
type walkNotes struct {
	clear   uint64 // 1 + the grid's revision when its step was last seen to be possible
	failure failure
}

func walking(w *ecs.World) func() {
	p := newPlanner(w)
	w.AwakeWhile(func() bool {
		for entry, notes := range p.walkers.All() {
			if k, ok := walkerOf(w, entry, notes); ok && k.hasNews(entry, p) {
				return true
			}
		}
		return false
	})
	return func() {
		for entry, notes := range p.walkers.All() {
			if k, ok := walkerOf(w, entry, notes); ok {
				k.act(entry, p)
			}
		}
	}
}

func walkerOf(w *ecs.World, entry *donburi.Entry, notes *walkNotes) (k walker, isBody bool) {
	b := w.Body(components.StableID.GetValue(entry))
	return walker{components.WalkTo.Get(entry), b, w, notes}, b != nil
}

// hasNews reports whether one that is not walking has a new errand, or could now get on with its old one.
func (k walker) hasNews(entry *donburi.Entry, p *planner) bool {
	switch {
	case k.Route.Goal != k.Goal || k.Route.Profile != profileOf(entry):
		return true
	case k.Status == components.Helpless:
		return canWalk(entry, k.world.Tick()+1) && k.inControl()
	default:
		return k.Status == components.Stuck && p.find(&k.Route, k.Position.Tile(), &k.notes.failure) == walk.OK
	}
}

func profileOf(entry *donburi.Entry) walk.Profile {
	usual := walk.Walker
	if entry.HasComponent(components.Creature) && components.Creature.Get(entry).Swims {
		usual |= walk.Swimmer
	}
	return cmp.Or(components.WalkTo.Get(entry).Profile, usual)
}

func (k walker) act(entry *donburi.Entry, p *planner) {
	r, profile := &k.Route, profileOf(entry)
	if r.Goal != k.Goal || r.Profile != profile {
		r.Goal, r.Profile, r.Moves, k.Status, *k.notes = k.Goal, profile, r.Moves[:0], "", walkNotes{}
	}
	stepping := r.Elapsed < r.Ticks
	switch {
	case !canWalk(entry, k.world.Tick()) || !k.inControl() || stepping && !k.canGoOn():
		k.halt(entry)
	case stepping || k.Status != components.Arrived && k.setOff(p):
		k.Status, k.Reason = components.Walking, walk.OK
		k.stride()
	default:
		k.hover()
	}
}

// halt gives up the route, and keeps the world awake for a stun to wear off.
func (k walker) halt(entry *donburi.Entry) {
	r := &k.Route
	if r.Ticks, r.Elapsed, r.Moves = 0, 0, r.Moves[:0]; k.Status == components.Arrived {
		return
	}
	if k.Status, k.Reason = components.Helpless, walk.OK; entry.HasComponent(components.Creature) {
		if c := components.Creature.Get(entry); c.Health.Alive() && !c.Able(k.world.Tick()) {
			k.world.KeepAwake()
		}
	}
}

// canWalk reports whether a body is not carried, stunned or dead in some tick.
func canWalk(entry *donburi.Entry, tick int64) bool {
	return !entry.HasComponent(components.Carried) && (!entry.HasComponent(components.Creature) || components.Creature.Get(entry).Able(tick))
}

// inControl reports whether it is standing, swimming, or flying and not being thrown upwards.
func (k walker) inControl() bool {
	switch v, profile := k.Velocity, k.Route.Profile; {
	case k.Mode == gravity.WasSteered:
		return v == gravity.Vec{}
	case k.Mode == gravity.Afloat && profile&(walk.Swimmer|walk.Flier) != 0:
		return true
	case k.Mode != gravity.Free && k.Mode != gravity.Afloat:
		return false
	case k.Depth >= fluidgrid.FourSevenths && profile&walk.Swimmer != 0:
		return v.Z >= 0 || profile == walk.Swimmer
	case profile&walk.Flier != 0:
		return v.Z < 0 || v == gravity.Vec{}
	default:
		return v == gravity.Vec{} && (k.Resting || gravity.Grounded(k.world.Grid, k.Shape, k.Position))
	}
}

// canGoOn reports whether it is where its step left it, and the step is still possible.
func (k walker) canGoOn() bool {
	revision, _ := k.world.Grid.Revisions()
	if k.Mode != gravity.WasSteered || k.notes.clear != revision+1 && !k.canStep(k.Route.From.Tile(), k.Route.To) {
		return false
	}
	k.notes.clear = revision + 1
	return k.Position == along(&k.Route)
}

func (k walker) canStep(from, to fluidgrid.Pos) bool {
	if from == to {
		return k.Route.Profile.Check(k.world.Grid, to) == walk.OK
	}
	_, why := k.Route.Profile.CheckStep(k.world.Grid, from, to)
	return why == walk.OK
}

// setOff begins the next step, if there is one to take. From off the middle of a tile, that is to the middle.
func (k walker) setOff(p *planner) bool {
	r, tile := &k.Route, k.Position.Tile()
	if tile == k.Goal && k.Position == gravity.BottomOf(tile) {
		k.Status, k.Reason, r.Moves = components.Arrived, walk.OK, r.Moves[:0]
		return false
	}
	if last := len(r.Moves) - 1; (last < 0 || tile != r.To || !k.canStep(tile, r.Moves[last].To(tile))) && !p.plan(k, tile) {
		return false
	}
	cost := walk.Straight / 2
	if last := len(r.Moves) - 1; last >= 0 && k.Position == gravity.BottomOf(tile) {
		r.To, r.Moves = r.Moves[last].To(tile), r.Moves[:last]
		cost, _ = r.Profile.CheckStep(k.world.Grid, tile, r.To)
	}
	// With an odd number, it is never exactly on the corner between four tiles.
	r.From, r.Elapsed, r.Ticks = k.Position, 0, cost*min(max(cmp.Or(k.Pace, usualPace), 1), SlowestPace)/walk.Straight|1
	return true
}

// stride takes a tick of the step, or waits for a door.
func (k walker) stride() {
	r := &k.Route
	behind, ahead := doorAt(k.world, r.From.Tile()), doorAt(k.world, r.To)
	// One that is itself in a locked doorway goes on, or two might hold each other's doors for ever.
	shutOut := isLocking(ahead) && k.Position.Tile() != r.To && !isLocking(behind)
	if propDoor(k.world, r.From.Tile(), behind); !shutOut && propDoor(k.world, r.To, ahead) {
		r.Elapsed++
	}
	k.Steer(along(r))
	k.world.KeepAwake()
}

// along returns the place on a step. On a ramp, it changes level while it is over the ramp.
func along(r *components.Route) gravity.Vec {
	way, ticks := gravity.BottomOf(r.To).Sub(r.From), int64(max(r.Ticks, 1))
	part := func(distance int32, elapsed int64) int32 {
		return int32(int64(distance) * min(max(elapsed, 0), ticks) / ticks)
	}
	elapsed, climbed := int64(r.Elapsed), int64(r.Elapsed)
	if from := r.From.Tile(); from.X != r.To.X || from.Y != r.To.Y {
		if climbed *= 2; way.Z < 0 {
			climbed -= ticks
		}
	}
	return r.From.Add(gravity.Vec{X: part(way.X, elapsed), Y: part(way.Y, elapsed), Z: part(way.Z, climbed)})
}

// hover keeps a flier or a fish where it is.
func (k walker) hover() {
	profile := k.Route.Profile
	if (profile&walk.Flier != 0 || profile == walk.Swimmer) && profile.Check(k.world.Grid, k.Position.Tile()) == walk.OK {
		k.Steer(k.Position)
	}
}
