package solver

import (
	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// A halo is the ring of cells around a sheet's rows. It is copied from the
// neighbouring chunks before each pass, and is no part of the state.

// edgesOf returns the edges of a chunk that some cells of row y lie on, as for sheet.wetEdges.
func edgesOf(cells uint32, y int) uint8 {
	edges := uint8(cells&1)<<space.West | uint8(cells>>(ChunkSide-1))<<space.East
	if cells != 0 && y == 0 {
		edges |= 1 << space.North
	}
	if cells != 0 && y == ChunkSide-1 {
		edges |= 1 << space.South
	}
	return edges
}

func (c cell) edges() uint8 { return edgesOf(1<<(c.lane()-1), c.index/ChunkSide) }

var closedLanes, irregularLanes = lanesOf(kernel.Closed), lanesOf(kernel.Irregular)

func lanesOf(value int32) (lanes kernel.Lanes) {
	for i := range lanes {
		lanes[i] = value
	}
	return lanes
}

// pullLevels fills the east and south halos for kernel.Advance. Either neighbour may be nil.
// The kernel leaves alone the faces to one that has another fluid, or is held.
func (s *sheet) pullLevels(east, south *sheet, held [4]bool) {
	const halo = kernel.Width + 1
	inner := s.rows[1 : len(s.rows)-1]
	for y := range inner {
		row := &inner[y]
		if east == nil {
			row.Level[halo], row.Bed[halo] = 0, kernel.Closed
			continue
		}
		from := &east.rows[y+1]
		row.Level[halo], row.Bed[halo], row.Brim[halo] = from.Level[1], from.Bed[1], from.Brim[1]
		row.PullWest[halo] = from.PullWest[1]
		if east.fluid != s.fluid || held[space.East] {
			row.Brim[halo] = kernel.Irregular
		}
	}

	row := &s.rows[len(s.rows)-1]
	if south == nil {
		row.Level, row.Bed = kernel.Lanes{}, closedLanes
		return
	}
	from := &south.rows[1]
	copyCells(&row.Level, &from.Level)
	copyCells(&row.Bed, &from.Bed)
	copyCells(&row.Brim, &from.Brim)
	copyCells(&row.PullNorth, &from.PullNorth)
	if south.fluid != s.fluid || held[space.South] {
		row.Brim = irregularLanes
	}
}

// pullFlows fills the west and north halos for kernel.Apply. A neighbour that
// is asleep has no flows, and one without rows never had any.
func (s *sheet) pullFlows(west, north *sheet, held [4]bool) {
	if west != nil {
		for y := 1; y < len(s.rows)-1; y++ {
			row, from := &s.rows[y], &west.rows[y]
			row.FlowEast[0], row.VelocityEast[0] = from.FlowEast[kernel.Width], from.VelocityEast[kernel.Width]
			if held[space.West] {
				row.FlowEast[0] = 0
			}
		}
	}
	if north != nil {
		row, from := &s.rows[0], &north.rows[ChunkSide]
		copyCells(&row.FlowSouth, &from.FlowSouth)
		copyCells(&row.VelocitySouth, &from.VelocitySouth)
		if held[space.North] {
			row.FlowSouth = kernel.Lanes{}
		}
	}
}

// copyCells leaves out the halo lanes, which the neighbour may be writing.
func copyCells(to, from *kernel.Lanes) {
	*(*[kernel.Width]int32)(to[1:]) = [kernel.Width]int32(from[1:])
}
