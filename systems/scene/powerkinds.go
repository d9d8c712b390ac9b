package scene

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

func generatorKind(component *donburi.ComponentType[components.GeneratorData], spawn spawner[components.GeneratorData]) Kind {
	return machineKind(component, spawn, components.GeneratorData{},
		func(_ *Scene, k struct{ Power *int32 }) (func(*components.GeneratorData), error) {
			return func(generator *components.GeneratorData) { setIfGiven(&generator.Power, k.Power) }, inRange("power", k.Power, 1, math.MaxInt32)
		})
}

var gearKind = machineKind(components.Drive, spawnGear, components.DriveData{},
	func(_ *Scene, k struct{ Disengaged *bool }) (func(*components.DriveData), error) {
		return func(drive *components.DriveData) { setIfGiven(&drive.Disengaged, k.Disengaged) }, nil
	})

func spawnGear(w *ecs.World, at fluidgrid.Pos, _ components.DriveData) (*donburi.Entry, error) {
	return systems.SpawnGear(w, at)
}

var axes = map[string]components.Ports{"x": components.EastWest, "y": components.NorthSouth, "z": components.Vertical}

var axleKind = machineKind(components.Drive, spawnAxle, components.DriveData{Ports: components.EastWest},
	func(_ *Scene, k struct{ Axis *string }) (func(*components.DriveData), error) {
		ports, err := named(k.Axis, func(name string) (components.Ports, error) { return lookUp("axis", name, nil, axes) })
		return func(drive *components.DriveData) { setIfGiven(&drive.Ports, ports) }, err
	})

func spawnAxle(w *ecs.World, at fluidgrid.Pos, drive components.DriveData) (*donburi.Entry, error) {
	return systems.SpawnAxle(w, at, drive.Ports)
}
