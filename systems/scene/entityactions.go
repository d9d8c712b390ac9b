package scene

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/machine"
)

// onEntity returns a named entity's kind, and an action on it that is refused once it has gone.
func (s *Scene) onEntity(name string, do func(*donburi.Entry) error) (Kind, func() error, error) {
	i, ok := s.byName[name]
	if !ok {
		return nil, nil, fmt.Errorf("entity: none is called %q", name)
	}
	kind, err := s.kindOf(s.named[i])
	return kind, func() error {
		entry, ok := s.Entity(name)
		if !ok {
			return fmt.Errorf("%q: %w", name, ecs.ErrNoEntity)
		}
		return do(entry)
	}, err
}

func removeAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[struct{ Entity string }](keys)
	_, do, entityErr := s.onEntity(k.Entity, func(entry *donburi.Entry) error {
		entry.Remove()
		return nil
	})
	return do, cmp.Or(err, entityErr)
}

func setAction(s *Scene, keys Keys) (func() error, error) {
	common, rest, err := split[struct {
		Entity string
		At     []int
	}](keys, "entity", "at")
	var tile fluidgrid.Pos
	if err == nil && common.At != nil {
		tile, err = parseTile(s.World.Grid, common.At)
	}
	var settings Settings
	kind, do, entityErr := s.onEntity(common.Entity, func(entry *donburi.Entry) error {
		if common.At == nil {
			return settings.apply(entry)
		}
		return s.place(entry, tile, settings)
	})
	if err = cmp.Or(err, entityErr); err == nil {
		settings, err = kind(s, rest)
	}
	return do, err
}

// place moves an entity to a tile, where a body starts at rest, and applies some settings.
func (s *Scene) place(entry *donburi.Entry, tile fluidgrid.Pos, settings Settings) error {
	switch {
	case entry.HasComponent(components.Body):
		b, err := body.Of(s.World, entry)
		if err != nil {
			return err
		}
		before := b.Body
		if err = s.World.CheckBody(tile, b.Size, b.Material); err == nil {
			b.Position, b.Velocity, b.Mode = gravity.BottomOf(tile), gravity.Vec{}, gravity.Free
			err = settings.apply(entry)
		}
		if err != nil {
			b.Body = before
		}
		return err
	case entry.HasComponent(components.Machine):
		if err := machine.Move(s.World, entry, tile); err != nil {
			return err
		}
	case entry.HasComponent(components.Point):
		components.Point.Get(entry).Place = tile
	}
	return settings.apply(entry)
}
