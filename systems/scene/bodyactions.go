package scene

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/dig"
)

func throwAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[struct {
		Entity string
		At     []int
	}](keys)
	tile, tileErr := parseTile(s.World.Grid, k.At)
	_, do, entityErr := s.onEntity(k.Entity, func(entry *donburi.Entry) error { return body.Throw(s.World, entry, tile) })
	return do, cmp.Or(err, entityErr, tileErr)
}

// launchAction is a knock or a shot, with the speed that it has by default.
func launchAction(launch func(*ecs.World, *donburi.Entry, fluidgrid.Pos, int32) error, usual int32) Action {
	return func(s *Scene, keys Keys) (func() error, error) {
		k, err := Decode[struct {
			Entity string
			At     []int
			Speed  *int32
		}](keys)
		tile, tileErr := parseTile(s.World.Grid, k.At)
		speed := usual
		setIfGiven(&speed, k.Speed)
		_, do, entityErr := s.onEntity(k.Entity, func(entry *donburi.Entry) error { return launch(s.World, entry, tile, speed) })
		return do, cmp.Or(err, entityErr, tileErr, inRange("speed", k.Speed, 1, s.World.Gravity().TerminalSpeed))
	}
}

var knockAction, shootAction = launchAction(body.Knock, gravity.TileWidth/2), launchAction(body.Shoot, gravity.TileWidth)

func dropAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[struct{ Entity string }](keys)
	_, do, entityErr := s.onEntity(k.Entity, func(entry *donburi.Entry) error { return body.Drop(s.World, entry) })
	return do, cmp.Or(err, entityErr)
}

func digAction(job dig.Job) Action {
	return func(s *Scene, keys Keys) (func() error, error) {
		k, err := Decode[struct {
			At           []int
			By, Material *string
		}](keys)
		tile, tileErr := parseTile(s.World.Grid, k.At)
		material, materialErr := named(k.Material, s.World.Grid.MaterialNamed)
		order := dig.Order{Job: job, Tile: tile}
		if setIfGiven(&order.Material, material); k.By == nil {
			return func() error { return order.Do(s.World) }, cmp.Or(err, tileErr, materialErr)
		}
		_, do, entityErr := s.onEntity(*k.By, func(entry *donburi.Entry) error {
			digger, err := body.Of(s.World, entry)
			if err == nil && !order.Reaches(s.World.Grid, digger.Position.Tile()) {
				err = fmt.Errorf("%q cannot %s at %v from %v", *k.By, job, tile, digger.Position.Tile())
			}
			if err != nil {
				return err
			}
			return order.Do(s.World)
		})
		return do, cmp.Or(err, tileErr, materialErr, entityErr)
	}
}
