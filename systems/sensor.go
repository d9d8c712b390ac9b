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

// plateTicks is how long a plate takes to reset.
const plateTicks = 99

// SpawnLever makes a lever, for machine.Link to wire to other machines.
func SpawnLever(w *ecs.World, tile fluidgrid.Pos, lever components.LeverData) (*donburi.Entry, error) {
	if err := checkSetting("strength", int(lever.Strength), 0, int(components.FullSignal)); err != nil {
		return nil, err
	}
	return machine.Build(w, tile, components.Lever, lever, components.Signal)
}

// SpawnPlate makes a pressure plate, which needs a range of depth, a mass, or both.
func SpawnPlate(w *ecs.World, tile fluidgrid.Pos, plate components.PlateData) (*donburi.Entry, error) {
	if err := checkPlate(&plate); err != nil {
		return nil, err
	}
	plate.Wait = 0
	return machine.Build(w, tile, components.Plate, plate, components.Signal)
}

func checkPlate(plate *components.PlateData) error {
	if !plate.OnDepth && plate.Grams == 0 {
		return fmt.Errorf("%w: nothing would press the plate: give it a range of depth, or a mass", fluidgrid.ErrInvalid)
	}
	return cmp.Or(
		checkSetting("least depth", plate.MinDepth, 0, 7),
		checkSetting("greatest depth", plate.MaxDepth, plate.MinDepth, 7),
		checkSetting("grams", plate.Grams, 0, math.MaxInt64),
	)
}

// SpawnGauge makes a gauge, which reads its own tile.
func SpawnGauge(w *ecs.World, tile fluidgrid.Pos) (*donburi.Entry, error) {
	return machine.Build(w, tile, components.Gauge, components.GaugeData{}, components.Signal)
}

// send sets a sensor's signal. It is Working while that is over 0, and otherwise has a status for being quiet.
func send(t machine.Turn, level components.SignalLevel, quiet components.Status) machine.Outcome {
	if components.Signal.SetValue(t.Entry, level); level == 0 {
		return t.Is(quiet)
	}
	return t.Is(components.Working)
}

func levers(w *ecs.World) func() {
	return machine.NewRunner(w, components.Lever, func(t machine.Turn, lever *components.LeverData) machine.Outcome {
		if !lever.On {
			return send(t, 0, components.Idle)
		}
		return send(t, min(cmp.Or(lever.Strength, components.FullSignal), components.FullSignal), components.Idle)
	}, components.Signal).Step
}

func plates(w *ecs.World) func() {
	return machine.NewRunner(w, components.Plate, func(t machine.Turn, plate *components.PlateData) machine.Outcome {
		_, mB := w.Grid.Contents(t.Tile)
		switch depth := fluidgrid.Sevenths(mB); {
		case checkPlate(plate) != nil:
			return send(t, 0, components.Broken)
		case plate.OnDepth && plate.MinDepth <= depth && depth <= plate.MaxDepth, plate.Grams > 0 && t.Grams >= plate.Grams:
			plate.Wait = plateTicks
		case plate.Wait > 0:
			plate.Wait--
		default:
			return send(t, 0, components.Idle)
		}
		return send(t, components.FullSignal, components.Idle)
	}, components.Signal).Step
}

func gauges(w *ecs.World) func() {
	return machine.NewRunner(w, components.Gauge, func(t machine.Turn, gauge *components.GaugeData) machine.Outcome {
		fluid, mB := w.Grid.Contents(t.Tile)
		pool, _ := w.Grid.Pool(t.Tile)
		*gauge = components.GaugeData{Fluid: fluid, MB: mB, Surface: pool.Surface, Depth: pool.Depth()}
		capacity := w.Grid.Tile(t.Tile).Shape.Capacity()
		switch {
		case capacity == 0:
			return send(t, 0, components.Blocked)
		case mB == 0:
			return send(t, 0, components.Dry)
		default:
			return send(t, 1+components.SignalLevel(mB*int(components.FullSignal-1)/capacity), components.Dry)
		}
	}, components.Signal).Step
}
