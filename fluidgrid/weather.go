package fluidgrid

import (
	"cmp"
	"fmt"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// Sky is the weather, which acts on Water under the open sky. It has the methods String and UnmarshalText.
type Sky = solver.Sky

// The kinds of weather. None changes the sea.
const (
	NoWeather = solver.Off  // the default
	Rain      = solver.Rain // adds RainMB to open water, and to hollows; other ground soaks it up
	Snow      = solver.Snow // adds nothing, and takes nothing
	Dry       = solver.Dry  // takes 10 mB from deep water, 20 at one tile, and 60 from a film
)

// The weather comes to each column once in WeatherTicks, a minute, and to a whole lake at once.
const (
	WeatherTicks = solver.WeatherTicks
	RainMB       = solver.RainMB
)

// Sky returns the weather.
func (g *Grid) Sky() Sky { return g.solver.Sky() }

// SetSky sets the weather. A grid that is Asleep still has it.
func (g *Grid) SetSky(sky Sky) error {
	err := checkRange("sky", int(sky), 0, int(Dry))
	if err == nil {
		g.solver.SetSky(sky)
	}
	return err
}

// OpenFloor returns the height of the ground that rain would fall on in a tile's column. Outside the grid it is 0.
func (g *Grid) OpenFloor(p Pos) int {
	if p.Z = 0; !g.bounds.Contains(p) {
		return 0
	}
	g.solver.See(p)
	return int(g.solver.OpenFloor(p.X, p.Y))
}

// IsHollow reports whether that ground is level, with no way down nearby, so that rain gathers on it.
func (g *Grid) IsHollow(p Pos) bool {
	p.Z = 0
	g.solver.SeeBox(p.Box().Grow(ChunkSide).Intersect(g.bounds))
	return g.bounds.Contains(p) && g.solver.IsHollow(p.X, p.Y)
}

// Edges returns the sides of the world.
func (g *Grid) Edges() Edges { return g.config.Edges }

// SeaReaches reports whether there is room at the sea's level all the way from a tile's column to a sea edge.
func (g *Grid) SeaReaches(p Pos) bool {
	return g.bounds.Contains(Pos{X: p.X, Y: p.Y}) && g.solver.SeaReaches(p.X, p.Y)
}

// IsSea reports whether the pool that a tile is in or over is the one that the sea reaches, and stands within two tiles of its level.
func (g *Grid) IsSea(p Pos) bool {
	pool, _ := g.Drift(p)
	if pool.Surface == 0 || !g.solver.IsSea(p.X, p.Y, pool.Floor, pool.Surface) {
		return false
	}
	p.Z = (g.config.Edges.SeaLevel - 1) / Full
	atSeaLevel, _ := g.Drift(p)
	return atSeaLevel == pool
}

// The range of a tsunami's strength, and the usual one.
const (
	WeakestTsunami   = 0.1
	UsualTsunami     = 4
	StrongestTsunami = 12
)

// CheckTsunami returns an ErrInvalid unless a strength is in range.
func CheckTsunami(strength float64) error {
	if strength >= WeakestTsunami && strength <= StrongestTsunami {
		return nil
	}
	return fmt.Errorf("%w: strength is %v, and must be from %v to %v", ErrInvalid, strength, WeakestTsunami, StrongestTsunami)
}

// Tsunami heaps up the pool that a tile is in or over, with fluid drawn from a ring around it, and
// returns the mB moved. So a drawdown runs ahead of the crest. In deep water that starts half the
// strength high, over a radius of twice the strength, in tiles.
func (g *Grid) Tsunami(p Pos, strength float64) (moved int64, err error) {
	if err := cmp.Or(g.CheckPos(p), CheckTsunami(strength)); err != nil {
		return 0, err
	}
	g.solver.SeeTime()
	if moved = g.solver.Tsunami(p, int32(strength*Full/2), int64(strength*2*Full)); moved == 0 {
		return 0, fmt.Errorf("%w: there is no open water to push at %v", ErrInvalid, p)
	}
	return moved, nil
}

// Calm takes all the momentum out of the fluid. What stands uneven then settles.
func (g *Grid) Calm() { g.solver.Calm() }
