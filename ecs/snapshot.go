package ecs

import (
	"fmt"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Snapshot is a world at one moment, in memory, for rollback and undo. The zero
// Snapshot is empty. Do not copy one: keep a ring of them, and take each again
// in its turn, which reuses its memory.
type Snapshot struct {
	_ noCopy

	grid *fluidgrid.Snapshot // nil if it is empty
	from *World
	progress
	settings

	entities []entityState // by ID
	bodies   []bodyState   // of those that have one
	kinds    []*kind
	columns  []column // by kind
	events   []queuer // those emitted since the last step
}

// noCopy makes go vet report a copy.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

type entityState struct {
	id              components.ID
	layout          *layout
	adopted, isBody bool
	birth           uint64 // 0 if it was loaded
}

type bodyState struct {
	Position, Velocity gravity.Vec
	Data               gravity.Data
	Undisturbed        bool `cbor:",omitempty"` // in formats 1 and 2; it is worked out now
}

func stateOf(b *Body) bodyState {
	return bodyState{Position: b.Position, Velocity: b.Velocity, Data: b.Data}
}

// Tick returns the world's tick when the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.tick }

// Snapshot copies the world's state into a snapshot, over what that held. Its
// time and memory follow the chunks that have changed since the last, and the
// number of entities. It fails with ErrUnregistered rather than leave anything out,
// and the snapshot is then as it was; but if a component's own MarshalBinary fails, it is left empty.
func (w *World) Snapshot(into *Snapshot) error {
	if err := w.checkKeepable(); err != nil {
		return fmt.Errorf("cannot take a snapshot: %w", err)
	}
	into.reset(w)
	for m := range w.roster.all() {
		entry := w.Entities.Entry(m.entity)
		l := w.layoutOf(entry, m.body)
		into.entities = append(into.entities, entityState{m.id, l, m.adopted, m.body != nil, m.birth})
		if m.body != nil {
			into.bodies = append(into.bodies, stateOf(m.body))
		}
		for _, k := range l.kinds {
			if err := into.columns[k.index].capture(entry); err != nil {
				return fmt.Errorf("cannot take a snapshot: %w", inComponent(m.id, k.name, err))
			}
		}
		for _, k := range l.cosmetics {
			_ = into.columns[k.index].capture(entry) // it is only an assignment
		}
	}
	into.progress, into.events, into.grid = w.progress, w.events.pending(), w.Grid.Snapshot()
	return nil
}

// reset leaves the snapshot empty, with a column for each of a world's kinds.
func (s *Snapshot) reset(w *World) {
	if s.from != w {
		s.columns = nil
	}
	for _, c := range s.columns {
		c.reset()
	}
	for _, k := range w.kinds[len(s.columns):] {
		s.columns = append(s.columns, k.newColumn())
	}
	s.grid, s.from, s.settings, s.kinds = nil, w, w.settings, w.kinds
	s.entities, s.bodies = s.entities[:0], s.bodies[:0]
}

func inComponent(id components.ID, name string, err error) error {
	return fmt.Errorf("entity %d, component %q: %w", id, name, err)
}
