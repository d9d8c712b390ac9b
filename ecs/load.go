package ecs

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

// Load reads one save, and nothing after it, into a new world that goes on
// exactly as the saved one would have. A save holds no code, so setup must
// schedule the systems and register the components, as it would for a new
// world: systems.Install is the least that will do.
//
// The save decides what the world is. The config gives Entities, Workers and
// StayAwake, and may add to the tables as in fluidgrid.Load. An error leaves
// nothing behind in config.Entities, so a running world there is safe. Besides
// fluidgrid's errors for saves, it may be ErrUnregistered.
func Load(in io.Reader, config Config, setup func(*World) error) (*World, error) {
	grid, extra, err := fluidgrid.Load(in, config.grid())
	if err != nil {
		return nil, err
	}
	record, err := decodeWorld(extra)
	if err != nil {
		return nil, err
	}
	w := newWorld(grid, config.Entities, settings{record.Gravity, record.Seed})
	maps.Copy(w.Notes, record.Notes)
	if err := w.fill(record, setup); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func decodeWorld(extra []byte) (*worldRecord, error) {
	if len(extra) == 0 {
		return nil, fmt.Errorf("%w: the save is of a grid alone: read it with fluidgrid.Load", fluidgrid.ErrInvalid)
	}
	record, err := unmarshal[worldRecord](extra)
	if err != nil { // a newer format may have any fields but this one
		fields, _ := unmarshal[map[string]cbor.RawMessage](extra)
		record.Version, _ = unmarshal[int](fields["Version"])
	}
	if record.Version > worldVersion {
		return nil, fmt.Errorf("%w: its entities are in format %d, and this program reads up to %d", fluidgrid.ErrNewerSave, record.Version, worldVersion)
	}
	if err == nil {
		err = record.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", fluidgrid.ErrDamagedSave, err)
	}
	return &record, nil
}

// mostCount leaves a loaded tick or ID far from overflow.
const mostCount = 1 << 62

func (r *worldRecord) check() error {
	if r.Tick < 0 || r.Tick > mostCount || r.LastID > mostCount {
		return fmt.Errorf("it is at tick %d and ID %d", r.Tick, r.LastID)
	}
	var last components.ID
	for _, e := range r.Entities {
		if e.ID <= last || e.ID > r.LastID {
			return fmt.Errorf("entity %d is out of order", e.ID)
		}
		for i, c := range e.Components {
			if r.Versions[c.Name] < 1 || i > 0 && c.Name <= e.Components[i-1].Name {
				return fmt.Errorf("entity %d has component %q out of order, or with no version", e.ID, c.Name)
			}
		}
		last = e.ID
	}
	return r.Gravity.Check()
}

// fill runs setup, and then replaces whatever that did to the state with what was saved.
func (w *World) fill(record *worldRecord, setup func(*World) error) error {
	grid := w.Grid.Snapshot()
	if setup != nil {
		if err := setup(w); err != nil {
			return err
		}
	}
	if err := w.checkVersions(record.Versions); err != nil {
		return err
	}
	var snapshot Snapshot
	snapshot.reset(w)
	snapshot.grid, snapshot.progress = grid, progress{record.Tick, record.LastID, record.Changed}
	layouts := map[string]*layout{}
	for _, e := range record.Entities {
		if err := w.addRecord(&snapshot, e, record.Versions, layouts); err != nil {
			return err
		}
	}
	return w.Restore(&snapshot)
}

func (w *World) checkVersions(versions map[string]int) error {
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		switch k := w.kindNamed(name); {
		case k == nil:
			return fmt.Errorf("the save has the %w component %q: Register it in the setup", ErrUnregistered, name)
		case versions[name] > k.version:
			return fmt.Errorf("%w: its component %q is at version %d, and this program has %d", fluidgrid.ErrNewerSave, name, versions[name], k.version)
		}
	}
	return nil
}

// addRecord decodes an entity into a snapshot. Those with the same components share one of the layouts.
func (w *World) addRecord(into *Snapshot, e entityRecord, versions map[string]int, layouts map[string]*layout) error {
	l := &layout{}
	if e.Body != nil {
		l.attached, into.bodies = allParts&^e.Detached, append(into.bodies, *e.Body)
	}
	key := []byte{byte(l.attached)}
	for _, c := range e.Components {
		k := w.kindNamed(c.Name)
		if l.attached&partOf(k.component) != 0 {
			return fmt.Errorf("%w: entity %d has %q twice", fluidgrid.ErrDamagedSave, e.ID, c.Name)
		}
		if err := k.decode(into.columns[k.index], versions[c.Name], c.Value); err != nil {
			return inComponent(e.ID, c.Name, err)
		}
		l.kinds, key = append(l.kinds, k), fmt.Append(key, k.index, " ")
	}
	if layouts[string(key)] == nil {
		layouts[string(key)] = l
	}
	into.entities = append(into.entities, entityState{e.ID, layouts[string(key)], e.Adopted, e.Body != nil, 0})
	return nil
}
