package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/machine"
)

// LongestBridge is the most tiles that a bridge covers, each way.
const LongestBridge = 64

const floodgateTicks = 100

var closedShapes = [...]fluidgrid.Shape{
	components.Door: fluidgrid.Door, components.Floodgate: fluidgrid.Wall, components.Hatch: fluidgrid.Hatch, components.Bridge: fluidgrid.Floor,
}

// SpawnBarrier makes a door, a floodgate, a hatch or a bridge, which is open or
// closed at once. A hatch needs a tile with no floor, and a bridge needs open ones.
func SpawnBarrier(w *ecs.World, tile fluidgrid.Pos, barrier components.BarrierData) (*donburi.Entry, error) {
	if err := cmp.Or(checkBarrier(w.Grid, &barrier), machine.CheckSite(w, tile), machine.CheckVacant(w, spanOf(tile, &barrier), nil)); err != nil {
		return nil, err
	}
	if p, found := inTheWay(w.Grid, tile, &barrier); found {
		return nil, machine.Obstructed(p, w.Grid.Tile(p).Shape)
	}
	barrier.Waited = 0
	return buildWithLeaf(w, spanOf(tile, &barrier), leafOf(&barrier), components.Barrier, barrier, barrierHousing)
}

func barrierHousing(b *components.BarrierData) *components.Housing { return &b.Housing }

func checkBarrier(grid *fluidgrid.Grid, b *components.BarrierData) error {
	longest := 1
	if b.Kind == components.Bridge {
		longest = LongestBridge
	}
	return cmp.Or(
		checkSetting("kind of barrier", int(b.Kind), 0, int(components.Bridge)),
		checkSetting("length", b.Length, 0, longest),
		checkSetting("width", b.Width, 0, longest),
		grid.CheckMaterial(b.Material),
	)
}

func spanOf(tile fluidgrid.Pos, b *components.BarrierData) fluidgrid.Box {
	return fluidgrid.Box{Min: tile, Max: tile.Add(fluidgrid.Pos{X: max(b.Length, 1) - 1, Y: max(b.Width, 1) - 1})}
}

func leafOf(b *components.BarrierData) fluidgrid.Tile {
	switch {
	case b.Open || b.Ajar > 0:
		return fluidgrid.Tile{}
	case b.Locked && b.Kind == components.Door:
		return fluidgrid.Tile{Shape: fluidgrid.LockedDoor, Material: b.Material}
	default:
		return fluidgrid.Tile{Shape: closedShapes[b.Kind], Material: b.Material}
	}
}

// inTheWay finds terrain that a hatch or a bridge cannot close over.
func inTheWay(grid *fluidgrid.Grid, tile fluidgrid.Pos, b *components.BarrierData) (fluidgrid.Pos, bool) {
	for p := range spanOf(tile, b).Tiles {
		if shape := grid.Tile(p).Shape; b.Kind == components.Bridge && shape != fluidgrid.Open || b.Kind == components.Hatch && shape.ClosedBelow() {
			return p, true
		}
	}
	return tile, false
}

func barriers(w *ecs.World) func() {
	unhouseOnRemove(w, components.Barrier, barrierHousing)
	doorways := newDoorways(w)
	runner := machine.NewRunner(w, components.Barrier, func(t machine.Turn, b *components.BarrierData) machine.Outcome {
		b.Ajar = doorways.swing(t.Tile, b.Ajar)
		outcome := workBarrier(w, t, b)
		outcome.Again = outcome.Again || b.Ajar > 0 // until the walker in it goes
		return outcome
	})
	return func() {
		doorways.known = false
		runner.Step()
	}
}

func workBarrier(w *ecs.World, t machine.Turn, b *components.BarrierData) machine.Outcome {
	if t.Switched() {
		b.Open = t.Signal > 0
	}
	if checkBarrier(w.Grid, b) != nil || !machine.Maintain(w.Grid, &b.Housing) {
		return t.Is(components.Broken)
	}
	if b.Kind == components.Floodgate && b.Open == b.Housing.Built && b.Waited < floodgateTicks {
		b.Waited++
		return t.Is(components.Working)
	}
	span := spanOf(t.Tile, b)
	if t.Footprint() != span && machine.Cover(w, t.Entry, max(b.Length, 1), max(b.Width, 1)) != nil {
		return machine.Outcome{Status: components.Blocked, Culprit: span.Max, Again: true} // until the other machine goes
	}
	if b.Housing.Built && b.Housing.Box() != span {
		machine.Unhouse(w.Grid, &b.Housing)
	}
	if !b.Open && !b.Housing.Built {
		if p, found := inTheWay(w.Grid, t.Tile, b); found {
			return machine.Because(components.Blocked, p)
		}
	}
	if b.Kind == components.Hatch && b.Open && b.Housing.Built && w.Grid.Tile(t.Tile.Below()).Shape.IsRamp() {
		body.DropAll(w, span)
	}
	outcome := moveLeaf(w, t, &b.Housing, span, leafOf(b))
	if b.Open != b.Housing.Built {
		b.Waited = 0
	}
	return outcome
}
