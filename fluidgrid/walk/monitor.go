package walk

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// Reach is how far from a tile that has changed a step may have: 1 for most, and this for a wagon on a ramp, or a stair under hatches.
const Reach = 3

// Monitor notices where passability changes for one profile: terrain, doors and their
// locks, and fluid that crosses that profile's limits. Fluid that only moves is no change.
type Monitor struct {
	view
	cursor *fluidgrid.Cursor
	wet    map[fluidgrid.Pos][]reach // by the corner of a chunk
	spare  []reach
}

// reach is the tiles of one pool that are hot, or deep in a way that matters.
type reach struct {
	tile // the lowest
	top  int16
	hot  bool
}

func (r reach) box() fluidgrid.Box {
	return fluidgrid.Box{Min: r.pos(), Max: tile{r.x, r.y, r.top}.pos()}
}

// NewMonitor returns one that has seen the grid as it is. Close it when it is no longer wanted.
func NewMonitor(grid *fluidgrid.Grid, profile Profile) *Monitor {
	m := &Monitor{view: view{grid: grid, profile: profile}, cursor: grid.NewCursor(), wet: map[fluidgrid.Pos][]reach{}}
	m.Changes(nil)
	return m
}

// Changes appends boxes around the tiles that have changed since the last call, a rewind included.
// Those for fluid are exact, and there is one for all the terrain of a chunk. Its cost follows the pools in chunks that have changed.
func (m *Monitor) Changes(boxes []fluidgrid.Box) []fluidgrid.Box {
	for chunk := range m.cursor.Changed() {
		if box, ok := m.cursor.Reshaped(chunk); ok {
			boxes = append(boxes, box)
		}
		before, now := m.wet[chunk.Min], m.reaches(chunk, m.spare[:0])
		if m.spare = now; !slices.Equal(before, now) {
			boxes, m.wet[chunk.Min] = appendDifferences(boxes, before, now), append(before[:0], now...)
		}
	}
	return boxes
}

// Close releases it.
func (m *Monitor) Close() { m.cursor.Close() }

func (m *Monitor) reaches(chunk fluidgrid.Box, found []reach) []reach {
	for bottom, pool := range m.grid.Pools(chunk) {
		top, hot := deepTop(pool), isHot(m.grid, pool)
		if hot {
			top = (pool.Surface - 1) / fluidgrid.Full
		} else if top >= bottom.Z && m.profile.has(Swimmer) && m.profile.has(Walker) && !m.profile.has(Wagon) && !m.hasBank(bottom) {
			bottom.Z++ // it can be on the bed, wet or dry
		}
		if top >= bottom.Z {
			found = append(found, reach{tileOf(bottom), int16(top), hot})
		}
	}
	return found
}

func (m *Monitor) hasBank(p fluidgrid.Pos) bool {
	return slices.ContainsFunc(compass[:4], func(side fluidgrid.Pos) bool {
		top := p.Add(side).Above()
		return m.grid.Bounds().Contains(top) && m.isBank(top)
	})
}

// appendDifferences merges two lists that are in the order of Grid.Pools.
func appendDifferences(boxes []fluidgrid.Box, a, b []reach) []fluidgrid.Box {
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && cmp.Or(cmp.Compare(b[0].y, a[0].y), cmp.Compare(b[0].x, a[0].x), cmp.Compare(a[0].z, b[0].z)) < 0 {
			a, b = b, a
		}
		first := a[0]
		if a = a[1:]; len(b) > 0 && b[0].tile == first.tile && b[0].hot == first.hot {
			first.z, first.top, b = min(first.top, b[0].top)+1, max(first.top, b[0].top), b[1:]
		}
		if first.z <= first.top {
			boxes = append(boxes, first.box())
		}
	}
	return boxes
}
