package survey

import (
	"fmt"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/systems/machine"
)

// Kind is what a part of the map is. Where a sample covers several, it is the last of them in this order, so that no river falls between two.
type Kind uint8

// The kinds.
const (
	Land       Kind = iota
	Floodplain      // planned, and dry
	Basin           // a lake, or a hollow in which rain gathers
	Sea
	Flood // water on a floodplain, or running over land
	River // a planned bed, wet or dry
)

// String returns the name in lower case.
func (k Kind) String() string {
	return [...]string{"land", "floodplain", "basin", "sea", "flood", "river", "no kind"}[min(k, River+1)]
}

// Sample is a square of the map, as its deepest column of that Kind is.
type Sample struct {
	Kind Kind
	// Hazard means that it has land which the sea could reach if it stood HazardHeight higher.
	Hazard      bool
	Tile        fluidgrid.Pos // at the top of the world
	Depth       int           // mB
	East, South int32         // the current at the surface, as in a Reading
}

func (s *Sample) outranks(other *Sample) bool {
	return s.Kind > other.Kind || s.Kind == other.Kind && s.Depth > other.Depth
}

// HazardHeight is the mB that a tsunami of the usual strength can climb a shore: twice its crest.
const HazardHeight = fluidgrid.UsualTsunami * fluidgrid.Full

// running is the speed, a tile in two seconds, at which water over land is a flood.
const running = 2500

// Survey is a map of the water under the open sky, at one tick.
type Survey struct {
	Tick          int64
	Spacing, X, Y int      // the tiles across a sample, and the samples each way
	Samples       []Sample // row by row
}

// Map surveys a world. It looks at every column, whatever the spacing. It sees only from above,
// so the Sea and a Hazard end at a bridge or a wall, even one with a way through.
func Map(w *ecs.World, spacing int) (*Survey, error) {
	if spacing < 1 || spacing > fluidgrid.MaxSide {
		return nil, fmt.Errorf("%w: spacing is %d, and must be from 1 to %d", fluidgrid.ErrInvalid, spacing, fluidgrid.MaxSide)
	}
	grid, size, level := w.Grid, w.Grid.Size(), w.Grid.Edges().SeaLevel
	s := &Survey{Tick: w.Tick(), Spacing: spacing, X: (size.X + spacing - 1) / spacing, Y: (size.Y + spacing - 1) / spacing}
	s.Samples = make([]Sample, s.X*s.Y)
	covers, offshore := coversOf(grid), landscape.ReachedBySea(grid, level)
	low := landscape.ReachedBySea(grid, min(level+HazardHeight, size.Z*fluidgrid.Full)) // nothing rises past the top of the world
	for x, y := range grid.Bounds().Columns() {
		sample, i := &s.Samples[y/spacing*s.X+x/spacing], y*size.X+x
		here := classify(grid, fluidgrid.Pos{X: x, Y: y, Z: size.Z - 1}, &covers, offshore[i])
		hazard := sample.Hazard || low[i] && !offshore[i]
		if first := x%spacing == 0 && y%spacing == 0; first || here.outranks(sample) {
			*sample = here
		}
		sample.Hazard = hazard
	}
	wind := machine.Wind(w)
	for i := range s.Samples {
		s.Samples[i].East, s.Samples[i].South = current(grid, s.Samples[i].Tile, wind)
	}
	return s, nil
}

func coversOf(grid *fluidgrid.Grid) (byMaterial [256]landscape.Cover) {
	for _, cover := range []landscape.Cover{landscape.Riverbed, landscape.Floodplain} {
		if material, ok := cover.Material(grid); ok {
			byMaterial[material] = cover
		}
	}
	return byMaterial
}

func classify(grid *fluidgrid.Grid, top fluidgrid.Pos, covers *[256]landscape.Cover, offshore bool) Sample {
	pool, fluid := grid.Drift(top)
	s, ground := Sample{Tile: top, Depth: int(pool.Surface - pool.Floor)}, top
	ground.Z = (grid.OpenFloor(top)-1+fluidgrid.Full)/fluidgrid.Full - 1
	wet, cover := s.Depth > 0 && s.Depth > grid.Fluid(fluid).Film, covers[grid.Tile(ground).Material]
	switch {
	case cover == landscape.Riverbed:
		s.Kind = River
	case offshore:
		s.Kind = Sea
	case wet && (cover == landscape.Floodplain || !grid.IsHollow(top) && max(pool.East, -pool.East, pool.South, -pool.South) > running):
		s.Kind = Flood
	case cover == landscape.Floodplain:
		s.Kind = Floodplain
	case wet || grid.IsHollow(top):
		s.Kind = Basin
	}
	return s
}
