package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

type barrierKeys struct {
	Open, Locked  *bool
	Material      *string
	Length, Width *int
}

func barrierKind(kind components.BarrierKind) Kind {
	return machineKind(components.Barrier, systems.SpawnBarrier, components.BarrierData{Kind: kind},
		func(s *Scene, k barrierKeys) (func(*components.BarrierData), error) {
			material, err := named(k.Material, s.World.Grid.MaterialNamed)
			if kind != components.Bridge && (k.Length != nil || k.Width != nil) {
				err = errors.New("only a bridge has a length and a width")
			}
			return func(barrier *components.BarrierData) {
				setIfGiven(&barrier.Open, k.Open)
				setIfGiven(&barrier.Locked, k.Locked)
				setIfGiven(&barrier.Material, material)
				setIfGiven(&barrier.Length, k.Length)
				setIfGiven(&barrier.Width, k.Width)
			}, cmp.Or(err, inRange("length", k.Length, 1, systems.LongestBridge), inRange("width", k.Width, 1, systems.LongestBridge))
		})
}

type sluiceGateKeys struct {
	Eighths  *int
	Material *string
}

var sluiceGateKind = machineKind(components.SluiceGate, systems.SpawnSluiceGate, components.SluiceGateData{},
	func(s *Scene, k sluiceGateKeys) (func(*components.SluiceGateData), error) {
		material, err := named(k.Material, s.World.Grid.MaterialNamed)
		return func(gate *components.SluiceGateData) {
			setIfGiven(&gate.Eighths, k.Eighths)
			setIfGiven(&gate.Material, material)
		}, cmp.Or(err, inRange("eighths", k.Eighths, 0, 8))
	})

type leverKeys struct {
	On       *bool
	Strength *int
}

var leverKind = machineKind(components.Lever, systems.SpawnLever, components.LeverData{},
	func(_ *Scene, k leverKeys) (func(*components.LeverData), error) {
		return func(lever *components.LeverData) {
			if setIfGiven(&lever.On, k.On); k.Strength != nil {
				lever.Strength = components.SignalLevel(*k.Strength)
			}
		}, inRange("strength", k.Strength, 1, int(components.FullSignal))
	})

type plateKeys struct {
	Depth []int
	Grams *int64
}

var plateKind = machineKind(components.Plate, systems.SpawnPlate, components.PlateData{},
	func(_ *Scene, k plateKeys) (_ func(*components.PlateData), err error) {
		if d := k.Depth; d != nil && (len(d) != 2 || d[0] < 0 || d[0] > d[1] || d[1] > 7) {
			return func(*components.PlateData) {}, fmt.Errorf("depth is %v, and must be [least, most], in sevenths from 0 to 7", d)
		}
		return func(plate *components.PlateData) {
			if setIfGiven(&plate.Grams, k.Grams); k.Depth != nil {
				plate.OnDepth, plate.MinDepth, plate.MaxDepth = true, k.Depth[0], k.Depth[1]
			}
		}, inRange("grams", k.Grams, 0, math.MaxInt64)
	})

func gaugeKind(s *Scene, keys Keys) (Settings, error) {
	_, err := Decode[struct{}](keys)
	return Settings{Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return systems.SpawnGauge(s.World, at) }}, err
}

type levelControllerKeys struct {
	Gauge, Gate *string
	Level       *int
	Feeds       *bool
}

var levelControllerKind = machineKind(components.LevelController, spawnLevelController, components.LevelControllerData{Level: -1},
	func(s *Scene, k levelControllerKeys) (func(*components.LevelControllerData), error) {
		gauge, gaugeErr := named(k.Gauge, s.idFinder("gauge", components.Gauge))
		gate, gateErr := named(k.Gate, s.idFinder("gate", components.SluiceGate))
		return func(controller *components.LevelControllerData) {
			setIfGiven(&controller.Gauge, gauge)
			setIfGiven(&controller.Gate, gate)
			setIfGiven(&controller.Level, k.Level)
			setIfGiven(&controller.Feeds, k.Feeds)
		}, cmp.Or(gaugeErr, gateErr, inRange("level", k.Level, 0, s.World.Grid.Size().Z*fluidgrid.Full))
	})

func spawnLevelController(w *ecs.World, at fluidgrid.Pos, c components.LevelControllerData) (*donburi.Entry, error) {
	if c.Gauge == 0 || c.Gate == 0 || c.Level < 0 {
		return nil, errors.New("it needs gauge, gate and level")
	}
	return systems.SpawnLevelController(w, at, c)
}

func (s *Scene) idFinder(key string, component donburi.IComponentType) func(string) (components.ID, error) {
	return func(name string) (components.ID, error) {
		entry, err := s.entityCalled(key, name)
		if err != nil {
			return 0, err
		}
		if !entry.HasComponent(component) {
			return 0, fmt.Errorf("%s: %q is no %s", key, name, component.Name())
		}
		return components.StableID.GetValue(entry), nil
	}
}
