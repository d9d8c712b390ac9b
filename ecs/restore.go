package ecs

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Restore puts the world in the state of a snapshot, earlier or later, which
// can be used again. It may be of another world with the same Config and
// components, such as a fork or a loaded save. On an error nothing changes.
//
// The grid's cursors hear of the chunks that change. A simulated entity that
// the snapshot has too keeps its donburi.Entity; one that it lacks is removed,
// with no call to OnRemove; and one that has gone since is made anew, under its
// old ID. Entities with no ID, the schedule and subscriptions stay as they are.
func (w *World) Restore(snapshot *Snapshot) error {
	r, err := w.prepare(snapshot)
	if err != nil {
		return fmt.Errorf("cannot restore: %w", err)
	}
	w.restoring = true
	r.removeExtras()
	_ = w.Grid.Restore(snapshot.grid) // prepare has checked it
	w.progress = snapshot.progress
	r.alignRoster()
	for i := range snapshot.entities {
		r.restoreEntity(i)
	}
	w.bodies.tidy()
	w.events.restore(w, snapshot.events)
	w.restoring = false

	for _, h := range w.onRestore {
		h.run()
	}
	return nil
}

// restorer is one Restore under way.
type restorer struct {
	*World
	snapshot *Snapshot
	columns  []columnCursor // by the snapshot's kinds
	nextBody int
	recipes  map[*layout]recipe
}

type columnCursor struct {
	openColumn
	next int
}

// prepare does all that can fail.
func (w *World) prepare(snapshot *Snapshot) (*restorer, error) {
	if err := w.checkKeepable(); err != nil {
		return nil, err
	}
	if snapshot == nil {
		snapshot = &Snapshot{}
	}
	if err := w.Grid.CheckSnapshot(snapshot.grid); err != nil {
		return nil, err
	}
	if snapshot.settings != w.settings {
		return nil, fmt.Errorf("%w: the snapshot is of a world with %s, not %s", fluidgrid.ErrInvalid, snapshot.describe(), w.describe())
	}
	r := &restorer{World: w, snapshot: snapshot, columns: make([]columnCursor, len(snapshot.columns))}
	for i, k := range snapshot.kinds {
		if own := w.kindOf(k.component); !k.cosmetic() && (own == nil || own.cosmetic()) {
			return nil, fmt.Errorf("the snapshot's component %q is %w in this world", k.name, ErrUnregistered)
		}
		var err error
		if r.columns[i].openColumn, err = snapshot.columns[i].open(); err != nil {
			return nil, fmt.Errorf("component %q: %w", k.name, err)
		}
	}
	return r, nil
}

// removeExtras removes the entities that the snapshot lacks, and any that the game's donburi callbacks make meanwhile.
func (r *restorer) removeExtras() {
	for {
		var extras []donburi.Entity
		wanted := r.snapshot.entities
		for m := range r.roster.all() {
			for len(wanted) > 0 && wanted[0].id < m.id {
				wanted = wanted[1:]
			}
			if len(wanted) == 0 || wanted[0].id != m.id || r.knowsBirth(&wanted[0]) && wanted[0].birth != m.birth {
				extras = append(extras, m.entity)
			}
		}
		if len(extras) == 0 {
			return
		}
		for _, entity := range extras {
			r.Entities.Remove(entity)
		}
	}
}

func (r *restorer) knowsBirth(state *entityState) bool {
	return r.snapshot.from == r.World && state.birth != 0
}

// alignRoster gives the roster a member for each of the snapshot's entities. Those still to be made have no entity.
func (r *restorer) alignRoster() {
	r.roster.compact()
	wanted, last := r.snapshot.entities, len(r.roster.members)-1
	members := slices.Grow(r.roster.members, len(wanted)-last-1)[:len(wanted)]
	for i := len(wanted) - 1; i > last; i-- {
		switch id := wanted[i].id; {
		case last >= 0 && members[last].id == id:
			members[i], last = members[last], last-1
		case r.knowsBirth(&wanted[i]):
			members[i] = member{id: id, birth: wanted[i].birth}
		default:
			members[i] = member{id: id, birth: r.roster.nextBirth()}
		}
	}
	r.roster.members = members
}

func (r *restorer) restoreEntity(i int) {
	state := &r.snapshot.entities[i]
	made, exact := r.roster.members[i].entity == donburi.Null, false
	if made {
		var entity donburi.Entity
		entity, exact = r.create(state.layout)
		r.roster.members[i].entity = entity
		components.StableID.SetValue(r.Entities.Entry(entity), state.id)
	}
	m := &r.roster.members[i]
	entry := r.Entities.Entry(m.entity)
	if made || (m.body != nil) != state.isBody || !r.layoutOf(entry, m.body).same(state.layout) {
		r.reshape(m, entry, state, exact)
	}

	if m.adopted = state.adopted; state.isBody {
		b := &r.snapshot.bodies[r.nextBody]
		m.body.Body = gravity.Body{Position: b.Position, Velocity: b.Velocity, Data: b.Data}
		r.nextBody++
	}
	for _, k := range state.layout.kinds {
		c := &r.columns[k.index]
		c.put(c.next, entry)
		c.next++
	}
	for _, k := range state.layout.cosmetics {
		c := &r.columns[k.index]
		if made && r.snapshot.from == r.World { // another world must not share what they point to
			entry.AddComponent(k.component)
			c.put(c.next, entry)
		}
		c.next++
	}
}
