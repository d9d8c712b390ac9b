package ecs

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The names of the built-in systems, in the order that systems.Install adds them.
const (
	StageLoads    = "loads"    // machines learn what stands on them
	StageSensors  = "sensors"  // levers, plates, gauges and level controllers act
	StageSignals  = "signals"  // their signals reach the machines that are linked to them
	StageBarriers = "barriers" // doors, floodgates, hatches, bridges and sluice gates move
	StagePower    = "power"    // wheels and windmills turn their networks
	StageSources  = "sources"  // sources push, drains take, springs seep, and faults slip
	StagePumps    = "pumps"    // screw pumps, pitcher pumps and siphons move fluid
	StageBuckets  = "buckets"  // wells and dispensers fill and empty theirs
	StagePipes    = "pipes"    // water pumps, boilers and outlets work, and every fifth tick the pipes carry fluid
	StageTerrain  = "terrain"  // ramps that have lost their walls go, and what edits have cut loose caves in
	StageFluid    = "fluid"    // the grid steps, and its reactions become components.Reacted events
	StageSupport  = "support"  // machines that nothing holds up come apart, or begin to fall
	StageWalking  = "walking"  // bodies with a goal walk, swim or fly towards it
	StageMotion   = "motion"   // bodies move
	StageImpact   = "impact"   // their hits become components.Impact events
	StageVitals   = "vitals"   // creatures swim, sink, drown and burn
	StageHarm     = "harm"     // each components.Blow of the tick wounds its creature
)

// System makes the function that runs once a tick. It is called when it is
// scheduled, and again for each fork, so it must use the world that it is given.
// Keep queries and caches in the closure, never in globals. Keep anything that
// decides what happens next in a registered component, where a save can find it.
type System func(*World) (step func())

// Schedule is the named systems of a world, in the order that they run. A
// change made during a step takes effect in the next.
type Schedule struct {
	world  *World
	stages []*stage // replaced, never changed, so that a step under way is not disturbed

	started  int          // how many systems have been
	starting int          // the number of the one that is starting now; 0 for none
	history  []scheduling // for forks
}

type stage struct {
	Timing
	step   func()
	number int // of its system, among those started
}

// Timing is what one system costs.
type Timing struct {
	Name        string
	Disabled    bool
	Last, Total time.Duration
}

// Add schedules a system after all the others.
func (s *Schedule) Add(name string, system System) error {
	return s.do(func(s *Schedule) error {
		return s.insert(name, system, func() (int, error) { return len(s.stages), nil })
	})
}

// Before schedules a system just before another.
func (s *Schedule) Before(other, name string, system System) error {
	return s.do(func(s *Schedule) error {
		return s.insert(name, system, func() (int, error) { return s.find(other) })
	})
}

// After schedules a system just after another.
func (s *Schedule) After(other, name string, system System) error {
	return s.do(func(s *Schedule) error {
		return s.insert(name, system, func() (int, error) {
			i, err := s.find(other)
			return i + 1, err
		})
	})
}

// Replace puts another system under a name, in the same place. What the old one gave to OnRemove, OnRestore and AwakeWhile goes with it.
func (s *Schedule) Replace(name string, system System) error {
	return s.do(func(s *Schedule) error {
		return s.change(name, func(st *stage) (err error) {
			replaced := st.number
			if st.step, st.number, err = s.start(name, system); err == nil {
				s.world.dropHooks(replaced)
			}
			return err
		})
	})
}

// Disable stops a system from running. It keeps its place and its state.
func (s *Schedule) Disable(name string) error { return s.setDisabled(name, true) }

// Enable undoes Disable.
func (s *Schedule) Enable(name string) error { return s.setDisabled(name, false) }

// Timings returns every system, in order, with the wall-clock time that it has taken.
func (s *Schedule) Timings() []Timing {
	timings := make([]Timing, len(s.stages))
	for i, st := range s.stages {
		timings[i] = st.Timing
	}
	return timings
}

func (s *Schedule) setDisabled(name string, disabled bool) error {
	return s.change(name, func(st *stage) error {
		st.Disabled, st.Last = disabled, 0
		return nil
	})
}

func (s *Schedule) change(name string, edit func(*stage) error) error {
	i, err := s.find(name)
	if err != nil {
		return err
	}
	changed := *s.stages[i]
	if err := edit(&changed); err != nil {
		return err
	}
	s.stages = slices.Clone(s.stages)
	s.stages[s.index(name)] = &changed // a new system may have scheduled others
	return nil
}

// insert checks before it starts the system and again after, since starting one may schedule others.
func (s *Schedule) insert(name string, system System, place func() (int, error)) error {
	check := func() (int, error) {
		if name == "" || s.index(name) >= 0 {
			return 0, fmt.Errorf("the system name %q is empty or already taken: choose another, or use Replace", name)
		}
		return place()
	}
	if _, err := check(); err != nil {
		return err
	}
	step, number, err := s.start(name, system)
	if err != nil {
		return err
	}
	i, err := check()
	if err == nil {
		s.stages = slices.Insert(slices.Clone(s.stages), i, &stage{Timing{Name: name}, step, number})
	}
	return err
}

func (s *Schedule) start(name string, system System) (step func(), number int, err error) {
	s.started++
	number, outer := s.started, s.starting
	s.starting = number
	defer func() { s.starting = outer }()
	if system != nil {
		if step = system(s.world); step != nil {
			return step, number, nil
		}
	}
	s.world.dropHooks(number)
	return nil, 0, fmt.Errorf("system %q is nil, or returned nil", name)
}

func (s *Schedule) disabled(number int) bool {
	return slices.ContainsFunc(s.stages, func(st *stage) bool { return st.number == number && st.Disabled })
}

func (s *Schedule) index(name string) int {
	return slices.IndexFunc(s.stages, func(st *stage) bool { return st.Name == name })
}

func (s *Schedule) find(name string) (int, error) {
	if i := s.index(name); i >= 0 {
		return i, nil
	}
	if len(s.stages) == 0 {
		return 0, fmt.Errorf("no system is called %q: the schedule is empty, so call systems.Install first", name)
	}
	var names []string
	for _, st := range s.stages {
		names = append(names, st.Name)
	}
	return 0, fmt.Errorf("no system is called %q: use one of %s", name, strings.Join(names, ", "))
}

func (s *Schedule) run() {
	start, elapsed := time.Now(), time.Duration(0)
	for _, st := range s.stages {
		if st.Disabled {
			continue
		}
		st.step()
		st.Last = time.Since(start) - elapsed
		st.Total += st.Last
		elapsed += st.Last
	}
}
