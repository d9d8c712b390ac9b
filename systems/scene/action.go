package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/systems/dig"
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

var builtInActions = map[string]Action{
	"fill": fillAction, "pour": pourAction, "scoop": scoopAction, "release": releaseAction,
	"set": setAction, "remove": removeAction, "connect": connectAction, "disconnect": disconnectAction,
	"weather": weatherAction, "tsunami": tsunamiAction, "calm": calmAction, "budget": budgetAction, "pause": pauseAction(true), "resume": pauseAction(false),
	"throw": throwAction, "knock": knockAction, "shoot": shootAction, "drop": dropAction,
	"mine": digAction(dig.Mine), "carve": digAction(dig.Carve), "channel": digAction(dig.Channel),
	"construct_ramp": digAction(dig.Construct), "remove_ramp": digAction(dig.Remove),
}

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
