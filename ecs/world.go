package ecs

import (
	"cmp"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Config describes a world. Only Size is required.
type Config struct {
	// These describe the grid, as in fluidgrid.Config.
	Size      fluidgrid.Pos
	Edges     fluidgrid.Edges
	Fluids    []fluidgrid.FluidDef
	Materials []fluidgrid.MaterialDef
	Workers   int
	StayAwake bool

	// Entities is the game's own donburi world. Nil makes a new one.
	Entities donburi.World
	// Gravity is the figures of motion. The zero value means gravity.DefaultRules.
	Gravity gravity.Rules
	// Seed is for systems that need chance. It is part of the hash.
	Seed uint64
}

// World is a grid, the entities in it, and the systems that step them. Do not reassign its fields.
type World struct {
	Grid     *fluidgrid.Grid
	Entities donburi.World
	Schedule *Schedule

	gravity gravity.Rules
	seed    uint64
	tick    int64

	roster  roster
	bodies  bodies
	events  events
	tracked []tracked
}

// newEntitiesLock guards donburi.NewWorld, which counts worlds in a global.
var newEntitiesLock sync.Mutex

// New returns an open, dry world with an empty schedule. Call systems.Install next.
func New(config Config) (*World, error) {
	rules := cmp.Or(config.Gravity, gravity.DefaultRules())
	if err := rules.Check(); err != nil {
		return nil, err
	}
	grid, err := fluidgrid.New(fluidgrid.Config{
		Size: config.Size, Edges: config.Edges, Fluids: config.Fluids, Materials: config.Materials,
		Workers: config.Workers, StayAwake: config.StayAwake,
	})
	if err != nil {
		return nil, err
	}
	if config.Entities == nil {
		newEntitiesLock.Lock()
		config.Entities = donburi.NewWorld()
		newEntitiesLock.Unlock()
	}

	w := &World{Grid: grid, Entities: config.Entities, gravity: rules, seed: config.Seed}
	w.Schedule = &Schedule{world: w}
	w.Entities.OnRemove(func(_ donburi.World, entity donburi.Entity) { w.forget(entity) })
	return w, nil
}

// Step advances one tick, by running each system in turn.
func (w *World) Step() {
	w.tick++
	w.events.dropOld()
	w.tidyBodies()
	w.Schedule.run()
	w.events.markOld()
}

// Tick returns the number of the step under way, or of the last one. The first step is 1.
func (w *World) Tick() int64 { return w.tick }

// Gravity returns the figures of motion.
func (w *World) Gravity() gravity.Rules { return w.gravity }

// Seed returns Config.Seed.
func (w *World) Seed() uint64 { return w.seed }

// Asleep reports whether all fluid is at rest and level, and no body moved in the last step.
func (w *World) Asleep() bool {
	if !w.Grid.Asleep() {
		return false
	}
	for body := range w.Bodies() {
		if !body.Resting {
			return false
		}
	}
	return true
}
