package ecs

import (
	"cmp"
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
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

	onRemove []func(*donburi.Entry)
	changed  bool // entities have come or gone since the last step
	unhook   func()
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
	// donburi's Create panics on a layout that it first reached in another way, so reach Spawn's now.
	w.Entities.Remove(w.Entities.Create(components.StableID))

	// donburi never drops a callback, so this one can let go of the world.
	hooked := w
	w.unhook = func() { hooked = nil }
	w.Entities.OnRemove(func(_ donburi.World, entity donburi.Entity) {
		if hooked != nil {
			hooked.forget(entity)
		}
	})
	return w, nil
}

// Close takes the world out of its donburi.World, which a game can then use for
// its next level. Spawned entities are removed; adopted ones lose their ID and
// body. A world that made its own donburi.World needs no closing.
func (w *World) Close() {
	for _, m := range slices.Clone(w.roster.members) {
		if w.roster.find(m.id) != nil {
			w.release(m)
		}
	}
	w.unhook()
}

// Step advances one tick, by running each system in turn.
func (w *World) Step() {
	w.tick++
	w.events.dropOld()
	w.tidyBodies()
	w.Schedule.run()
	w.events.markOld()
	w.changed = false
}

// Tick returns the number of the step under way, or of the last one. The first step is 1.
func (w *World) Tick() int64 { return w.tick }

// Gravity returns the figures of motion.
func (w *World) Gravity() gravity.Rules { return w.gravity }

// Seed returns Config.Seed.
func (w *World) Seed() uint64 { return w.seed }

// Asleep reports whether all fluid is at rest and level, no body moved in the
// last step, and nothing has been spawned, removed, moved or dug near one since.
func (w *World) Asleep() bool {
	if w.changed || !w.Grid.Asleep() {
		return false
	}
	for body := range w.Bodies() {
		if !body.Undisturbed(w.Grid, body.Position, body.Velocity) {
			return false
		}
	}
	return true
}
