package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// SpawnSluiceGate makes a sluice gate, which is at its setting at once.
func SpawnSluiceGate(w *ecs.World, tile fluidgrid.Pos, gate components.SluiceGateData) (*donburi.Entry, error) {
	if err := cmp.Or(checkGate(w.Grid, &gate), machine.CheckSite(w, tile)); err != nil {
		return nil, err
	}
	if shape := w.Grid.Tile(tile).Shape; shape.IsRamp() {
		return nil, machine.Obstructed(tile, shape)
	}
	leaf := fluidgrid.Tile{Shape: fluidgrid.Gate(gate.Eighths), Material: gate.Material}
	return buildWithLeaf(w, tile.Box(), leaf, components.SluiceGate, gate, gateHousing)
}

func gateHousing(gate *components.SluiceGateData) *components.Housing { return &gate.Housing }

func checkGate(grid *fluidgrid.Grid, gate *components.SluiceGateData) error {
	return cmp.Or(checkSetting("eighths", gate.Eighths, 0, 8), grid.CheckMaterial(gate.Material))
}

func sluiceGates(w *ecs.World) func() {
	unhouseOnRemove(w, components.SluiceGate, gateHousing)
	return machine.NewRunner(w, components.SluiceGate, func(t machine.Turn, gate *components.SluiceGateData) machine.Outcome {
		if checkGate(w.Grid, gate) != nil || !machine.Maintain(w.Grid, &gate.Housing) {
			return t.Is(components.Broken)
		}
		eighths := cmp.Or((int(t.Signal)+1)/2, gate.Eighths)
		return moveLeaf(w, t, &gate.Housing, t.Tile.Box(), fluidgrid.Tile{Shape: fluidgrid.Gate(eighths), Material: gate.Material})
	}).Step
}
