package scene

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
)

// bodyKeys is the keys that every body has.
type bodyKeys struct {
	Size, Width, Height *int32
	Velocity            []int
	Material, Carrier   *string
	walkKeys
}

func (k bodyKeys) parse(s *Scene) (apply func(*donburi.Entry) error, err error) {
	var velocity *gravity.Vec
	if k.Velocity != nil {
		var v fluidgrid.Pos
		v, err = parsePos("velocity", k.Velocity)
		narrow := func(n int) int32 { return int32(min(max(n, -math.MaxInt32), math.MaxInt32)) } // far past terminal speed
		velocity = &gravity.Vec{X: narrow(v.X), Y: narrow(v.Y), Z: narrow(v.Z)}
	}
	material, materialErr := named(k.Material, s.World.Grid.MaterialNamed)
	carrier, carrierErr := named(k.Carrier, s.idFinder("carrier", components.Body))
	applyWalk, walkErr := k.walkKeys.parse(s)
	return func(entry *donburi.Entry) error {
			if carrier != nil {
				by, _ := s.World.Find(*carrier)
				if err := body.PickUp(s.World, by, entry); err != nil {
					return inKey("carrier", err)
				}
			}
			data := components.Body.Get(entry)
			setIfGiven(&data.Size, k.Size)
			setIfGiven(&data.Width, k.Width)
			setIfGiven(&data.Height, k.Height)
			setIfGiven(&data.Material, material)
			setIfGiven(components.Velocity.Get(entry), velocity)
			return applyWalk(entry)
		}, cmp.Or(err, materialErr, carrierErr, walkErr, inRange("size", k.Size, 1, math.MaxInt32),
			inRange("width", k.Width, 0, gravity.MaxTiles*gravity.TileWidth), inRange("height", k.Height, 0, gravity.MaxTiles*gravity.LevelHeight))
}

type walkKeys struct {
	Goto  []int
	Moves []string
	Pace  *int
}

func (k walkKeys) parse(s *Scene) (apply func(*donburi.Entry) error, err error) {
	var goal fluidgrid.Pos
	if k.Goto != nil {
		goal, err = parsePos("goto", k.Goto)
		err = cmp.Or(err, inKey("goto", s.World.Grid.CheckPos(goal)))
	}
	var profile walk.Profile
	for _, name := range k.Moves {
		way, wayErr := choice[walk.Profile]("moves", &name)
		profile, err = profile|*way, cmp.Or(err, wayErr)
	}
	return func(entry *donburi.Entry) error {
		if k.Goto == nil && k.Moves == nil && k.Pace == nil {
			return nil
		}
		if k.Goto == nil && entry.HasComponent(components.WalkTo) {
			goal = components.WalkTo.Get(entry).Goal
		} else if k.Goto == nil {
			goal = components.Position.Get(entry).Tile()
		}
		if err := systems.WalkTo(s.World, entry, goal); err != nil {
			return err
		}
		errand := components.WalkTo.Get(entry)
		if setIfGiven(&errand.Pace, k.Pace); k.Moves != nil {
			errand.Profile = profile
		}
		return nil
	}, cmp.Or(err, inRange("pace", k.Pace, 1, systems.SlowestPace))
}

func creatureKind(s *Scene, keys Keys) (Settings, error) {
	k, err := Decode[struct {
		bodyKeys
		Swims, Gills *bool
		Breath       *int
	}](keys)
	applyBody, bodyErr := k.parse(s)
	return Settings{
		Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return systems.SpawnCreature(s.World, at, 0) },
		Apply: func(entry *donburi.Entry) error {
			if err := applyBody(entry); err != nil {
				return err
			}
			creature := components.Creature.Get(entry)
			setIfGiven(&creature.Swims, k.Swims)
			setIfGiven(&creature.Gills, k.Gills)
			setIfGiven(&creature.Breath, k.Breath)
			return nil
		},
	}, cmp.Or(err, bodyErr, inRange("breath", k.Breath, 1, math.MaxInt32))
}

// thingKind is a body that is not alive.
func thingKind(spawn func(*ecs.World, fluidgrid.Pos, int32, fluidgrid.Material) (*donburi.Entry, error)) Kind {
	return func(s *Scene, keys Keys) (Settings, error) {
		k, err := Decode[bodyKeys](keys)
		apply, bodyErr := k.parse(s)
		return Settings{
			Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) { return spawn(s.World, at, 0, fluidgrid.Granite) },
			Apply: apply,
		}, cmp.Or(err, bodyErr)
	}
}
