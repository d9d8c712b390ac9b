package machine

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Stability finds the built machines that nothing holds up. It looks again only after terrain or machines have changed.
type Stability struct {
	world    *ecs.World
	housing  func(*donburi.Entry) *components.Housing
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

// NewStability returns one for a world. Housing returns a machine's, or nil: a machine does not stand on its own.
func NewStability(w *ecs.World, housing func(*donburi.Entry) *components.Housing) *Stability {
	s := &Stability{world: w, housing: housing, machines: ecs.NewTable[stance](w, nil, components.Machine), unheld: map[*donburi.Entry]bool{}}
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

// revisionAround reaches past a second tile.
func (s *Stability) revisionAround(site fluidgrid.Pos) uint64 {
	grid := s.world.Grid
	box := site.Box().Grow(2).Intersect(grid.Bounds())
	return 1 + grid.TerrainRevision(box.Min) + grid.TerrainRevision(box.Max) +
		grid.TerrainRevision(fluidgrid.Pos{X: box.Min.X, Y: box.Max.Y}) + grid.TerrainRevision(fluidgrid.Pos{X: box.Max.X, Y: box.Min.Y})
}

// anyTile tries each that a machine takes up or has built.
func (s *Stability) anyTile(entry *donburi.Entry, test func(tile fluidgrid.Pos, h *components.Housing) bool) bool {
	boxes, h := [2]fluidgrid.Box{components.Machine.Get(entry).Footprint(), {Max: fluidgrid.Pos{Z: -1}}}, s.housing(entry)
	if h != nil && (!h.Built || h.Lost) {
		h = nil
	} else if h != nil && h.Box() != boxes[0] {
		boxes[1] = h.Box()
	}
	for _, box := range boxes {
		for tile := range box.Tiles {
			if test(tile, h) {
				return true
			}
		}
	}
	return false
}

func (s *Stability) anchored(entry *donburi.Entry) bool {
	grid := s.world.Grid
	return s.anyTile(entry, func(tile fluidgrid.Pos, h *components.Housing) bool {
		own := func(p fluidgrid.Pos) bool { return h != nil && h.Box().Contains(p) }
		for _, side := range sides[:4] {
			if next := tile.Add(side); !own(next) && isGround(grid, next) {
				return true
			}
		}
		if own(tile) {
			return h.Replaced.Shape != fluidgrid.Open || grid.Tile(tile.Below()).Shape.Solid()
		}
		return gravity.Supports(grid, tile)
	})
}

// anyNeighbour tries each built machine that touches one.
func (s *Stability) anyNeighbour(entry *donburi.Entry, test func(*donburi.Entry) bool) bool {
	return s.anyTile(entry, func(tile fluidgrid.Pos, _ *components.Housing) bool {
		for _, side := range sides {
			if other, found := otherAt(s.world, tile.Add(side), entry); found && test(other) {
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
			s.held = s.held[:0]
			hold(entry)
			for i := 0; i < len(s.held); i++ {
				s.anyNeighbour(s.held[i], hold)
			}
		}
	}
	s.hanging = slices.DeleteFunc(s.hanging, func(entry *donburi.Entry) bool { return !s.unheld[entry] })
}
