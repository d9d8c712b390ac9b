package ecs

import (
	"cmp"
	"iter"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/sluice/sluice/components"
)

// Query finds the simulated entities that have some components. Unlike a
// donburi query, it gives them in the same order in every run, and the loop
// may add and remove entities and components.
type Query struct {
	world   *World
	types   []donburi.IComponentType
	query   *donburi.Query
	matches []match
}

type match struct {
	id     components.ID
	entity donburi.Entity
}

// NewQuery returns a query for the entities that have all of the components. Make it once, in a System.
func NewQuery(w *World, types ...donburi.IComponentType) *Query {
	types = append(slices.Clone(types), components.StableID)
	return &Query{world: w, types: types, query: donburi.NewQuery(filter.Contains(types...))}
}

// All yields, in the order of their IDs, the entities that matched when the loop began and still do.
func (q *Query) All() iter.Seq[*donburi.Entry] {
	return func(yield func(*donburi.Entry) bool) {
		matches := q.collect()
		for _, m := range matches {
			if entry := q.stillMatching(m.entity); entry != nil && !yield(entry) {
				break
			}
		}
		q.matches = matches
	}
}

// collect takes the buffer with it, so that a nested loop gets its own.
func (q *Query) collect() []match {
	matches := q.matches[:0]
	q.matches = nil
	for entry := range q.query.Iter(q.world.Entities) {
		if m := q.world.memberOf(entry.Entity()); m != nil {
			matches = append(matches, match{m.id, m.entity})
		}
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(a.id, b.id) })
	return matches
}

func (q *Query) stillMatching(entity donburi.Entity) *donburi.Entry {
	if !q.world.Entities.Valid(entity) {
		return nil
	}
	entry := q.world.Entities.Entry(entity)
	for _, componentType := range q.types {
		if !entry.HasComponent(componentType) {
			return nil
		}
	}
	return entry
}
