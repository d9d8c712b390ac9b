package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
)

var (
	// Creature marks a body as alive, or once so.
	Creature = donburi.NewComponentType[CreatureData]().SetName("Creature")
	// WalkTo takes a body to a tile. systems.WalkTo adds it.
	WalkTo = donburi.NewComponentType[WalkToData]().SetName("WalkTo")
)

// CreatureData is how a creature is. The built-in systems only ever make its Health worse: healing is the game's.
// While it is in fluid they keep its body's Buoyancy.
type CreatureData struct {
	Health gravity.Health
	Swims  bool
	Gills  bool `cbor:",omitempty"` // it never drowns
	Breath int  `cbor:",omitempty"` // the ticks for which it can go without air; 0 means 760
	// StunnedUntil is the first tick in which it can walk, swim and work again.
	StunnedUntil int64 `cbor:",omitempty"`

	// The ticks for which it has been without air, and in hot fluid. Read them, but do not write them.
	Breathless, Burning int `cbor:",omitempty"`
}

// Able reports whether it is alive, and not stunned in some tick.
func (c *CreatureData) Able(tick int64) bool { return c.Health.Alive() && tick >= c.StunnedUntil }

// Blow is the event of something that may harm a creature. A game can emit its own, before ecs.StageHarm, which fills in Size and Chance.
type Blow struct {
	gravity.Blow
	ID ID
}

// Harmed is the event of a blow that has wounded a creature.
type Harmed struct {
	Tick  int64
	ID    ID
	Cause gravity.Cause
	gravity.Wound
}

// WalkToData is where a body is going. A game may write the first three at any time.
type WalkToData struct {
	Goal fluidgrid.Pos
	// Profile is how it moves. 0 means as a walker, and also a swimmer if it is a creature that Swims.
	Profile walk.Profile
	// Pace is the ticks that a straight step takes, up to 1,000. 0 means 5. An even number is rounded up.
	Pace int

	Status WalkStatus
	Reason walk.Reason // that it is Stuck
	Route  Route
}

// WalkStatus is how a walk is going. It is empty until the first tick.
type WalkStatus string

// The statuses.
const (
	Walking  WalkStatus = "walking"
	Arrived  WalkStatus = "arrived"  // and it does no more until its Goal changes
	Stuck    WalkStatus = "stuck"    // it goes on within 10 ticks of a way opening
	Helpless WalkStatus = "helpless" // it is falling, swept away, carried, stunned or dead
)

// Route is the system's plan for a walk.
type Route struct {
	Goal    fluidgrid.Pos
	Profile walk.Profile

	// The step under way, if Elapsed is under Ticks.
	From           gravity.Vec
	To             fluidgrid.Pos
	Elapsed, Ticks int
	// Moves is those after it, the last first.
	Moves []walk.Move
}
