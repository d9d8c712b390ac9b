package ecs

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

// kind is what a world knows of one type of component. It never changes, so forks share it.
type kind struct {
	component donburi.IComponentType
	index     int // in the world's kinds
	newColumn func() column

	// These are unset for a cosmetic component.
	name    string
	version int
	encode  func(*donburi.Entry, *bytes.Buffer) error
	decode  func(into column, version int, data []byte) error
}

func (k *kind) cosmetic() bool { return k.name == "" }

// Register makes a component part of the world's state: it is saved, rewound,
// forked, hashed and compared. The name and the version, from 1, are what a save
// calls it, so the order of registering does not matter. Registering it again
// in the same way does nothing.
//
// T must be plain data, with exported fields, that refers to entities by their
// components.ID. A field tagged `cbor:"-"` is left out, and comes back as zero.
// Adding a field needs no new version. For any other change, raise the version
// and give an Upgrade from each old one.
func Register[T any](w *World, name string, version int, component *donburi.ComponentType[T], upgrades ...Migration[T]) error {
	if name == "" || version < 1 || component == nil {
		return fmt.Errorf("cannot register %q at version %d: it needs a name, a version from 1, and a component", name, version)
	}
	flat, err := checkPlain(reflect.TypeFor[T]())
	if err != nil {
		return fmt.Errorf("cannot register %q, which is not plain data: %w", name, err)
	}
	decoders := map[int]func([]byte) (T, error){version: unmarshal[T]}
	for _, upgrade := range upgrades {
		if upgrade.from < 1 || upgrade.from >= version || decoders[upgrade.from] != nil {
			return fmt.Errorf("cannot register %q at version %d: the upgrade from %d is repeated, or not from an older version", name, version, upgrade.from)
		}
		decoders[upgrade.from] = upgrade.decode
	}

	k := &kind{component: component, name: name, version: version}
	if err := w.checkKind(k); err != nil {
		return err
	}
	k.newColumn = func() column {
		if flat {
			return &values[T]{component: component}
		}
		return &encodings[T]{component: component}
	}
	k.encode = func(entry *donburi.Entry, to *bytes.Buffer) error {
		return canonical.MarshalToBuffer(component.Get(entry), to)
	}
	k.decode = func(into column, version int, data []byte) error {
		if decoders[version] == nil {
			return fmt.Errorf("its version %d is %w: give an Upgrade from that to %d", version, ErrUnregistered, k.version)
		}
		value, err := decoders[version](data)
		if err != nil {
			return fmt.Errorf("%w: %s does not fit %v (%w): if that has changed, raise its version and give an Upgrade",
				fluidgrid.ErrInvalid, excerpt(describeValue(data), 0), component.Typ(), err)
		}
		return into.(typedColumn[T]).add(&value)
	}
	w.addKind(k)
	return nil
}

// Migration reads one old version of a component. Upgrade makes one.
type Migration[T any] struct {
	from   int
	decode func([]byte) (T, error)
}

// Upgrade lets Register read saves in which a component was at an older version, when its type was Old.
func Upgrade[Old, T any](version int, convert func(Old) T) Migration[T] {
	return Migration[T]{version, func(data []byte) (value T, err error) {
		old, err := unmarshal[Old](data)
		if err == nil {
			value = convert(old)
		}
		return value, err
	}}
}

// Cosmetic declares that some components, such as sprites, have no effect on
// the simulation. Saves, forks and the hash leave them out. Restore leaves them
// as they are, except that an entity which comes back has shallow copies of those it had.
//
// A cosmetic tag also marks an entity with no ID, such as a particle, as not meant to be saved.
func Cosmetic(w *World, types ...donburi.IComponentType) error {
	for _, component := range types {
		if err := w.checkKind(&kind{component: component}); err != nil {
			return err
		}
	}
	for _, component := range types {
		w.addKind(&kind{component: component, newColumn: func() column { return newUntyped(component) }})
	}
	return nil
}

func (w *World) checkKind(k *kind) error {
	switch old := w.kindOf(k.component); {
	case old != nil && old.name == k.name && old.version == k.version:
		return nil
	case old != nil && old.cosmetic():
		return fmt.Errorf("component %s is already declared cosmetic", describeComponent(k.component))
	case old != nil:
		return fmt.Errorf("component %s is already registered as %q, at version %d", describeComponent(k.component), old.name, old.version)
	case w.kindNamed(k.name) != nil:
		return fmt.Errorf("another component is already registered as %q", k.name)
	}
	return nil
}

func (w *World) addKind(k *kind) {
	if w.kindOf(k.component) == nil {
		k.index, w.kinds = len(w.kinds), append(w.kinds, k)
		clear(w.archetypes)
	}
}

func (w *World) kindOf(component donburi.IComponentType) *kind {
	return w.findKind(func(k *kind) bool { return k.component == component })
}

func (w *World) kindNamed(name string) *kind {
	return w.findKind(func(k *kind) bool { return k.name == name && !k.cosmetic() })
}

func (w *World) findKind(matches func(*kind) bool) *kind {
	if i := slices.IndexFunc(w.kinds, matches); i >= 0 {
		return w.kinds[i]
	}
	return nil
}

// describeComponent gives the Go type too, since donburi's name may be empty, or just "int".
func describeComponent(component donburi.IComponentType) string {
	return fmt.Sprintf("%q (%v)", component.Name(), component.Typ())
}
