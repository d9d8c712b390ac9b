package walk

import (
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Profile is a set of ways to move. Walker|Swimmer is a creature that does both, and can climb out on a bank. None enters hot fluid.
type Profile uint8

// The ways to move.
const (
	Walker  Profile = 1 << iota // on any footing, wading to 3/7, through doors that are not locked
	Swimmer                     // in 4/7 or more; alone, it is a fish
	Flier                       // wherever a walker can, and through the air
	// Wagon is 3×3 around its tile, changes level only by ramps three wide, needs no wall
	// under their top, and uses no stairs or doors. It does not combine with the others.
	Wagon
)

// UnmarshalText reads "walker", "swimmer", "flier" or "wagon", in any letter case.
func (p *Profile) UnmarshalText(text []byte) error {
	bit, err := space.Lookup[Profile](string(text), "way to move", []string{"walker", "swimmer", "flier", "wagon"})
	*p = 1 << bit
	return err
}

func (p Profile) has(ways Profile) bool { return p&ways != 0 }

// Reason is why a tile, a step or a ramp cannot be used.
type Reason uint8

// The reasons. They are part of the save format.
const (
	OK Reason = iota
	Outside
	Solid
	Locked
	NoFooting
	TooDeep
	TooShallow
	TooHot
	TooNarrow
	TooFar
	Corner
	NoStair
	NoRamp
	Covered
	NoWall
	NoTop
	NoPath
)

var reasons = [...]string{
	OK: "ok", Outside: "outside the world", Solid: "solid", Locked: "locked", NoFooting: "nothing to stand on",
	TooDeep: "too deep", TooShallow: "too shallow", TooHot: "too hot", TooNarrow: "no room for a wagon",
	TooFar: "not one step away", Corner: "a corner is in the way", NoStair: "no stair", NoRamp: "no ramp",
	Covered: "the ramp is covered", NoWall: "no wall beside the ramp", NoTop: "nowhere to walk at the ramp's top", NoPath: "no path",
}

// String says it in a few words.
func (r Reason) String() string {
	if int(r) < len(reasons) {
		return reasons[r]
	}
	return fmt.Sprint("reason ", uint8(r))
}

// Step is a move to a tile.
type Step struct {
	To   fluidgrid.Pos
	Cost int
}

// The costs of a step. A ramp costs the same as the flat, and a stair as a straight step. Swimming costs double to one that could walk.
const (
	Straight = 10
	Diagonal = 14
)

// Check returns OK if something with this profile can be in a tile, and otherwise why not.
func (p Profile) Check(grid *fluidgrid.Grid, tile fluidgrid.Pos) Reason {
	v := view{grid: grid, profile: p}
	return v.at(tile).why
}

// CheckStep returns the cost of one move, or why it cannot be made. A move that can be made can be made back.
func (p Profile) CheckStep(grid *fluidgrid.Grid, from, to fluidgrid.Pos) (cost int, why Reason) {
	v := view{grid: grid, profile: p}
	here, there := v.at(from), v.at(to)
	if why = here.why; why == OK {
		why = there.why
	}
	if why == OK {
		why = v.link(from, to, here, there)
	}
	if why != OK {
		return 0, why
	}
	return v.cost(from, to, there), OK
}

// Neighbours appends every move from a tile, always in the same order. There are at most 26.
func (p Profile) Neighbours(grid *fluidgrid.Grid, from fluidgrid.Pos, steps []Step) []Step {
	v := view{grid: grid, profile: p}
	return v.neighbours(from, steps)
}

// Estimate returns the least that a path between two tiles can cost, for A*.
func Estimate(from, to fluidgrid.Pos) int {
	east, south, up := abs(to.X-from.X), abs(to.Y-from.Y), abs(to.Z-from.Z)
	return max(Straight*max(east, south)+(Diagonal-Straight)*min(east, south), Straight*up)
}

func abs(n int) int { return max(n, -n) }
