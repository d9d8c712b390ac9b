package body

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// crowd is a cache of a world's creatures.
type crowd struct {
	world   *ecs.World
	query   *ecs.Query
	stale   bool
	members []member
	cells   cells // of the members, by where they end this tick
}

type member struct {
	body *ecs.Body
	path gravity.Path // in this tick, had it hit no other
	dry  bool         // it was when Vitals last looked
}

// passage is a body's move in this tick, and what it hit.
type passage struct {
	body   *ecs.Body
	id     components.ID
	start  gravity.Vec
	hit    gravity.Hit
	struck bool

	creature components.ID
	closing  int // their speed together, along the normal
}

func crowdOf(w *ecs.World) *crowd {
	return ecs.Shared(w, func(w *ecs.World) *crowd {
		c := &crowd{world: w, query: ecs.NewQuery(w, components.Creature, components.Body)}
		w.OnRestore(func() { c.stale = true })
		return c
	})
}

func (c *crowd) current() []member {
	if !c.query.Changed() && !c.stale {
		return c.members
	}
	c.members, c.stale = c.members[:0], false
	for entry := range c.query.All() {
		if body := c.world.Body(components.StableID.GetValue(entry)); body != nil {
			c.members = append(c.members, member{body: body})
		}
	}
	c.cells.reset(len(c.members))
	return c.members
}

func (c *crowd) entry(m *member) *donburi.Entry { return c.world.Entities.Entry(m.body.Entity) }

func (c *crowd) setOut() {
	members := c.current()
	for i := range members {
		members[i].path.Start = members[i].body.Position
	}
}

// mayHit leaves out what only walks, or drifts on a surface: those pass each other.
func mayHit(b *ecs.Body) bool {
	return b.Velocity.Z != 0 || b.Depth == 0 && b.Velocity != gravity.Vec{}
}

// intercept stops each body at the first living creature in its way, and returns those that hit anything.
func (c *crowd) intercept(passages []passage) []passage {
	if len(c.members) > 0 && len(passages) > 0 {
		reach := c.settle()
		for i := range passages {
			c.stop(&passages[i], reach)
		}
	}
	return slices.DeleteFunc(passages, func(p passage) bool { return !p.struck })
}

// settle notes where each member has got to, and returns how far from there any has had a part of it.
func (c *crowd) settle() (reach gravity.Vec) {
	for i := range c.members {
		m := &c.members[i]
		m.path.End, m.path.Shape = m.body.Position, cmp.Or(m.body.Shape, gravity.Shape{Width: gravity.CreatureWidth, Height: gravity.CreatureHeight})
		m.path.Start = setOutFrom(m.path.Start, m.path.End, c.world)
		reach = spread(reach, m.path.Shape, m.path.End.Sub(m.path.Start))
		c.cells.put(i, m.path.End.Tile())
	}
	return reach
}

// setOutFrom gives a body that was put back into the world, or out of a wall, no path.
func setOutFrom(start, end gravity.Vec, w *ecs.World) gravity.Vec {
	most, gone := 2*int64(w.Gravity().TerminalSpeed), func(from, to int32) int64 { return max(int64(to)-int64(from), int64(from)-int64(to)) }
	if max(gone(start.X, end.X), gone(start.Y, end.Y), gone(start.Z, end.Z)) > most {
		return end
	}
	return start
}

func spread(reach gravity.Vec, shape gravity.Shape, travel gravity.Vec) gravity.Vec {
	half, height := min(shape.Width, gravity.MaxTiles*gravity.TileWidth)/2+1, min(shape.Height, gravity.MaxTiles*gravity.LevelHeight)
	return gravity.Vec{
		X: max(reach.X, half+max(travel.X, -travel.X)), Y: max(reach.Y, half+max(travel.Y, -travel.Y)), Z: max(reach.Z, height+max(travel.Z, -travel.Z)),
	}
}

func (c *crowd) stop(p *passage, reach gravity.Vec) {
	b := p.body
	path := gravity.Path{Shape: b.Shape, Start: setOutFrom(p.start, b.Position, c.world), End: b.Position}
	reach = reach.Add(spread(gravity.Vec{}, b.Shape, gravity.Vec{}))
	low, high := path.Start.Min(path.End).Sub(reach), path.Start.Max(path.End).Add(reach)

	var first gravity.Meeting
	var other *member
	c.cells.near(low.Tile().Box().Union(high.Tile().Box()), func(i int) {
		m := &c.members[i]
		if m.body == b {
			return
		}
		meeting, met := gravity.Meet(path, m.path)
		if met && (other == nil || meeting.When < first.When || meeting.When == first.When && m.body.ID < other.body.ID) && components.Creature.Get(c.entry(m)).Health.Alive() {
			first, other = meeting, m
		}
	})
	if other != nil {
		c.halt(p, path.Start, first, other)
	}
}

func (c *crowd) halt(p *passage, start gravity.Vec, meeting gravity.Meeting, other *member) {
	b, theirs := p.body, other.path.End.Sub(other.path.Start)
	if p.struck {
		b.Velocity = p.hit.Velocity
	}
	b.Position, _, _ = gravity.Sweep(c.world.Grid, b.Shape, start, meeting.Position.Sub(start))
	p.hit = gravity.Hit{Velocity: b.Velocity, Speed: b.Velocity.Length(), Tile: b.Position.Tile(), Normal: meeting.Normal, Material: other.body.Material}
	p.struck, p.creature, p.closing = true, other.body.ID, b.Velocity.Sub(theirs).Into(meeting.Normal)
	b.Stop(meeting.Normal, theirs)
}
