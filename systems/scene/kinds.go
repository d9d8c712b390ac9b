package scene

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
)

var builtInKinds = map[string]Kind{
	"creature": creatureKind,
	"item":     thingKind(systems.SpawnItem),
	"machine":  thingKind(systems.SpawnMachine),
	"bucket":   thingKind(systems.SpawnBucket),

	"source": sourceKind, "drain": drainKind, "screw_pump": screwPumpKind, "pitcher_pump": pitcherPumpKind, "siphon": siphonKind,
	"well": wellKind, "dispenser": dispenserKind,

	"door": barrierKind(components.Door), "floodgate": barrierKind(components.Floodgate),
	"hatch": barrierKind(components.Hatch), "bridge": barrierKind(components.Bridge), "sluice_gate": sluiceGateKind,

	"water_wheel": generatorKind(components.WaterWheel, systems.SpawnWaterWheel),
	"windmill":    generatorKind(components.Windmill, systems.SpawnWindmill), "gear": gearKind, "axle": axleKind,

	"connector": connectorKind, "tank": tankKind, "water_pump": waterPumpKind, "boiler": boilerKind, "outlet": outletKind,

	"lever": leverKind, "plate": plateKind, "gauge": gaugeKind, "level_controller": levelControllerKind,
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
	}, cmp.Or(err, inRange("size", k.Size, 1, math.MaxInt32))
}

func creatureKind(s *Scene, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		bodyKeys
		Swims *bool
	}](keys)
	applyBody, bodyErr := k.parse()
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return systems.SpawnCreature(s.World, at, 0) },
		Apply: func(entry *donburi.Entry) error {
			applyBody(entry)
			setIfGiven(&components.Creature.Get(entry).Swims, k.Swims)
			return nil
		},
	}, cmp.Or(err, bodyErr)
}

// thingKind is a body that can be of any material.
func thingKind(spawn func(*ecs.World, fluidgrid.Pos, int32, fluidgrid.Material) (*donburi.Entry, error)) Kind {
	return func(s *Scene, keys Keys) (Settings, error) {
		k, err := Decode[struct {
			bodyKeys
			Material *string
		}](keys)
		applyBody, bodyErr := k.parse()
		material, materialErr := named(k.Material, s.World.Grid.MaterialNamed)
		return Settings{
			Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return spawn(s.World, at, 0, fluidgrid.Granite) },
			Apply: func(entry *donburi.Entry) error {
				applyBody(entry)
				setIfGiven(&components.Body.Get(entry).Material, material)
				return nil
			},
		}, cmp.Or(err, bodyErr, materialErr)
	}
}
