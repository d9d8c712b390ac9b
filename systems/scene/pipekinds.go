package scene

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/plumbing"
)

func connectorKind(s *Scene, keys Keys) (Settings, error) {
	_, err := Decode[struct{}](keys)
	return Settings{Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
		id, err := plumbing.SpawnConnector(s.World, at)
		entry, _ := s.World.Find(id)
		return entry, err
	}}, err
}

func tankKind(s *Scene, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		Capacity, Amount *int
		Fluid            *string
		Only             []string
		Shut             *bool
	}](keys)
	fluid, fluidErr := named(k.Fluid, s.World.Grid.FluidNamed)
	only, onlyErr := parseFluidSet(s.World.Grid, k.Only)
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return systems.SpawnTank(s.World, at, pipes.Tank{}) },
		Apply: func(entry *donburi.Entry) error {
			tank := components.Tank.GetValue(entry)
			if fluid != nil && k.Amount == nil && tank.MB > 0 && *fluid != tank.Fluid {
				return fmt.Errorf("it holds %d mB of another fluid: give an amount too", tank.MB)
			}
			setIfGiven(&tank.Capacity, k.Capacity)
			setIfGiven(&tank.Fluid, fluid)
			setIfGiven(&tank.MB, k.Amount)
			setIfGiven(&tank.Fluids, only)
			setIfGiven(&tank.Shut, k.Shut)
			return systems.SetTank(s.World, entry, tank)
		},
	}, cmp.Or(err, fluidErr, onlyErr, inRange("capacity", k.Capacity, 1, systems.LargestTank), inRange("amount", k.Amount, 0, systems.LargestTank))
}

// parseFluidSet reads the key "only", if it was there. An empty list means any fluid.
func parseFluidSet(grid *fluidgrid.Grid, names []string) (*pipes.FluidSet, error) {
	if names == nil {
		return nil, nil
	}
	var set pipes.FluidSet
	for _, name := range names {
		fluid, err := grid.FluidNamed(name)
		if err != nil {
			return nil, inKey("only", err)
		}
		set |= pipes.Only(fluid)
	}
	return &set, nil
}

type shutKeys struct{ Shut *bool }

func outletKind(s *Scene, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		shutKeys
		Capacity *int
	}](keys)
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return systems.SpawnOutlet(s.World, at) },
		Apply: writing(components.Tank, func(tank *pipes.Tank) {
			setIfGiven(&tank.Shut, k.Shut)
			setIfGiven(&tank.Capacity, k.Capacity)
		}),
	}, cmp.Or(err, inRange("capacity", k.Capacity, 1, systems.LargestTank))
}

func waterPumpKind(s *Scene, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		sourceKeys
		shutKeys
	}](keys)
	fluid, fluidErr := named(k.Fluid, s.World.Grid.FluidNamed)
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
			return systems.SpawnWaterPump(s.World, at, components.WaterPumpData{})
		},
		Apply: func(entry *donburi.Entry) error {
			pump := components.WaterPump.Get(entry)
			setIfGiven(&pump.Fluid, fluid)
			setIfGiven(&pump.Rate, k.Rate)
			setIfGiven(&components.Tank.Get(entry).Shut, k.Shut)
			return nil
		},
	}, cmp.Or(err, fluidErr, inRange("rate", k.Rate, 1, systems.FastestWaterPump))
}

var boilerKind = machineKind(components.Boiler, systems.SpawnBoiler, components.BoilerData{},
	func(_ *Scene, k shutKeys) (func(*components.BoilerData), error) {
		return func(boiler *components.BoilerData) { setIfGiven(&boiler.Shut, k.Shut) }, nil
	})
