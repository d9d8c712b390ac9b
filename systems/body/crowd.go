package body

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/gravity"
)

// crowd is a cache of a world's creatures.
type crowd struct {
	world       *ecs.World
	query       *ecs.Query
	stale       bool
	longestMove uint32 // on any axis
	members     []member
	// Those that are large are kept apart, or the search for every other would have to reach as far as for them.
	usual, large tier
	giants       []int // the member for each thing in the large tier
}

// tier is some members, by where they end this tick.
type tier struct {
	cells
	reach gravity.Vec // how far from there any has had a part of it
}

func (t *tier) add(thing int, path *gravity.Path) {
	t.reach = spread(t.reach, path.Shape, path.End.Sub(path.Start))
	t.put(thing, path.End.Tile())
}

// around visits at least the things that may have come between two corners.
func (t *tier) around(low, high gravity.Vec, visit func(thing int)) {
	if len(t.links) > 0 {
		t.near(low.Sub(t.reach).Tile(), high.Add(t.reach).Tile(), visit)
	}
}

type member struct {
	body *ecs.Body
	path gravity.Path // in this tick, had it hit no other
	dry  bool         // it was when Vitals last looked
}

// flight is a body that may have run into a creature in this tick.
type flight struct {
	body  *ecs.Body
	start gravity.Vec
	hit   int // its place among the hits, or -1
}

// passage is a body's hit in this tick.
type passage struct {
	body *ecs.Body
	id   components.ID
	hit  gravity.Hit

	creature components.ID
	closing  int  // their speed together, along the normal
	midAir   bool // the creature was under it, with nothing to stand on, and so did not break its fall
}

func crowdOf(w *ecs.World) *crowd {
	return ecs.Shared(w, func(w *ecs.World) *crowd {
		c := &crowd{world: w, query: ecs.NewQuery(w, components.Creature, components.Body), longestMove: 2 * uint32(w.Gravity().TerminalSpeed)}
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
	c.usual.reset(len(c.members))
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
	return b.Mode != gravity.Afloat && (b.Velocity.Z != 0 || b.Depth == 0 && b.Velocity != gravity.Vec{})
}

// intercept stops each body at the first living creature in its way, and adds to or changes the list of hits.
func (c *crowd) intercept(flights []flight, hits []passage) []passage {
	if len(flights) == 0 {
		return hits
	}
	c.settle()
	for _, f := range flights {
		if start, meeting, other := c.firstMet(f); other != nil {
			if f.hit < 0 {
				f.hit, hits = len(hits), append(hits, passage{body: f.body, id: f.body.ID, hit: gravity.Hit{Velocity: f.body.Velocity}})
			}
			c.halt(&hits[f.hit], start, meeting, other)
		}
	}
	return hits
}

// settle notes where each member has got to.
func (c *crowd) settle() {
	c.usual.reach, c.large.reach, c.giants = gravity.Vec{}, gravity.Vec{}, c.giants[:0]
	for i := range c.members {
		m := &c.members[i]
		if m.path.End, m.path.Shape = m.body.Position, m.body.Shape; m.path.Shape == (gravity.Shape{}) {
			m.path.Shape = gravity.Shape{Width: gravity.CreatureWidth, Height: gravity.CreatureHeight}
		}
		m.path.Start = c.setOutFrom(m.path.Start, m.path.End)
		if m.path.Width > 2*gravity.TileWidth || m.path.Height > 2*gravity.LevelHeight {
			c.giants = append(c.giants, i)
			c.usual.remove(i)
		} else if c.usual.add(i, &m.path); c.usual.shared(i) && c.neverMet(i) {
			c.usual.remove(i)
		}
	}
	c.large.reset(len(c.giants))
	for thing, i := range c.giants {
		c.large.add(thing, &c.members[i].path)
	}
}

// neverMet reports whether a member is dead, or goes just where a living one with a lower ID does.
// Leaving those out changes no result, and spares a heap of creatures from each trying all the rest.
func (c *crowd) neverMet(i int) bool {
	m := &c.members[i]
	return !c.alive(m) || c.usual.anyWith(i, func(other int) bool {
		return other < i && c.members[other].path == m.path && c.alive(&c.members[other])
	})
}

func (c *crowd) alive(m *member) bool { return components.Creature.Get(c.entry(m)).Health.Alive() }

// setOutFrom gives a body that was put back into the world, or out of a wall, no path.
func (c *crowd) setOutFrom(start, end gravity.Vec) gravity.Vec {
	if gone := start.Max(end).Sub(start.Min(end)); max(uint32(gone.X), uint32(gone.Y), uint32(gone.Z)) <= c.longestMove {
		return start
	}
	return end
}

func spread(reach gravity.Vec, shape gravity.Shape, travel gravity.Vec) gravity.Vec {
	half, height := min(shape.Width, gravity.MaxTiles*gravity.TileWidth)/2+1, min(shape.Height, gravity.MaxTiles*gravity.LevelHeight)
	return gravity.Vec{
		X: max(reach.X, half+max(travel.X, -travel.X)), Y: max(reach.Y, half+max(travel.Y, -travel.Y)), Z: max(reach.Z, height+max(travel.Z, -travel.Z)),
	}
}

func (c *crowd) firstMet(f flight) (start gravity.Vec, first gravity.Meeting, other *member) {
	b := f.body
	path := gravity.Path{Shape: b.Shape, Start: c.setOutFrom(f.start, b.Position), End: b.Position}
	reach := spread(gravity.Vec{}, b.Shape, gravity.Vec{})
	low, high := path.Start.Min(path.End).Sub(reach), path.Start.Max(path.End).Add(reach)
	try := func(i int) {
		m := &c.members[i]
		if m.body == b {
			return
		}
		meeting, met := gravity.Meet(path, m.path)
		if met && (other == nil || meeting.When < first.When || meeting.When == first.When && m.body.ID < other.body.ID) && c.alive(m) {
			first, other = meeting, m
		}
	}
	c.usual.around(low, high, try)
	c.large.around(low, high, func(thing int) { try(c.giants[thing]) })
	return path.Start, first, other
}

func (c *crowd) halt(p *passage, start gravity.Vec, meeting gravity.Meeting, other *member) {
	b, theirs := p.body, other.path.End.Sub(other.path.Start)
	b.Velocity = p.hit.Velocity
	b.Position, _, _ = gravity.Sweep(c.world.Grid, b.Shape, start, meeting.Position.Sub(start))
	p.hit = gravity.Hit{Velocity: b.Velocity, Speed: b.Velocity.Length(), Tile: b.Position.Tile(), Normal: meeting.Normal, Material: other.body.Material}
	p.creature, p.closing = other.body.ID, b.Velocity.Sub(theirs).Into(meeting.Normal)
	if p.midAir = meeting.Normal.Z > 0 && c.isFalling(other); !p.midAir {
		b.Stop(meeting.Normal, theirs)
	}
}

// isFalling reports whether a member, or whatever carries it, has been in the air in this tick.
func (c *crowd) isFalling(m *member) bool {
	if entry := c.entry(m); entry.HasComponent(components.Carried) {
		carrier := c.world.Body(components.Carried.GetValue(entry))
		return carrier != nil && carrier.Depth == 0 && carrier.Velocity.Z != 0
	}
	return !isSteered(&m.body.Body) && m.body.Depth == 0 && m.path.End.Z != m.path.Start.Z
}
