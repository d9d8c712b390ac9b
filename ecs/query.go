package ecs

import (
	"iter"

	"github.com/yohamta/donburi"
)

// Query finds the simulated entities that have some components. Unlike a
// donburi query, it gives them in the same order in every run, and the loop
// may add and remove entities and components.
type Query struct{ table *Table[struct{}] }

// NewQuery returns a query for the entities that have all of the components. Make it once, in a System.
func NewQuery(w *World, types ...donburi.IComponentType) *Query {
	return &Query{NewTable[struct{}](w, nil, types...)}
}

// Changed is as for a Table.
func (q *Query) Changed() bool { return q.table.Changed() }

// All yields, in the order of their IDs, the entities that matched when the loop began and still do.
func (q *Query) All() iter.Seq[*donburi.Entry] {
	return func(yield func(*donburi.Entry) bool) {
		for entry := range q.table.All() {
			if !yield(entry) {
				return
			}
		}
	}
}
