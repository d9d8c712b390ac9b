package ecs

import (
	"fmt"
	"io"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// worldVersion is that of worldRecord. Raise it with any change that an older reader would misread.
const worldVersion = 1

// worldRecord is the extra data of the grid's save. Its fields are the format: see docs/save-format.md.
type worldRecord struct {
	Version  int
	Tick     int64
	Seed     uint64
	Gravity  gravity.Rules
	LastID   components.ID
	Changed  bool
	Notes    map[string]string
	Versions map[string]int // of the components that the entities have
	Entities []entityRecord
}

// Save writes the whole world: the grid, every simulated entity with its
// registered components, and Notes. It writes nothing, and fails with
// ErrUnregistered, rather than leave anything out. To save without a pause,
// Fork and save the fork on another goroutine.
func (w *World) Save(out io.Writer) error {
	extra, err := w.encode()
	if err == nil {
		err = w.Grid.Save(out, extra)
	}
	if err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	return nil
}

func (w *World) encode() ([]byte, error) {
	if err := w.checkKeepable(); err != nil {
		return nil, err
	}
	if pending := w.events.pending(); len(pending) > 0 {
		return nil, fmt.Errorf("an event of type %v awaits the next step, and a save cannot hold one: save before emitting it, or after the step", pending[0].eventType())
	}
	world := worldRecord{
		Version: worldVersion, Tick: w.tick, Seed: w.seed, Gravity: w.gravity, LastID: w.lastID, Changed: w.changed,
		Notes: w.Notes, Versions: map[string]int{},
	}
	for record, err := range w.records() {
		if err != nil {
			return nil, err
		}
		for _, c := range record.Components {
			world.Versions[c.Name] = w.kindNamed(c.Name).version
		}
		world.Entities = append(world.Entities, record)
	}
	encoded, err := canonical.Marshal(world)
	if err != nil {
		return nil, err
	}
	if err := strict.Wellformed(encoded); err != nil {
		return nil, fmt.Errorf("%w: %w", fluidgrid.ErrSaveTooLarge, err)
	}
	return encoded, nil
}
