package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
)

// script is what a scene adds to its world. It never changes once it is read,
// so forks share it; which actions are still to come follows from the tick.
type script struct {
	options Options
	named   []namedEntity  // by ID
	byName  map[string]int // into named
	actions []timedAction  // in order
	probes  []probe
	tiers   map[string]pipes.Tier // its own, and the game's
}

type probe struct {
	name string
	box  fluidgrid.Box
}

// scriptNote is the key of the world's Notes that keeps the script, so that any save of the world has it.
const scriptNote = "sluice.scene"

// scriptFile is a script as that note has it, in TOML. Its fields are part of the save format.
type scriptFile struct {
	Title  string
	Named  []namedEntity
	Tier   []tierKeys
	Action []map[string]any
	Probe  []probeKeys
}

type namedEntity struct {
	Name string
	ID   components.ID
	Kind string
}

// addScript reads the parts of a scene that outlast its loading.
func (s *Scene) addScript(f scriptFile, check func(timedAction) error) error {
	s.Title = f.Title
	return cmp.Or(s.addActions(f.Action, check), s.addProbes(f.Probe))
}

// startScript checks a new scene's script in full, and keeps it in the world's Notes.
func (s *Scene) startScript(f scriptFile) error {
	err := s.addScript(f, func(a timedAction) error {
		_, err := a.action(s, a.keys)
		return err
	})
	if err != nil {
		return err
	}
	text, err := toml.Marshal(f)
	s.World.Notes[scriptNote] = string(text)
	return err
}

// resumeScript reads the script of a world that is being loaded. A world that was never a scene has none.
func (s *Scene) resumeScript() error {
	var f scriptFile
	if _, err := decodeStrictly([]byte(s.World.Notes[scriptNote]), &f); err != nil {
		return fmt.Errorf("%w: its scene: %w", fluidgrid.ErrDamagedSave, err)
	}
	for _, entity := range f.Named {
		if _, err := s.kindOf(entity); err != nil {
			return inKey(fmt.Sprintf("entity %q", entity.Name), err)
		}
		s.addName(entity)
	}
	return cmp.Or(s.addTiers(f.Tier), s.addScript(f, func(timedAction) error { return nil })) // they were checked, against entities that may since have gone
}

func (s *script) kindOf(entity namedEntity) (Kind, error) {
	return lookUp("kind", entity.Kind, s.options.Kinds, builtInKinds)
}

func (s *script) addName(entity namedEntity) {
	s.byName[entity.Name], s.named = len(s.named), append(s.named, entity)
}

// nameOf works even after the entity has gone.
func (s *script) nameOf(id components.ID) string {
	if i, found := slices.BinarySearchFunc(s.named, id, func(e namedEntity, id components.ID) int { return cmp.Compare(e.ID, id) }); found {
		return s.named[i].Name
	}
	return fmt.Sprint("#", id)
}

func (s *Scene) addProbes(probes []probeKeys) error {
	taken := map[string]bool{}
	return each("probe", probes, func(keys probeKeys) error {
		if keys.Name == "" || taken[keys.Name] {
			return fmt.Errorf("name %q is missing or used twice", keys.Name)
		}
		taken[keys.Name] = true
		box, err := parseBox(s.World.Grid, keys.Box)
		if err != nil {
			return fmt.Errorf("%q: %w", keys.Name, err)
		}
		s.probes = append(s.probes, probe{keys.Name, box})
		return nil
	})
}
