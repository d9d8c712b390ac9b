package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// Kind reads and checks the keys of one kind of entity, other than name, kind
// and at. It is called for each [[entity]] of the kind, and whenever a "set"
// action on one is read, perhaps on a fork; so it must use the scene that it is given.
type Kind func(s *Scene, keys Keys) (Settings, error)

// Settings is what some keys mean for an entity.
type Settings struct {
	// Spawn makes a simulated entity, as ecs.World.Spawn does.
	Spawn func(at fluidgrid.Pos) (*donburi.Entry, error)
	// Apply writes the keys that were given. It runs after Spawn, and for a "set" action, which an error refuses.
	Apply func(entry *donburi.Entry) error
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
	settings, err := kind(s, keys)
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
	if err := settings.apply(entry); err != nil {
		return err
	}
	if name != "" {
		donburi.Add(entry, components.Name, &name)
		s.addName(namedEntity{name, id, fold(kindName)})
	}
	return nil
}

func (s Settings) apply(entry *donburi.Entry) error {
	if s.Apply == nil {
		return nil
	}
	return s.Apply(entry)
}

// writing is an Apply that changes one component, and is never refused.
func writing[T any](component *donburi.ComponentType[T], write func(*T)) func(*donburi.Entry) error {
	return func(entry *donburi.Entry) error {
		write(component.Get(entry))
		return nil
	}
}

type linkKeys struct{ From, To string }

func (s *Scene) addLink(keys linkKeys) error {
	from, fromErr := s.entityCalled("from", keys.From)
	to, toErr := s.entityCalled("to", keys.To)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	return inKey(fmt.Sprintf("from %q to %q", keys.From, keys.To), machine.Link(s.World, from, to))
}

func (s *Scene) entityCalled(key, name string) (*donburi.Entry, error) {
	entry, ok := s.Entity(name)
	if !ok {
		return nil, fmt.Errorf("%s: no entity is called %q, or it comes later in the file", key, name)
	}
	return entry, nil
}
