package ecs

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Config describes a world. Only Size is required.
type Config struct {
	// These describe the grid, as in fluidgrid.Config.
	Size      fluidgrid.Pos
	Edges     fluidgrid.Edges
	Preset    fluidgrid.Preset
	Fluids    []fluidgrid.FluidDef
	Materials []fluidgrid.MaterialDef
	Gases     []fluidgrid.GasDef
	Reactions []fluidgrid.Reaction
	Workers   int
	StayAwake bool

	// Entities is the game's own donburi world. Nil makes a new one.
	Entities donburi.World
	// Gravity is the figures of motion. The zero value means gravity.DefaultRules.
	Gravity gravity.Rules
	// Seed is for the grid, and for systems that need chance. It is part of the hash.
	Seed uint64
}

func (c Config) grid() fluidgrid.Config {
	return fluidgrid.Config{
		Size: c.Size, Edges: c.Edges, Preset: c.Preset, Seed: c.Seed,
		Fluids: c.Fluids, Materials: c.Materials, Gases: c.Gases, Reactions: c.Reactions,
		Workers: c.Workers, StayAwake: c.StayAwake,
	}
}

// World is a grid, the entities in it, and the systems that step them. Do not reassign its fields.
type World struct {
	Grid     *fluidgrid.Grid
	Entities donburi.World
	Schedule *Schedule
	// Notes is text that goes with the world into saves and forks, such as a
	// title. It is no part of the state: it is not hashed, and Restore leaves it.
	Notes map[string]string

	settings
	progress
	roster   roster
	bodies   bodies
	events   events
	shared   []any           // one of each type
	removing []components.ID // those whose OnRemove callbacks are under way, the innermost last
	removals uint64          // of simulated entities, ever
	busy     bool            // KeepAwake has been called in this step

	kinds      []*kind
	archetypes map[unsafe.Pointer]*archetype

	onRemove            []hook[func(*donburi.Entry)]
	onRestore           []hook[func()]
	awakeWhile          []hook[func() bool]
	stepping, restoring bool
	unhook              func()
}

// settings is what a world has beyond its grid that never changes.
type settings struct {
	gravity gravity.Rules
	seed    uint64
}

func (s settings) describe() string { return fmt.Sprintf("seed %d and gravity %+v", s.seed, s.gravity) }

// progress is a world's state beyond its grid and its entities.
type progress struct {
	tick    int64
	lastID  components.ID
	changed bool // entities have come or gone since the last step, or KeepAwake has been called
}

// The names that the parts of a body are registered under.
const (
	positionName = "sluice.position"
	velocityName = "sluice.velocity"
	bodyName     = "sluice.body"
)

// newEntitiesLock guards donburi.NewWorld, which counts worlds in a global.
var newEntitiesLock sync.Mutex

// New returns an open, dry world with an empty schedule. Call systems.Install next.
func New(config Config) (*World, error) {
	rules := cmp.Or(config.Gravity, gravity.DefaultRules())
	if err := rules.Check(); err != nil {
		return nil, err
	}
	grid, err := fluidgrid.New(config.grid())
	if err != nil {
		return nil, err
	}
	return newWorld(grid, config.Entities, settings{rules, config.Seed}), nil
}

func newWorld(grid *fluidgrid.Grid, entities donburi.World, s settings) *World {
	if entities == nil {
		newEntitiesLock.Lock()
		entities = donburi.NewWorld()
		newEntitiesLock.Unlock()
	}
	w := &World{Grid: grid, Entities: entities, Notes: map[string]string{}, settings: s, archetypes: map[unsafe.Pointer]*archetype{}}
	w.Schedule = &Schedule{world: w}
	mustSucceed(errors.Join(
		Register(w, positionName, 1, components.Position),
		Register(w, velocityName, 1, components.Velocity),
		Register(w, bodyName, 1, components.Body),
	))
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
	return w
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
	if w.tick++; w.tick == 1 {
		w.Grid.KeepEdits(true) // until now it was the map that was being painted
	}
	w.events.dropOld()
	w.bodies.tidy()
	w.auditBodies()
	w.stepping, w.busy = true, false
	defer func() { w.stepping = false }() // so that a game can recover from a system's panic, and Restore
	w.Schedule.run()
	w.events.markOld()
	w.changed = w.busy
}

// KeepAwake makes Asleep false until the next step has been taken. Call it for
// something that will happen though nothing moves yet, such as a timer.
func (w *World) KeepAwake() { w.changed, w.busy = true, true }

// Tick returns the number of the step under way, or of the last one. The first step is 1.
func (w *World) Tick() int64 { return w.tick }

// Gravity returns the figures of motion.
func (w *World) Gravity() gravity.Rules { return w.gravity }

// Seed returns Config.Seed.
func (w *World) Seed() uint64 { return w.seed }

// Chance returns a number that depends only on the seed, an entity and the tick.
func (w *World) Chance(id components.ID) uint64 {
	var key [16]byte
	binary.LittleEndian.PutUint64(key[:], uint64(id))
	binary.LittleEndian.PutUint64(key[8:], uint64(w.tick))
	return xxh3.HashSeed(key[:], w.seed)
}

// Asleep reports whether all fluid is at rest and level, no body moved in the
// last step or is about to, and nothing has been spawned, removed or dug since.
// A write to a machine's components is not noticed until the next step.
func (w *World) Asleep() bool {
	if w.changed || !w.Grid.Asleep() {
		return false
	}
	return !slices.ContainsFunc(w.awakeWhile, func(h hook[func() bool]) bool { return h.run() && !w.Schedule.disabled(h.system) })
}
