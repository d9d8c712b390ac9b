package ecs

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
)

// recipe is how to make the entities of one layout.
type recipe struct {
	types []donburi.IComponentType
	// whole means that donburi's Create can take all the types at once, which is
	// several times faster. It panics on a set that it first met in another way.
	whole bool
}

// create makes an entity with the components of a layout, none of them attached
// to a body. It is exact unless the game's OnCreate has added others.
func (r *restorer) create(l *layout) (entity donburi.Entity, exact bool) {
	how, known := r.recipes[l]
	if !known {
		how = recipe{types: l.types(), whole: true}
		for _, set := range r.Entities.Archetypes() {
			how.whole = how.whole && !set.LayoutMatches(how.types)
		}
		if r.recipes == nil {
			r.recipes = map[*layout]recipe{}
		}
		r.recipes[l] = how
	}
	var entry *donburi.Entry
	if how.whole {
		entry = r.Entities.Entry(r.Entities.Create(how.types...))
	} else {
		entry = r.Entities.Entry(r.Entities.Create(components.StableID))
		for _, component := range how.types {
			entry.AddComponent(component)
		}
	}
	return entry.Entity(), len(entry.Archetype().ComponentTypes()) == len(how.types)
}

// reshape gives an entity the registered components and the body of a state, with any values.
func (r *restorer) reshape(m *member, entry *donburi.Entry, state *entityState, hasComponents bool) {
	if !hasComponents {
		have, wanted := r.layoutOf(entry, m.body), state.layout.types()
		for _, component := range have.types() {
			if !slices.Contains(wanted, component) || have.attached&^state.layout.attached&partOf(component) != 0 {
				entry.RemoveComponent(component)
			}
		}
		for _, component := range wanted {
			entry.AddComponent(component)
		}
	}
	if !state.isBody {
		r.dropBody(m)
		return
	}
	if m.body == nil {
		m.body = r.bodies.add(m.id)
		*m.body = Body{ID: m.id, Entity: m.entity}
	}
	m.body.attach(entry, state.layout.attached)
}
