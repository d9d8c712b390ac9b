package ecs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"
	"github.com/yohamta/donburi"
	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/components"
)

// tracked is a component that counts in the hash.
type tracked struct {
	name      string
	component donburi.IComponentType
	encode    func(*cbor.Encoder, *donburi.Entry) error
}

// canonical encodes equal values as equal bytes, maps included.
var canonical = func() cbor.EncMode {
	mode, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		panic(err)
	}
	return mode
}()

// Track adds a component to the hash under a name that is the same in every
// run. Its exported fields count, on simulated entities. Bodies always count,
// and systems.Install tracks the other built-in components. Tracking one again does nothing.
func Track[T any](w *World, name string, component *donburi.ComponentType[T]) error {
	if slices.ContainsFunc(w.tracked, func(t tracked) bool { return t.component == donburi.IComponentType(component) }) {
		return nil
	}
	if slices.ContainsFunc(w.tracked, func(t tracked) bool { return t.name == name }) {
		return fmt.Errorf("another component is already tracked as %q", name)
	}
	if _, err := canonical.Marshal(new(T)); err != nil {
		return fmt.Errorf("cannot track %q, which is not plain data: %w", name, err)
	}
	w.tracked = append(w.tracked, tracked{name, component, func(encoder *cbor.Encoder, entry *donburi.Entry) error {
		return encoder.Encode(component.Get(entry))
	}})
	slices.SortFunc(w.tracked, func(a, b tracked) int { return strings.Compare(a.name, b.name) })
	return nil
}

// Hash digests the grid, the tick, and each simulated entity's ID, body and
// tracked components. Two worlds given the same calls have the same hash. It
// panics if a tracked component holds a function or a channel in an interface.
func (w *World) Hash() uint64 {
	hasher := xxh3.New()
	encoder := canonical.NewEncoder(hasher)
	must := func(err error) {
		if err != nil {
			panic(fmt.Errorf("ecs: cannot hash the world: %w", err))
		}
	}

	must(encoder.Encode([...]uint64{w.Grid.Hash(), uint64(w.tick), w.seed, uint64(w.roster.lastID)}))
	for _, m := range w.roster.members {
		if m.entity == donburi.Null {
			continue
		}
		must(encoder.Encode(m.id))
		if m.body != nil {
			must(encoder.Encode(bodyState(m.body)))
		}
		entry := w.Entities.Entry(m.entity)
		for _, t := range w.tracked {
			if entry.HasComponent(t.component) {
				must(encoder.Encode(t.name))
				must(t.encode(encoder, entry))
			}
		}
	}
	return hasher.Sum64()
}

type hashedBody struct {
	_      struct{} `cbor:",toarray"`
	Motion [6]int32
	Data   components.BodyData
}

func bodyState(b *Body) hashedBody {
	p, v := b.Position, b.Velocity
	return hashedBody{Motion: [...]int32{p.X, p.Y, p.Z, v.X, v.Y, v.Z}, Data: b.BodyData}
}
