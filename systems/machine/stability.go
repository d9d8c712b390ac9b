package machine

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// Stability finds the built machines that nothing holds up. It looks again only after terrain or machines have changed.
type Stability struct {
	world    *ecs.World
	machines *ecs.Table[stance]

	terrain, moves uint64 // the revisions that it last looked at
	hanging, held  []*donburi.Entry
	unheld         map[*donburi.Entry]bool
}

// stance is whether a machine of one tile had ground, when the terrain around it had some revision.
type stance struct {
	site     fluidgrid.Pos
	revision uint64 // 0 if it is not known
	anchored bool
}

// NewStability returns one for a world.
func NewStability(w *ecs.World) *Stability {
	s := &Stability{world: w, machines: ecs.NewTable[stance](w, nil, components.Machine), unheld: map[*donburi.Entry]bool{}}
	w.OnRestore(func() { indexOf(w).moves++ })
	return s
}

// Unsupported returns, in the order of their IDs, those with no ground under or beside them, and no chain of
// machines to one that has. The list is good until the next call.
func (s *Stability) Unsupported() []*donburi.Entry {
	_, terrain := s.world.Grid.Revisions()
	if moves := indexOf(s.world).moves; s.machines.Changed() || terrain != s.terrain || moves != s.moves {
		s.terrain, s.moves = terrain, moves
		s.findHanging()
		s.lendSupport()
	}
	return s.hanging
}

func (s *Stability) findHanging() {
	s.hanging = s.hanging[:0]
	for entry, known := range s.machines.All() {
		m := components.Machine.Get(entry)
		if !m.Built {
			continue
		}
		if revision := s.revisionAround(m.Site); known.revision != revision || known.site != m.Site || m.ReachEast|m.ReachSouth != 0 {
			*known = stance{m.Site, revision, s.anchored(entry)}
		}
		if !known.anchored {
			s.hanging = append(s.hanging, entry)
		}
	}
}

// revisionAround reaches past a second tile, to the owner of any housing beside that.
func (s *Stability) revisionAround(site fluidgrid.Pos) uint64 {
	grid := s.world.Grid
	box := site.Box().Grow(3).Intersect(grid.Bounds())
	return 1 + grid.TerrainRevision(box.Min) + grid.TerrainRevision(box.Max) +
		grid.TerrainRevision(fluidgrid.Pos{X: box.Min.X, Y: box.Max.Y}) + grid.TerrainRevision(fluidgrid.Pos{X: box.Max.X, Y: box.Min.Y})
}

// anyTile tries each that a machine takes up or has built.
func (s *Stability) anyTile(entry *donburi.Entry, test func(fluidgrid.Pos) bool) bool {
	boxes := [2]fluidgrid.Box{components.Machine.Get(entry).Footprint(), {Max: fluidgrid.Pos{Z: -1}}}
	if h := wholeHousing(entry); h != nil && h.Box() != boxes[0] {
		boxes[1] = h.Box()
	}
	for _, box := range boxes {
		for tile := range box.Tiles {
			if test(tile) {
				return true
			}
		}
	}
	return false
}

// anchored takes no housing for ground, or a door and a gear beside it would hold each other up.
func (s *Stability) anchored(entry *donburi.Entry) bool {
	grid := s.world.Grid
	bare := func(p fluidgrid.Pos) fluidgrid.Shape {
		if _, h := HousedIn(s.world, p); h != nil {
			return h.Replaced.Shape
		}
		return grid.Tile(p).Shape
	}
	ground := func(p fluidgrid.Pos) bool {
		return isGround(grid, p) && (bare(p) != fluidgrid.Open || bare(p.Below()).Solid())
	}
	return s.anyTile(entry, func(tile fluidgrid.Pos) bool {
		return ground(tile) || slices.ContainsFunc(sides[:4], func(side fluidgrid.Pos) bool { return ground(tile.Add(side)) })
	})
}

// touching is the six sides, and the four edges above and below: the top of a housing holds up what is beside that.
var touching = append(sides[:], []fluidgrid.Pos{
	{X: 1, Z: -1}, {Y: 1, Z: -1}, {X: -1, Z: -1}, {Y: -1, Z: -1}, {X: 1, Z: 1}, {Y: 1, Z: 1}, {X: -1, Z: 1}, {Y: -1, Z: 1},
}...)

// anyNeighbour tries each built machine that touches one.
func (s *Stability) anyNeighbour(entry *donburi.Entry, test func(*donburi.Entry) bool) bool {
	grid := s.world.Grid
	return s.anyTile(entry, func(tile fluidgrid.Pos) bool {
		for i, offset := range touching {
			next := tile.Add(offset)
			if lower := [...]fluidgrid.Pos{next, tile}[max(offset.Z, 0)]; i >= len(sides) && !grid.Tile(lower).Shape.Solid() {
				continue
			}
			if other := BuildingIn(s.world, next); other != nil && other != entry && test(other) {
				return true
			}
		}
		return false
	})
}

// lendSupport spreads out from those that touch an anchored machine, so that two cannot hold each other up in mid-air.
func (s *Stability) lendSupport() {
	clear(s.unheld)
	for _, entry := range s.hanging {
		s.unheld[entry] = true
	}
	hold := func(entry *donburi.Entry) bool {
		if s.unheld[entry] {
			s.unheld[entry], s.held = false, append(s.held, entry)
		}
		return false
	}
	for _, entry := range s.hanging {
		if s.unheld[entry] && s.anyNeighbour(entry, func(other *donburi.Entry) bool { return !s.unheld[other] }) {
			for hold(entry); len(s.held) > 0; {
				next := s.held[len(s.held)-1]
				s.held = s.held[:len(s.held)-1]
				s.anyNeighbour(next, hold)
			}
		}
	}
	s.hanging = slices.DeleteFunc(s.hanging, func(entry *donburi.Entry) bool { return !s.unheld[entry] })
}
