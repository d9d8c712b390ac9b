package fluidgrid

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/fluidgrid/internal/air"
	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// Grid is a world of tiles and the fluid in them.
type Grid struct {
	solver *solver.Solver
	config *Config // checked, with its defaults; it never changes
	bounds Box
	books  []book // by Fluid
	air    air.Air

	edits      []Edit
	keepsEdits bool

	reacted []solver.Reacted // in the last step

	fluidNames, materialNames, gasNames []string
}

// New returns a grid that is open and dry. It takes memory only as terrain and fluid are added.
func New(config Config) (*Grid, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	s := solver.New(solver.Config{
		Size:      config.Size,
		Fluids:    config.Fluids,
		Reactions: config.Reactions,
		Seed:      config.Seed,
		Drains:    config.Edges.Are(DrainEdge, config.Size),
		Seas:      config.Edges.Are(SeaEdge, config.Size),
		SeaLevel:  int32(config.Edges.SeaLevel),
		Workers:   config.Workers,
		StayAwake: config.StayAwake,
	})
	return &Grid{
		solver:        s,
		bounds:        s.Bounds(),
		config:        &config,
		books:         make([]book, len(config.Fluids)),
		fluidNames:    config.fluidNames(),
		materialNames: config.materialNames(),
		gasNames:      config.gasNames(),
	}, nil
}

// Step advances one tick. Its cost follows the fluid that is moving.
func (g *Grid) Step() {
	g.expireEdits()
	tally, reacted := g.solver.Step()
	if tally != nil {
		g.bookTally(tally)
	}
	if !g.air.Empty() && g.Tick()%air.DriftTicks == 0 {
		g.air.Drift(g.solver, g.config.Gases)
	}
	g.reacted = reacted
	for i := range reacted {
		g.bookReaction(&reacted[i])
	}
}

// Tick returns the number of steps taken.
func (g *Grid) Tick() int64 { return g.solver.Tick() }

// Asleep reports whether all fluid is at rest and level, and all gas has faded. Steps then change nothing until the next edit, but for the weather.
func (g *Grid) Asleep() bool { return g.solver.Asleep() && g.air.Empty() }

// Size returns the grid's size in tiles.
func (g *Grid) Size() Pos { return g.solver.Size }

// Bounds returns the box of all the grid's tiles.
func (g *Grid) Bounds() Box { return g.bounds }

// IsSide reports whether a tile is on one of the four sides of the world. The two broad faces of a world one tile thick are none.
func (g *Grid) IsSide(p Pos) bool {
	last := g.bounds.Max
	thinY, thinX := last.Y == 0, last.X == 0 && last.Y > 0
	return !thinX && (p.X <= 0 || p.X >= last.X) || !thinY && (p.Y <= 0 || p.Y >= last.Y)
}

// Hash digests the tick, terrain, fluid, momentum, gas, ledger and Edits. The same calls
// give the same hash on every platform, with any number of workers.
func (g *Grid) Hash() uint64 {
	buffer := binary.LittleEndian.AppendUint64(nil, g.solver.Hash())
	for _, book := range g.books {
		buffer = book.appendState(buffer)
	}
	return xxh3.Hash(append(g.appendEdits(buffer), g.air.Encode()...))
}
