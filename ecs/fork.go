package ecs

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sluice/sluice/components"
)

// Fork returns an independent copy of the world, which another goroutine may
// edit and step while this one goes on. It shares each chunk of the grid until
// either writes to it, and has its own donburi.World, with the same IDs.
//
// Each System is called again for the fork, so disable any that would play a
// sound. Cosmetics, subscriptions, and callbacks that were registered outside a
// System are not copied.
func (w *World) Fork() (*World, error) {
	var snapshot Snapshot
	if err := w.Snapshot(&snapshot); err != nil {
		return nil, fmt.Errorf("cannot fork: %w", err)
	}
	fork := newWorld(w.Grid.Fork(), nil, w.settings)
	fork.kinds, fork.Notes = slices.Clone(w.kinds), maps.Clone(w.Notes)
	if err := fork.Schedule.copy(w.Schedule); err != nil {
		return nil, fmt.Errorf("cannot fork: %w", err)
	}
	if err := fork.Restore(&snapshot); err != nil {
		return nil, fmt.Errorf("cannot fork: %w", err)
	}
	return fork, nil
}

// scheduling is a call that started a system, from outside any other's start.
type scheduling struct {
	call   func(*Schedule) error
	lastID components.ID // at the time
}

// do makes a call, and keeps it for forks. One that a starting system makes is not kept, since that system will make it again.
func (s *Schedule) do(call func(*Schedule) error) error {
	record, started := scheduling{call, s.world.lastID}, s.started
	err := call(s)
	if s.starting == 0 && s.started != started {
		s.history = append(s.history, record)
	}
	return err
}

// copy builds an empty schedule as another was built.
func (s *Schedule) copy(other *Schedule) error {
	for _, past := range other.history {
		s.world.lastID = max(s.world.lastID, past.lastID) // so that an entity which a system spawns has the same ID
		_ = s.do(past.call)                               // it may have failed the first time too
	}
	if !slices.EqualFunc(s.stages, other.stages, func(a, b *stage) bool { return a.Name == b.Name }) {
		return errors.New("its systems, started again, made another schedule: each must use only the world that it is given")
	}
	for i, st := range other.stages {
		s.stages[i].Disabled = st.Disabled
	}
	return nil
}
