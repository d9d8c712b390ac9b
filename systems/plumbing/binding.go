package plumbing

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid/pipes"
)

// binding is a world's network. That is a cache of its points and pipes, and is made again after a restore.
type binding struct {
	world         *ecs.World
	points, pipes *ecs.Query
	network       *pipes.Network[components.ID]     // nil if it is out of date
	owned         map[components.ID][]components.ID // each machine's points, in order
}

func bindingOf(w *ecs.World) *binding {
	b := ecs.Shared(w, func(w *ecs.World) *binding {
		b := &binding{world: w, points: ecs.NewQuery(w, components.Point), pipes: ecs.NewQuery(w, components.Pipe)}
		w.OnRestore(func() { b.network = nil })
		w.OnRemove(func(entry *donburi.Entry) { b.current().forget(entry) })
		return b
	})
	return b.current()
}

func (b *binding) current() *binding {
	if b.network != nil {
		return b
	}
	vessels := vesselsOf(b.world)
	b.network, b.owned = pipes.New(b.world.Grid.Fluids(), vessels.find), map[components.ID][]components.ID{}
	for entry := range b.points.All() {
		b.addPoint(entry)
	}
	for entry := range b.pipes.All() {
		_ = b.network.Connect(idOf(entry), components.Pipe.GetValue(entry)) // one from a damaged save joins nothing
	}
	return b
}

func idOf(entry *donburi.Entry) components.ID { return components.StableID.GetValue(entry) }

func (b *binding) addPoint(entry *donburi.Entry) components.ID {
	id, point := idOf(entry), components.Point.Get(entry)
	if b.network.Add(id, point) == nil && point.Role != pipes.Connector {
		b.owned[point.Machine] = append(b.owned[point.Machine], id)
	}
	return id
}

// forget takes with an entity whatever cannot be without it.
func (b *binding) forget(entry *donburi.Entry) {
	id := idOf(entry)
	if entry.HasComponent(components.Pipe) {
		_ = b.network.Disconnect(id) // its point may have taken it already
	}
	if entry.HasComponent(components.Point) {
		b.forgetPoint(id, components.Point.Get(entry).Machine)
	}
	if points := b.owned[id]; points != nil {
		delete(b.owned, id)
		b.removeAll(points)
	}
}

func (b *binding) forgetPoint(id, machine components.ID) {
	var joined []components.ID
	for pipe := range b.network.Pipes(id) {
		joined = append(joined, pipe)
	}
	slices.Sort(joined) // for a game's own callbacks
	b.removeAll(joined)
	_ = b.network.Remove(id)
	if points := b.owned[machine]; points != nil {
		b.owned[machine] = slices.DeleteFunc(points, func(other components.ID) bool { return other == id })
	}
}

func (b *binding) removeAll(ids []components.ID) {
	for _, id := range ids {
		if entry, ok := b.world.Find(id); ok {
			entry.Remove()
		}
	}
}

// Flow is the system that takes a round of the pipes in every fifth tick. It also spills the vessels that are removed.
func Flow(w *ecs.World) func() {
	b := bindingOf(w)
	w.OnRemove(func(entry *donburi.Entry) { spill(w, entry) })
	w.AwakeWhile(func() bool { return b.current().network.Pending() })
	return func() {
		if b.current().network.Step(w.Tick()) > 0 {
			w.KeepAwake()
		}
	}
}
