package ecs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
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

// copy starts another schedule's systems once each, in the order that they were started there.
func (s *Schedule) copy(other *Schedule) (err error) {
	for _, st := range other.stages {
		s.stages = append(s.stages, &stage{Timing: Timing{Name: st.Name, Disabled: st.Disabled}, origin: st.origin})
	}
	s.copying, s.started = true, other.started
	defer func() { s.copying = false }()
	for _, st := range slices.SortedFunc(slices.Values(s.stages), func(a, b *stage) int { return cmp.Compare(a.order, b.order) }) {
		if st.step == nil {
			if st.step, err = s.call(st.Name, st.origin); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyNested stands in for a change that a system makes to a schedule being
// copied. The change is there already, but a system that it schedules may be a
// closure over its own state, and so must be this one and not the original's.
func (s *Schedule) copyNested(name string, system System) (err error) {
	if i := s.index(name); i >= 0 && s.stages[i].nested && s.stages[i].step == nil {
		s.stages[i].system = system
		s.stages[i].step, err = s.call(name, s.stages[i].origin)
	}
	return err
}
