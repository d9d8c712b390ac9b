// Package solver moves fluid through terrain. It trusts its arguments: package
// fluidgrid checks them.
//
// The world is cut into chunks of 32×32 columns, and each column into spans:
// vertical runs of tiles that hold fluid. A span has a pool on its floor, and
// perhaps a stream falling towards it. Heights and amounts are both in mB.
// docs/architecture.md explains the design.
package solver

import (
	"slices"
	"time"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

const full = space.Full

// Amounts holds a number of mB for each fluid.
type Amounts [space.MaxFluids]int64

// Config is a checked fluidgrid.Config.
type Config struct {
	Size      space.Pos
	Fluids    []space.FluidDef
	Reactions []space.Reaction
	Seed      uint64
	Drains    [4]bool // by space.Direction
	Seas      [4]bool
	SeaLevel  int32
	Workers   int
	StayAwake bool
}

// clock is a solver's place in time.
type clock struct {
	tick int64
	// awakeUntil is the last tick in which everything steps. A save's word that
	// a chunk is at rest is put to the test, since a false one would lose fluid.
	awakeUntil int64
}

// Solver is a grid of terrain and fluid.
type Solver struct {
	Config
	densestFirst []space.Fluid           // those that can lie in the grid
	viscous      uint32                  // a bit for each fluid that has no momentum
	sinksIn      [space.MaxFluids]uint32 // for each reaction's B, a bit for its A if that is lighter
	across, down int                     // the size in chunks
	linger       int64                   // ticks that a still chunk must step to prove that it is at rest

	// The state. Results depend on nothing else.
	clock
	chunks   []*chunk
	stirring chunkSet // something moved here in the last linger ticks
	uneven   chunkSet // some pool here awaits levelling
	surges   []Surge  // in order; some may have ended
	plunges  []Plunge
	regime   Regime

	// Copy-on-write.
	epoch     epoch
	frozen    []*page  // the chunks as they were at the last snapshot or restore
	written   chunkSet // those copied since
	blank     *chunk   // what every chunk is until it is written
	uniform   map[space.Tile]*level
	undo      []undoEntry
	undoing   bool
	spareRows [][]kernel.Row

	// Caches, and buffers that keep a steady step from allocating.
	caches       []chunkCache
	changes      changes
	flow         flow
	junctions    junctions
	search       search
	pusher       pusher
	outlets      outlets
	splashes     []splash
	reactor      reactor
	leveller     leveller
	editor       editor
	visits       visits
	watch        *Watch
	paused       chunkSet
	budgeter     budgeter
	shore        shore
	chart        chart
	hollowFinder *hollowFinder
	group        []int // of chunks
	tally        Tally
	stats        Stats

	surgeRevision uint64
	surgesListed  uint64 // 1 + the revision that the chunks' lists are of
}

// New returns an open, dry grid.
func New(config Config) *Solver {
	s := newSolver(config, map[space.Tile]*level{})
	s.startFrom(&chunk{levels: slices.Repeat([]*level{s.uniformLevel(space.Tile{})}, s.Size.Z)})
	return s
}

// newSolver returns one that has no chunks until startFrom.
func newSolver(config Config, uniform map[space.Tile]*level) *Solver {
	s := &Solver{
		Config:  config,
		across:  (config.Size.X + ChunkSide - 1) / ChunkSide,
		down:    (config.Size.Y + ChunkSide - 1) / ChunkSide,
		linger:  1,
		epoch:   newEpoch(),
		uniform: uniform,
		outlets: outlets{byKey: map[uint64]*outlet{}},
	}
	for i, fluid := range s.Fluids {
		s.viscous |= uint32(min(fluid.Viscosity, 1)) << i
		if fluid.Gas == "" {
			s.linger, s.densestFirst = max(s.linger, int64(fluid.Viscosity)), append(s.densestFirst, space.Fluid(i))
		}
	}
	slices.SortStableFunc(s.densestFirst, func(a, b space.Fluid) int { return s.Fluids[b].Density - s.Fluids[a].Density })
	for _, r := range s.Reactions {
		if s.denser(r.B.Fluid, r.A.Fluid) {
			s.sinksIn[r.B.Fluid] |= 1 << r.A.Fluid
		}
	}

	count := s.across * s.down
	s.caches = make([]chunkCache, count)
	s.stirring, s.uneven, s.written = newChunkSet(count), newChunkSet(count), newChunkSet(count)
	s.changes.pending = newChunkSet(count)
	s.paused, s.budgeter.held = newChunkSet(count), newChunkSet(count)
	s.flow.init(s)
	s.findShore()
	return s
}

func (s *Solver) startFrom(blank *chunk) {
	count := s.across * s.down
	s.blank, s.chunks = blank, slices.Repeat([]*chunk{blank}, count)
	s.frozen = slices.Repeat([]*page{(*page)(slices.Repeat([]*chunk{blank}, pageSize))}, (count+pageSize-1)/pageSize)
}

// Step advances one tick. It returns what came and went, and what reacted, which are good until the next. Both are nil if nothing could have.
func (s *Solver) Step() (*Tally, []Reacted) {
	s.tick++
	if s.stillPaused(); s.Asleep() && !s.sleepless() && !s.regime.Sky.acts() {
		s.stats = Stats{}
		return nil, nil
	}
	s.tally, s.stats, s.reactor.done = Tally{}, Stats{}, s.reactor.done[:0]
	watch := stopwatch{start: time.Now()}
	s.weather()
	s.tendShore(true)
	if s.lap(&watch, Weather); !s.Asleep() || s.sleepless() {
		s.move(&watch)
	}
	return &s.tally, s.reactor.done
}

func (s *Solver) move(watch *stopwatch) {
	s.holdPaused()
	s.endSurges()
	s.forgetIdleOutlets()
	s.dropStreams()
	s.pushSplashes()
	s.lap(watch, Streams)
	s.react()
	s.lap(watch, Reactions)
	s.stillPaused()
	s.holdBack()
	s.electNativeFluids()
	for subStep := range kernel.SubSteps {
		s.flowOnce(subStep)
		s.reactPlunges()
	}
	s.stats.Stepped, s.stats.Held = len(s.flow.jobs), s.budgeter.held.count-s.paused.count
	s.lap(watch, Flow)
	s.runJunctions()
	s.lap(watch, Junctions)
	s.landStreams()
	s.tendShore(true)
	s.retireStillChunks()
	s.levelCalmBodies()
	s.stillPaused()
	s.lap(watch, Levelling)
}

// canLie reports whether there is such a fluid, and it can be in the grid.
func (s *Solver) canLie(fluid space.Fluid) bool { return slices.Contains(s.densestFirst, fluid) }

// Tick returns the number of steps taken.
func (s *Solver) Tick() int64 { return s.tick }

// Bounds returns the whole grid.
func (s *Solver) Bounds() space.Box {
	return space.Box{Max: s.Size.Add(space.Pos{X: -1, Y: -1, Z: -1})}
}
