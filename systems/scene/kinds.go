package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
)

var builtInKinds = map[string]Kind{
	"creature":   creatureKind,
	"item":       thingKind(systems.SpawnItem),
	"machine":    thingKind(systems.SpawnMachine),
	"source":     sourceKind,
	"screw_pump": screwPumpKind,
}

// defaultRate is a source's mB a tick: two buckets a second.
const defaultRate = 100

// setIfGiven copies a key's value, if the key was there.
func setIfGiven[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// named looks up a name, if the key was there.
func named[T any](name *string, find func(string) (T, error)) (*T, error) {
	if name == nil {
		return nil, nil
	}
	found, err := find(*name)
	return &found, err
}

func atLeast[T int | int32](key string, value *T, least T) error {
	if value != nil && *value < least {
		return fmt.Errorf("%s is %d, and must be at least %d", key, *value, least)
	}
	return nil
}

// bodyKeys is the keys that every body has.
type bodyKeys struct {
	Size     *int32
	Velocity []int
}

func (k bodyKeys) parse() (apply func(*donburi.Entry), err error) {
	var velocity *gravity.Vec
	if k.Velocity != nil {
		var v fluidgrid.Pos
		v, err = parsePos("velocity", k.Velocity)
		narrow := func(n int) int32 { return int32(min(max(n, -math.MaxInt32), math.MaxInt32)) } // far past terminal speed
		velocity = &gravity.Vec{X: narrow(v.X), Y: narrow(v.Y), Z: narrow(v.Z)}
	}
	return func(entry *donburi.Entry) {
		setIfGiven(&components.Body.Get(entry).Size, k.Size)
		setIfGiven(components.Velocity.Get(entry), velocity)
	}, cmp.Or(err, atLeast("size", k.Size, 1))
}

func creatureKind(w *ecs.World, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		bodyKeys
		Swims *bool
	}](keys)
	applyBody, bodyErr := k.parse()
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return systems.SpawnCreature(w, at, 0) },
		Apply: func(entry *donburi.Entry) {
			applyBody(entry)
			setIfGiven(&components.Creature.Get(entry).Swims, k.Swims)
		},
	}, cmp.Or(err, bodyErr)
}

// thingKind is a body that can be of any material.
func thingKind(spawn func(*ecs.World, fluidgrid.Pos, int32, fluidgrid.Material) (*donburi.Entry, error)) Kind {
	return func(w *ecs.World, keys Keys) (Settings, error) {
		k, err := Decode[struct {
			bodyKeys
			Material *string
		}](keys)
		applyBody, bodyErr := k.parse()
		material, materialErr := named(k.Material, w.Grid.MaterialNamed)
		return Settings{
			Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return spawn(w, at, 0, fluidgrid.Granite) },
			Apply: func(entry *donburi.Entry) {
				applyBody(entry)
				setIfGiven(&components.Body.Get(entry).Material, material)
			},
		}, cmp.Or(err, bodyErr, materialErr)
	}
}

func sourceKind(w *ecs.World, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		Fluid *string
		Rate  *int
	}](keys)
	fluid, fluidErr := named(k.Fluid, w.Grid.FluidNamed)
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
			return systems.SpawnSource(w, at, components.SourceData{Fluid: fluidgrid.Water, Rate: defaultRate})
		},
		Apply: func(entry *donburi.Entry) {
			source := components.Source.Get(entry)
			setIfGiven(&source.Fluid, fluid)
			setIfGiven(&source.Rate, k.Rate)
		},
	}, cmp.Or(err, fluidErr, atLeast("rate", k.Rate, 0))
}

func screwPumpKind(w *ecs.World, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		Facing  *string
		Powered *bool
	}](keys)
	facing, facingErr := named(k.Facing, func(name string) (d fluidgrid.Direction, err error) {
		err = d.UnmarshalText([]byte(name))
		return d, inKey("facing", err)
	})
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
			var pump components.ScrewPumpData
			setIfGiven(&pump.Facing, facing)
			return systems.SpawnScrewPump(w, at, pump)
		},
		Apply: func(entry *donburi.Entry) {
			pump := components.ScrewPump.Get(entry)
			setIfGiven(&pump.Facing, facing)
			setIfGiven(&pump.Powered, k.Powered)
		},
	}, cmp.Or(err, facingErr)
}
