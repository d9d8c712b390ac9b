package ecs

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

// EntityPart is the part that Diff compares after those of the grid.
const EntityPart fluidgrid.Part = "entity"

// Difference is where two worlds part: a Part and perhaps a Tile, or an entity.
type Difference struct {
	fluidgrid.Difference
	Entity    components.ID
	Component string // as it was registered; empty if only one world has the entity
}

// String says it in one line, such as `entity 3, component "purse": {"Gold": 5}, against {"Gold": 6}`.
func (d *Difference) String() string {
	switch {
	case d.Part != EntityPart:
		return d.Difference.String()
	case d.Component == "":
		return fmt.Sprintf("entity %d: %s, against %s", d.Entity, d.A, d.B)
	default:
		return fmt.Sprintf("entity %d, component %q: %s, against %s", d.Entity, d.Component, d.A, d.B)
	}
}

// Diff returns the first difference between two worlds, or nil if there is none
// in what Hash covers. It takes the grid first, and then entities by ID.
// Neither world may be in use by another goroutine. It panics where Hash would.
func Diff(a, b *World) *Difference {
	inPart := func(part fluidgrid.Part, ours, theirs string) *Difference {
		return &Difference{Difference: fluidgrid.Difference{Part: part, A: ours, B: theirs}}
	}
	if a.settings != b.settings {
		return inPart(fluidgrid.ConfigPart, a.describe(), b.describe())
	}
	if a.tick != b.tick {
		return inPart(fluidgrid.TickPart, fmt.Sprint(a.tick), fmt.Sprint(b.tick))
	}
	if d := fluidgrid.Diff(a.Grid, b.Grid); d != nil {
		return &Difference{Difference: *d}
	}
	return diffEntities(a, b)
}

func diffEntities(a, b *World) *Difference {
	next, stop := iter.Pull2(b.records())
	defer stop()
	oneSided := func(id components.ID) *Difference {
		return inEntity(id, "", a.describeEntity(id), b.describeEntity(id))
	}
	for ours, err := range a.records() {
		theirs, theirErr, ok := next()
		switch {
		case !ok:
			return oneSided(ours.ID)
		case ours.ID != theirs.ID:
			return oneSided(min(ours.ID, theirs.ID))
		}
		if d := diffComponents(ours.ID, componentsOf(must(ours, err)), componentsOf(must(theirs, theirErr))); d != nil {
			return d
		}
	}
	if theirs, _, ok := next(); ok {
		return oneSided(theirs.ID)
	}
	if a.lastID != b.lastID {
		return oneSided(min(a.lastID, b.lastID) + 1)
	}
	return nil
}

// componentsOf lists a body's parts among the rest. One that donburi has detached shows as both values.
func componentsOf(record entityRecord) map[string][]byte {
	values := map[string][]byte{}
	if b := record.Body; b != nil {
		values[positionName], values[velocityName] = must(canonical.Marshal(b.Position)), must(canonical.Marshal(b.Velocity))
		values[bodyName] = must(canonical.Marshal(b.Data))
		for i, name := range [...]string{positionName, velocityName, bodyName} {
			if record.Detached&(1<<i) != 0 {
				values[name] = append(values[name], must(canonical.Marshal("detached"))...)
			}
		}
	}
	for _, c := range record.Components {
		values[c.Name] = append(values[c.Name], c.Value...)
	}
	return values
}

func diffComponents(id components.ID, ours, theirs map[string][]byte) *Difference {
	if maps.EqualFunc(ours, theirs, bytes.Equal) {
		return nil
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(ours)), maps.Keys(theirs))
	name := slices.Min(slices.DeleteFunc(names, func(name string) bool { return bytes.Equal(ours[name], theirs[name]) }))
	a, b, same := describeValue(ours[name]), describeValue(theirs[name]), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return inEntity(id, name, excerpt(a, same), excerpt(b, same))
}

// excerpt cuts a long value down to what is around one place in it. Values are described in ASCII.
func excerpt(text string, at int) string {
	const reach = 80
	if end := at + reach; end < len(text) {
		text = text[:end] + "…"
	}
	if at > reach {
		text = "…" + text[at-reach:]
	}
	return text
}

func inEntity(id components.ID, component, ours, theirs string) *Difference {
	return &Difference{fluidgrid.Difference{Part: EntityPart, A: ours, B: theirs}, id, component}
}

func (w *World) describeEntity(id components.ID) string {
	switch {
	case id > w.lastID:
		return "never spawned"
	case w.roster.find(id) == nil:
		return "removed"
	default:
		return "present"
	}
}

var diagnosis = must(cbor.DiagOptions{CBORSequence: true, MaxArrayElements: maxElements, MaxMapPairs: maxElements, MaxNestedLevels: maxNesting}.DiagMode())

func describeValue(encoded []byte) string {
	if encoded == nil {
		return "none"
	}
	text, err := diagnosis.Diagnose(encoded)
	if err != nil { // it holds a string that is not UTF-8
		return fmt.Sprintf("%+q", encoded)
	}
	return text
}
