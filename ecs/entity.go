package ecs

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
)

// ErrNoEntity is the error for an entity that has been removed.
var ErrNoEntity = errors.New("the entity does not exist")

// roster is the simulated entities, in the order of their IDs.
type roster struct {
	members []member
	removed int    // members whose entity is donburi.Null
	births  uint64 // never rewound
}

type member struct {
	id      components.ID
	entity  donburi.Entity
	body    *Body
	adopted bool
	birth   uint64 // tells it from one that had its ID in a future that was rewound; no part of the state
}

func (r *roster) find(id components.ID) *member {
	members := r.members
	if len(members) == 0 || id < members[0].id || id > members[len(members)-1].id {
		return nil
	}
	// IDs rise by at least 1 a member, so where few have been removed there is little to search.
	last := components.ID(len(members) - 1)
	first, end := last-min(members[last].id-id, last), min(id-members[0].id, last)+1
	members = members[min(first, end):end]
	i, found := slices.BinarySearchFunc(members, id, func(m member, id components.ID) int { return cmp.Compare(m.id, id) })
	if !found || members[i].entity == donburi.Null {
		return nil
	}
	return &members[i]
}

// all yields the members that have not been removed, in the order of their IDs.
func (r *roster) all() iter.Seq[*member] {
	return func(yield func(*member) bool) {
		for i := range r.members {
			if m := &r.members[i]; m.entity != donburi.Null && !yield(m) {
				return
			}
		}
	}
}

func (r *roster) nextBirth() uint64 {
	r.births++
	return r.births
}

func (r *roster) compact() {
	if r.removed > 0 {
		r.members = slices.DeleteFunc(r.members, func(m member) bool { return m.entity == donburi.Null })
		r.removed = 0
	}
}

// Spawn makes a simulated entity: one with a stable ID, and the given
// components. Entities made straight through donburi, such as particles, are
// ignored by the simulation, the hash and saves.
//
// donburi reuses entries, so keep the entity's components.StableID and not the entry.
func (w *World) Spawn(types ...donburi.IComponentType) *donburi.Entry {
	entry := w.Entities.Entry(w.Entities.Create(components.StableID))
	w.enrol(entry, false)
	for _, componentType := range types {
		entry.AddComponent(componentType)
	}
	return entry
}

// Adopt makes a game's own entity a simulated one, if it is not yet, and returns its ID.
func (w *World) Adopt(entity donburi.Entity) (components.ID, error) {
	if !w.Entities.Valid(entity) {
		return 0, ErrNoEntity
	}
	if m := w.memberOf(entity); m != nil {
		return m.id, nil
	}
	entry := w.Entities.Entry(entity)
	if entry.HasComponent(components.StableID) {
		return 0, errors.New("the entity belongs to another ecs.World: close that one first")
	}
	entry.AddComponent(components.StableID)
	return w.enrol(entry, true), nil
}

// Find returns the entity with an ID, unless it has been removed. When one removal causes
// another, the second's callbacks do not find the first, since donburi cannot survive removing that again.
func (w *World) Find(id components.ID) (*donburi.Entry, bool) {
	m := w.roster.find(id)
	if outer := len(w.removing) - 1; m == nil || outer > 0 && slices.Contains(w.removing[:outer], id) {
		return nil, false
	}
	return w.Entities.Entry(m.entity), true
}

func (w *World) enrol(entry *donburi.Entry, adopted bool) components.ID {
	r := &w.roster
	if r.removed > len(r.members)/2 {
		r.compact()
	}
	w.lastID++
	r.members = append(r.members, member{id: w.lastID, entity: entry.Entity(), adopted: adopted, birth: r.nextBirth()})
	w.changed = true
	components.StableID.SetValue(entry, w.lastID)
	return w.lastID
}

// memberOf returns nil unless a valid entity is a simulated one of this world.
func (w *World) memberOf(entity donburi.Entity) *member {
	entry := w.Entities.Entry(entity)
	if !entry.HasComponent(components.StableID) {
		return nil
	}
	if m := w.roster.find(components.StableID.GetValue(entry)); m != nil && m.entity == entity {
		return m
	}
	return nil
}

// forget runs as donburi removes an entity.
func (w *World) forget(entity donburi.Entity) {
	going := w.memberOf(entity)
	if going == nil {
		return
	}
	if !w.restoring { // the snapshot has whatever they would put right
		w.removing = append(w.removing, going.id)
		defer func() { w.removing = w.removing[:len(w.removing)-1] }()
		for _, h := range w.onRemove {
			h.run(w.Entities.Entry(entity))
		}
	}
	if m := w.memberOf(entity); m != nil { // a callback may have moved the roster
		w.dropBody(m)
		m.entity, w.changed = donburi.Null, true
		w.roster.removed++
		w.removals++
	}
}

// release gives an adopted entity back to the game, and removes any other.
func (w *World) release(m member) {
	entry := w.Entities.Entry(m.entity)
	ours := append(allParts.types(), components.StableID)
	theirs := func(c donburi.IComponentType) bool { return !slices.Contains(ours, c) }
	if !m.adopted || !slices.ContainsFunc(entry.Archetype().ComponentTypes(), theirs) {
		entry.Remove()
		return
	}
	w.forget(m.entity)
	for _, component := range ours {
		entry.RemoveComponent(component)
	}
}
