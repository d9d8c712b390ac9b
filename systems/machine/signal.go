package machine

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
)

// Link makes a machine listen to an entity that has a components.Signal. It gets
// the strongest signal of all that it listens to, at any distance, in the same tick.
func Link(w *ecs.World, sender, listener *donburi.Entry) error {
	if err := cmp.Or(CheckHas(w, sender, components.Signal), CheckHas(w, listener, components.Machine)); err != nil {
		return err
	}
	listener.AddComponent(components.Links)
	links := components.Links.Get(listener)
	if id := components.StableID.GetValue(sender); !slices.Contains(*links, id) {
		*links = append(*links, id)
	}
	w.KeepAwake()
	return nil
}

// Unlink undoes Link. So does removing the sender.
func Unlink(w *ecs.World, sender, listener *donburi.Entry) error {
	if err := cmp.Or(CheckHas(w, sender, components.Signal), CheckHas(w, listener, components.Links)); err != nil {
		return err
	}
	links, gone := components.Links.Get(listener), components.StableID.GetValue(sender)
	*links = slices.DeleteFunc(*links, func(id components.ID) bool { return id == gone })
	w.KeepAwake()
	return nil
}

// Signals is the system that gives each linked machine its signal. One whose last link has gone gets 0, and loses its Links.
func Signals(w *ecs.World) func() {
	listeners := ecs.NewQuery(w, components.Machine, components.Links)
	return func() {
		for entry := range listeners.All() {
			links, strongest := components.Links.Get(entry), components.SignalLevel(0)
			*links = slices.DeleteFunc(*links, func(id components.ID) bool {
				sender, ok := w.Find(id)
				if ok && sender.HasComponent(components.Signal) {
					strongest = max(strongest, components.Signal.GetValue(sender))
				}
				return !ok
			})
			components.Machine.Get(entry).Signal = min(strongest, components.FullSignal)
			if len(*links) == 0 {
				entry.RemoveComponent(components.Links)
			}
		}
	}
}
