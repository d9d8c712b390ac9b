package ecs

import (
	"bytes"
	"iter"

	"github.com/fxamacker/cbor/v2"

	"github.com/sluice/sluice/components"
)

// Records are the entities as plain data, for saves and for Diff.
// Their fields are the save format: see docs/save-format.md before changing one.

type entityRecord struct {
	ID         components.ID
	Adopted    bool              `cbor:",omitempty"`
	Body       *bodyState        `cbor:",omitempty"`
	Detached   partSet           `cbor:",omitempty"` // the parts of the body that are among the components, or gone
	Components []componentRecord `cbor:",omitempty"` // by name
}

type componentRecord struct {
	_     struct{} `cbor:",toarray"`
	Name  string
	Value cbor.RawMessage
}

// records yields each simulated entity in the order of their IDs, leaving out components that are not registered.
func (w *World) records() iter.Seq2[entityRecord, error] {
	return func(yield func(entityRecord, error) bool) {
		for m := range w.roster.all() {
			if !yield(w.record(m)) {
				return
			}
		}
	}
}

func (w *World) record(m *member) (entityRecord, error) {
	entry := w.Entities.Entry(m.entity)
	l, record := w.layoutOf(entry, m.body), entityRecord{ID: m.id, Adopted: m.adopted}
	if m.body != nil {
		record.Body, record.Detached = new(stateOf(m.body)), allParts&^l.attached
	}
	for _, k := range l.kinds {
		var value bytes.Buffer
		if err := k.encode(entry, &value); err != nil {
			return record, inComponent(m.id, k.name, err)
		}
		record.Components = append(record.Components, componentRecord{Name: k.name, Value: value.Bytes()})
	}
	return record, nil
}
