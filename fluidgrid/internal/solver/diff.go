package solver

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// These compare two solvers of one size at one tick. Each returns the first
// tile that differs, and supposes that those before it in this file found none.

// DifferentTerrain finds a tile with another shape or material.
func (s *Solver) DifferentTerrain(other *Solver) (space.Pos, bool) {
	for index, c := range s.chunks {
		for z, l := range c.levels {
			if l.equal(other.chunks[index].levels[z]) {
				continue
			}
			for x, y := range s.chunkBox(index).Columns() {
				if p := (space.Pos{X: x, Y: y, Z: z}); s.Tile(p) != other.Tile(p) {
					return p, true
				}
			}
		}
	}
	return space.Pos{}, false
}

// DifferentChunks lists those whose fluid differs in any way.
func (s *Solver) DifferentChunks(other *Solver) (indices []int) {
	for index, c := range s.chunks {
		shared := c == other.chunks[index] &&
			s.stirring.has(index) == other.stirring.has(index) && s.uneven.has(index) == other.uneven.has(index)
		if !shared && s.fluidDigest(index) != other.fluidDigest(index) {
			indices = append(indices, index)
		}
	}
	return indices
}

// DifferentAmount finds a tile, in some chunks, with another amount of a fluid.
func (s *Solver) DifferentAmount(other *Solver, chunks []int) (space.Pos, space.Fluid, bool) {
	for _, index := range chunks {
		for x, y := range s.chunkBox(index).Columns() {
			for z := range s.Size.Z {
				for _, fluid := range s.densestFirst {
					if p := (space.Pos{X: x, Y: y, Z: z}); s.Amount(p, fluid) != other.Amount(p, fluid) {
						return p, fluid, true
					}
				}
			}
		}
	}
	return space.Pos{}, 0, false
}

// DifferentMotion finds a surface, in some chunks, that moves otherwise, and describes both.
func (s *Solver) DifferentMotion(other *Solver, chunks []int) (p space.Pos, ours, theirs string, found bool) {
	for _, index := range chunks {
		s.link(index)
		other.link(index)
		for x, y := range s.chunkBox(index).Columns() {
			for n, end := s.column(x, y).overlapping(0, s.sky()); n < end; n++ {
				r := newRef(x, y, n)
				if ours, theirs := s.motionOf(r), other.motionOf(r); !slices.Equal(ours, theirs) {
					surface := max(s.at(r).level()-1, s.at(r).floor)
					return space.Pos{X: x, Y: y, Z: int(surface / full)}, describeMotion(ours), describeMotion(theirs), true
				}
			}
		}
	}
	return p, "", "", false
}

// motionOf returns a span's planes, and then the velocities of its irregular faces.
func (s *Solver) motionOf(r ref) []int32 {
	var state cellState
	s.at(r).readState(s.at(r).index, &state)
	values := state[:]
	for _, f := range s.facesFrom(r) {
		if f.near != r {
			break
		}
		values = append(values, f.velocity)
	}
	return values
}

func describeMotion(values []int32) string {
	lanes := values[firstMotionPlane:]
	return fmt.Sprintf("velocities %v, pulls %v, unrest %d, under pressure %t",
		slices.Concat(lanes[:2], lanes[motionLanes:]), lanes[2:6], lanes[6], values[sealedPlane] != 0)
}

// DescribeSleep returns a chunk's corner, and what is left of its state once the rest has been compared.
func (s *Solver) DescribeSleep(index int) (space.Pos, string) {
	record := s.fluidRecord(index)
	text := fmt.Sprintf("moving %t, still for %d ticks, uneven %t", record.Stirring, record.StillFor, record.Uneven)
	for _, sh := range record.Sheets {
		text += fmt.Sprintf(", sheet %d of %s (live %t, wet edges %04b)", sh.Sheet, s.Fluids[sh.Fluid].Name, sh.Live, sh.WetEdges)
	}
	return s.chunkBox(index).Min, text
}
