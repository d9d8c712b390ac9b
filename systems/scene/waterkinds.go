package scene

import (
	"cmp"
	"errors"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

type faultKeys struct {
	strengthKeys
	Next *int64
}

var faultKind = machineKind(components.Fault, systems.SpawnFault, components.FaultData{},
	func(_ *Scene, k faultKeys) (func(*components.FaultData), error) {
		_, err := k.parse()
		return func(fault *components.FaultData) {
			setIfGiven(&fault.Strength, k.Strength)
			setIfGiven(&fault.Next, k.Next)
		}, cmp.Or(err, inRange("next", k.Next, 1, math.MaxInt64))
	})

type springKeys struct{ Catchment, Rate, Level *int }

var springKind = machineKind(components.Spring, systems.SpawnSpring, components.SpringData{Catchment: 600},
	func(_ *Scene, k springKeys) (func(*components.SpringData), error) {
		return func(spring *components.SpringData) {
			setIfGiven(&spring.Catchment, k.Catchment)
			setIfGiven(&spring.Rate, k.Rate)
			setIfGiven(&spring.Level, k.Level)
		}, cmp.Or(inRange("catchment", k.Catchment, 0, systems.LargestCatchment), inRange("rate", k.Rate, 1, systems.FastestSpring), inRange("level", k.Level, 1, math.MaxInt32))
	})

func boatKind(s *Scene, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		bodyKeys
		Oars []int32
	}](keys)
	applyBody, bodyErr := k.parse(s)
	if k.Oars != nil && len(k.Oars) != 2 {
		err = cmp.Or(err, errors.New("oars needs two numbers, [east, south], in units a tick"))
	}
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
			oak, _ := s.World.Grid.MaterialNamed("oak") // or else the first
			return systems.SpawnBoat(s.World, at, 0, oak)
		},
		Apply: func(entry *donburi.Entry) error {
			err := applyBody(entry)
			if err == nil && k.Oars != nil {
				components.Boat.SetValue(entry, components.BoatData{East: k.Oars[0], South: k.Oars[1]})
			}
			return err
		},
	}, cmp.Or(err, bodyErr)
}
