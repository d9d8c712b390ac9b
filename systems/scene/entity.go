package scene

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// Kind reads and checks the keys of one kind of entity, other than name, kind
// and at. It is called for each [[entity]] of the kind, and whenever a "set"
// action on one is read.
type Kind func(w *ecs.World, keys Keys) (Settings, error)

// Settings is what some keys mean for an entity.
type Settings struct {
	// Spawn makes a simulated entity, as ecs.World.Spawn does.
	Spawn func(at fluidgrid.Pos) (*donburi.Entry, error)
	// Apply writes the keys that were given. It runs after Spawn, and for a "set" action.
	Apply func(entry *donburi.Entry)
}

func (s *Scene) addEntity(table map[string]any) error {
	common, rest, err := split[struct {
		Name, Kind string
		At         []int
	}](Keys{table}, "name", "kind", "at")
	if err == nil {
		err = s.spawn(common.Name, common.Kind, common.At, rest)
	}
	if common.Name != "" {
		return inKey(fmt.Sprintf("%q", common.Name), err)
	}
	return err
}

func (s *Scene) spawn(name, kindName string, at []int, keys Keys) error {
	if _, taken := s.byName[name]; taken {
		return errors.New("an earlier entity has the same name")
	}
	kind, err := lookUp("kind", kindName, s.options.Kinds, builtInKinds)
	if err != nil {
		return err
	}
	tile, err := parseTile(s.World.Grid, at)
	if err != nil {
		return err
	}
	settings, err := kind(s.World, keys)
	if err != nil {
		return err
	}
	entry, err := settings.Spawn(tile)
	if err != nil {
		return err
	}
	id, err := s.World.Adopt(entry.Entity())
	if err != nil {
		return err
	}
	settings.apply(entry)
	if name != "" {
		donburi.Add(entry, components.Name, &name)
		s.addName(namedEntity{name, id, fold(kindName)})
	}
	return nil
}

func (s Settings) apply(entry *donburi.Entry) {
	if s.Apply != nil {
		s.Apply(entry)
	}
}
