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

// Action reads and checks the keys of an [[action]], other than tick and do. It
// is called as the scene loads, and again when the action is due, perhaps on a
// fork; so it must use the scene that it is given. Only then is its result run,
// and an error from that becomes a Refused event.
type Action func(s *Scene, keys Keys) (do func() error, err error)

// Refused is the event of an action that the world would not allow. The run goes on.
type Refused struct {
	Tick   int64
	Action string
	Err    error
}

type timedAction struct {
	tick   int64
	name   string
	action Action
	keys   Keys
}

var builtInActions = map[string]Action{"fill": fillAction, "pour": pourAction, "set": setAction, "remove": removeAction}

// Pending returns how many actions are still to come.
func (s *Scene) Pending() int { return len(s.actionsFrom(s.World.Tick() + 1)) }

func (s *script) actionsFrom(tick int64) []timedAction {
	i, _ := slices.BinarySearchFunc(s.actions, tick, func(a timedAction, tick int64) int { return cmp.Compare(a.tick, tick) })
	return s.actions[i:]
}

func (s *Scene) actionSystem(w *ecs.World) func() {
	scene := s.on(w)
	return func() {
		for _, due := range scene.actionsFrom(w.Tick()) {
			if due.tick > w.Tick() {
				return
			}
			do, err := due.action(scene, due.keys)
			if err == nil {
				err = do()
			}
			if err != nil {
				ecs.Emit(w, Refused{due.tick, due.name, err})
			}
		}
	}
}

func (s *script) addActions(tables []map[string]any, check func(timedAction) error) error {
	err := each("action", tables, func(table map[string]any) error {
		action, err := s.readAction(table)
		if err != nil {
			return err
		}
		s.actions = append(s.actions, action)
		return check(action)
	})
	slices.SortStableFunc(s.actions, func(a, b timedAction) int { return cmp.Compare(a.tick, b.tick) })
	return err
}

func (s *script) readAction(table map[string]any) (timedAction, error) {
	common, rest, err := split[struct {
		Tick int64
		Do   string
	}](Keys{table}, "tick", "do")
	if err == nil && common.Tick < 1 {
		err = fmt.Errorf("tick is %d, but the first step is 1", common.Tick)
	}
	action, lookUpErr := lookUp("do", common.Do, s.options.Actions, builtInActions)
	return timedAction{common.Tick, fold(common.Do), action, rest}, cmp.Or(err, lookUpErr)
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
