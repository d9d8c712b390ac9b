package ecs

import (
	"cmp"
	"iter"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
)

// Table is a Query that keeps a T beside each entity, for a system's own notes.
// They are no part of the state, so they may save work but must not change a result.
type Table[T any] struct {
	world   *World
	types   []donburi.IComponentType
	dropped func(*T)

	rows     []row[T] // by ID
	sets     []entitySet
	examined int // how many of donburi's archetypes have been
	loops    int // under way
	arrivals []row[T]
}

type row[T any] struct {
	id        components.ID
	entity    donburi.Entity
	archetype unsafe.Pointer // that it was last seen to match in
	value     T
}

// entitySet is one of donburi's archetypes that matches, as it was when the rows were last brought up to date.
type entitySet struct {
	index    int
	entities []donburi.Entity
}

// NewTable returns a table of the entities that have all of the components. An
// entity's T starts as zero. Once it no longer matches, the next loop gives it to dropped, which may be nil.
func NewTable[T any](w *World, dropped func(*T), types ...donburi.IComponentType) *Table[T] {
	return &Table[T]{world: w, types: append(slices.Clone(types), components.StableID), dropped: dropped}
}

// All is Query.All, with each entity's T. That pointer is good until the next loop begins.
func (t *Table[T]) All() iter.Seq2[*donburi.Entry, *T] {
	return func(yield func(*donburi.Entry, *T) bool) {
		t.Changed()
		t.loops++
		rows, removals := t.rows, t.world.removals
		for i := range rows {
			r := &rows[i]
			if removals != t.world.removals && !t.world.Entities.Valid(r.entity) {
				continue
			}
			if entry := t.matching(r); entry != nil && !yield(entry, &r.value) {
				break
			}
		}
		t.loops-- // not deferred, which would make every loop allocate; a panic only costs later ones a copy
	}
}

// Changed reports whether any entity has come or gone since the last loop or call. It costs far less than a loop.
func (t *Table[T]) Changed() bool {
	changed := t.findArrivals()
	if changed {
		t.updateRows()
	}
	return changed
}

// matching returns the entry of a valid entity, if it still has the components.
func (t *Table[T]) matching(r *row[T]) *donburi.Entry {
	entry := t.world.Entities.Entry(r.entity)
	if set := entry.Archetype(); unsafe.Pointer(set) != r.archetype {
		if !t.matches(set.ComponentTypes()) {
			return nil
		}
		r.archetype = unsafe.Pointer(set)
	}
	return entry
}

func (t *Table[T]) matches(types []donburi.IComponentType) bool {
	return !slices.ContainsFunc(t.types, func(wanted donburi.IComponentType) bool { return !slices.Contains(types, wanted) })
}

// findArrivals lists the entities that are new to their place in an archetype, and
// reports whether any has come or gone. donburi gives no notice when components do.
func (t *Table[T]) findArrivals() (changed bool) {
	archetypes := t.world.Entities.Archetypes()
	for ; t.examined < len(archetypes); t.examined++ {
		if t.matches(archetypes[t.examined].ComponentTypes()) {
			t.sets = append(t.sets, entitySet{index: t.examined})
		}
	}
	for n := range t.sets {
		set := &t.sets[n]
		now := archetypes[set.index].Entities()
		if slices.Equal(now, set.entities) {
			continue
		}
		for i, entity := range now {
			if i < len(set.entities) && set.entities[i] == entity {
				continue
			}
			if m := t.world.memberOf(entity); m != nil {
				t.arrivals = append(t.arrivals, row[T]{id: m.id, entity: entity})
			}
		}
		set.entities, changed = append(set.entities[:0], now...), true
	}
	return changed
}

func (t *Table[T]) updateRows() {
	if t.loops > 0 { // an outer loop has them
		t.rows = slices.Clone(t.rows)
	}
	kept := 0
	for i := range t.rows {
		switch r := &t.rows[i]; {
		case t.world.Entities.Valid(r.entity) && t.matching(r) != nil:
			if kept++; kept <= i {
				t.rows[kept-1] = *r
			}
		case t.dropped != nil:
			t.dropped(&r.value)
		}
	}
	t.rows = slices.Delete(t.rows, kept, len(t.rows))

	byID := func(a, b row[T]) int { return cmp.Compare(a.id, b.id) }
	slices.SortFunc(t.arrivals, byID)
	inOrder := true
	for _, r := range t.arrivals {
		if _, known := slices.BinarySearchFunc(t.rows[:kept], r, byID); !known {
			inOrder = inOrder && (kept == 0 || t.rows[kept-1].id < r.id)
			t.rows = append(t.rows, r)
		}
	}
	if t.arrivals = t.arrivals[:0]; !inOrder {
		slices.SortFunc(t.rows, byID)
	}
}
