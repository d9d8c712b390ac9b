package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// StageActions is the system that carries out a scene's actions, before all the built-in ones.
const StageActions = "actions"

// Action reads and checks the keys of an [[action]], other than tick and do,
// while the scene loads. An error from the function that it returns becomes a Refused event.
type Action func(s *Scene, keys Keys) (do func() error, err error)

// Refused is the event of an action that the world would not allow. The run goes on.
type Refused struct {
	Tick   int64
	Action string
	Err    error
}

type timedAction struct {
	tick int64
	name string
	do   func() error
}

var builtInActions = map[string]Action{"fill": fillAction, "pour": pourAction, "set": setAction, "remove": removeAction}

// Pending returns how many actions are still to come.
func (s *Scene) Pending() int { return len(s.actions) }

func (s *Scene) addActions(tables []map[string]any) error {
	if err := each("action", tables, s.addAction); err != nil {
		return err
	}
	slices.SortStableFunc(s.actions, func(a, b timedAction) int { return cmp.Compare(a.tick, b.tick) })
	return s.World.Schedule.Before(ecs.StageSources, StageActions, func(w *ecs.World) func() {
		return func() {
			for ; len(s.actions) > 0 && s.actions[0].tick <= w.Tick(); s.actions = s.actions[1:] {
				if err := s.actions[0].do(); err != nil {
					ecs.Emit(w, Refused{w.Tick(), s.actions[0].name, err})
				}
			}
		}
	})
}

func (s *Scene) addAction(table map[string]any) error {
	common, rest, err := split[struct {
		Tick int64
		Do   string
	}](Keys{table}, "tick", "do")
	if err != nil {
		return err
	}
	if common.Tick < 1 {
		return fmt.Errorf("tick is %d, but the first step is 1", common.Tick)
	}
	action, err := lookUp("do", common.Do, s.options.Actions, builtInActions)
	if err != nil {
		return err
	}
	do, err := action(s, rest)
	s.actions = append(s.actions, timedAction{common.Tick, fold(common.Do), do})
	return err
}

func fillAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[fillKeys](keys)
	box, p, parseErr := k.parse(s.World.Grid)
	return func() error { return p.apply(s.World.Grid, box, fluidgrid.Displace) }, cmp.Or(err, parseErr)
}

func pourAction(s *Scene, keys Keys) (func() error, error) {
	grid := s.World.Grid
	k, err := Decode[struct {
		At    []int
		Fluid string
	}](keys)
	tile, tileErr := parseTile(grid, k.At)
	fluid, fluidErr := grid.FluidNamed(cmp.Or(k.Fluid, "water"))
	return func() error {
		poured, err := grid.Pour(tile, fluid, fluidgrid.Full)
		if err == nil && poured == 0 {
			err = fmt.Errorf("there is no room at %v", tile)
		}
		return err
	}, cmp.Or(err, tileErr, fluidErr)
}

// onEntity returns a named entity's kind, and an action on it that is refused once it has gone.
func (s *Scene) onEntity(name string, do func(*donburi.Entry) error) (Kind, func() error, error) {
	i, ok := s.byName[name]
	if !ok {
		return nil, nil, fmt.Errorf("entity: none is called %q", name)
	}
	return s.entities[i].kind, func() error {
		entry, ok := s.Entity(name)
		if !ok {
			return fmt.Errorf("%q: %w", name, ecs.ErrNoEntity)
		}
		return do(entry)
	}, nil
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
		if common.At != nil {
			if err := s.place(entry, tile); err != nil {
				return err
			}
		}
		settings.apply(entry)
		return nil
	})
	if err = cmp.Or(err, entityErr); err == nil {
		settings, err = kind(s.World, rest)
	}
	return do, err
}

// place moves an entity to a tile, where a body starts at rest.
func (s *Scene) place(entry *donburi.Entry, tile fluidgrid.Pos) error {
	if entry.HasComponent(components.Body) {
		body := components.Body.Get(entry)
		if err := s.World.CheckBody(tile, body.Size, body.Material); err != nil {
			return err
		}
		components.Position.SetValue(entry, gravity.BottomOf(tile))
		components.Velocity.SetValue(entry, gravity.Vec{})
	}
	if entry.HasComponent(components.Machine) {
		components.Machine.Get(entry).Tile = tile
	}
	return nil
}
