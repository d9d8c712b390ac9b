package systems

import (
	"cmp"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

const (
	// siphonLift is the most that a hose's crest can be over the upper surface, in mB.
	siphonLift = 8 * fluidgrid.Full
	// A siphon moves √(siphonBore × drop / (siphonEnds + length)) mB a tick: 42, for a drop of a tile through 8 of hose.
	siphonBore = 29
	siphonEnds = 8
	// siphonLevel is the difference, in mB, that counts as none: each pond is flat to 1.
	siphonLevel = 2
	longestHose = 4096 // tiles
)

// SpawnSiphon makes a siphon with one end in a tile. Its hose needs a clear way to the other.
func SpawnSiphon(w *ecs.World, tile fluidgrid.Pos, siphon components.SiphonData) (*donburi.Entry, error) {
	if err := machine.CheckSite(w, tile); err != nil {
		return nil, err
	}
	highest := siphon.Crest
	if highest == 0 {
		siphon.Crest, highest = max(tile.Z, siphon.End.Z), w.Grid.Size().Z-1
	}
	for ; ; siphon.Crest++ {
		if err := checkHose(w.Grid, tile, &siphon); err != nil {
			return nil, err
		}
		kink, found := findKink(w.Grid, tile, &siphon)
		if !found {
			return machine.BuildUnchecked(w, tile, components.Siphon, siphon), nil
		}
		if siphon.Crest == highest || kink.Z < siphon.Crest {
			return nil, fmt.Errorf("the hose is %w by the %v at %v", machine.ErrObstructed, w.Grid.Tile(kink).Shape, kink)
		}
	}
}

func checkHose(grid *fluidgrid.Grid, start fluidgrid.Pos, s *components.SiphonData) error {
	if s.End == start {
		return fmt.Errorf("%w: both ends of the siphon are at %v", fluidgrid.ErrInvalid, start)
	}
	if err := cmp.Or(grid.CheckPos(start), grid.CheckPos(s.End), checkSetting("crest", s.Crest, max(start.Z, s.End.Z), grid.Size().Z-1)); err != nil {
		return err
	}
	return checkSetting("the length of the hose", hoseLength(start, s), 1, longestHose)
}

func hoseLength(start fluidgrid.Pos, s *components.SiphonData) int {
	return 2*s.Crest - start.Z - s.End.Z + max(s.End.X-start.X, start.X-s.End.X) + max(s.End.Y-start.Y, start.Y-s.End.Y)
}

// findKink returns the first wall or floor that the hose would have to go through.
func findKink(grid *fluidgrid.Grid, start fluidgrid.Pos, s *components.SiphonData) (fluidgrid.Pos, bool) {
	last := start
	for p := range machine.Route(start, s.End, s.Crest) {
		switch shape := grid.Tile(p).Shape; {
		case shape.ClosedAbove(), p.Z > last.Z && shape.ClosedBelow():
			return p, true
		case p.Z < last.Z && grid.Tile(last).Shape.ClosedBelow():
			return last, true
		}
		last = p
	}
	return last, false
}

func siphons(w *ecs.World) func() {
	return machine.NewRunner(w, components.Siphon, func(t machine.Turn, s *components.SiphonData) machine.Outcome {
		if checkHose(w.Grid, t.Tile, s) != nil {
			return t.Is(components.Broken)
		}
		if kink, found := findKink(w.Grid, t.Tile, s); found {
			return machine.Because(components.Blocked, kink)
		}
		return runSiphon(w.Grid, t, s)
	}).Step
}

func runSiphon(grid *fluidgrid.Grid, t machine.Turn, s *components.SiphonData) machine.Outcome {
	levelAt := func(end fluidgrid.Pos) int { return end.Z*fluidgrid.Full + grid.Head(end) }
	intake, outlet, high, low := t.Tile, s.End, levelAt(t.Tile), levelAt(s.End)
	if low > high {
		intake, outlet, high, low = outlet, intake, low, high
	}
	fluid, _ := grid.Contents(intake)
	fault := heatFault(grid, fluid, intake)
	if !pooled(grid, intake) {
		fault = machine.Because(components.Dry, intake)
	} else if s.Crest*fluidgrid.Full-high > siphonLift {
		fault = machine.Because(components.TooHigh, fluidgrid.Pos{X: intake.X, Y: intake.Y, Z: s.Crest})
	}
	switch s.Primed = s.Primed && fault.Status == ""; {
	case fault.Status != "":
		return fault
	case !s.Primed:
		return t.Is(components.Unprimed)
	case high-low <= siphonLevel:
		return t.Is(components.Idle)
	}

	// It pushes, so it must let out at the surface, and on a level that has room.
	if pooled(grid, outlet) {
		if outlet = surfaceTile(grid, outlet); low >= (outlet.Z+1)*fluidgrid.Full && opensUpward(grid, outlet) {
			outlet = outlet.Above()
		}
	}
	flow := int(math.Sqrt(float64(siphonBore * (high - low) / (siphonEnds + hoseLength(t.Tile, s))))) // IEEE roots agree on every platform
	return deliver(grid, t, intake, outlet, fluid, min(max(flow, 1), (high-low)/2))
}

func opensUpward(grid *fluidgrid.Grid, tile fluidgrid.Pos) bool {
	return grid.Bounds().Contains(tile.Above()) && !grid.Tile(tile.Above()).Shape.ClosedBelow()
}
