package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// A body has Position, Velocity and Body, which ecs.World.AddBody gives it. A
// write through Get or SetValue takes effect in the next tick.
var (
	// Position is where a body's feet are, in the units of package gravity.
	Position = donburi.NewComponentType[gravity.Vec]().SetName("Position")
	// Velocity is in units a tick.
	Velocity = donburi.NewComponentType[gravity.Vec]().SetName("Velocity")
	// Body is the rest of a body.
	Body = donburi.NewComponentType[BodyData]().SetName("Body")

	// Item marks a body as a loose thing.
	Item = donburi.NewTag("Item")
	// Creature marks a body as alive, or once so.
	Creature = donburi.NewComponentType[CreatureData]().SetName("Creature")
)

// BodyData is what a body is made of, and how it lies.
type BodyData struct {
	Size     int32 // cm³
	Material fluidgrid.Material
	// State says whether the body is Resting, and its Depth in fluid.
	gravity.State
}

// Grams returns the body's mass, by its grid's table of materials.
func (b *BodyData) Grams(grid *fluidgrid.Grid) int64 {
	material, _ := grid.Material(b.Material)
	return int64(b.Size) * int64(material.Density) / 1000
}

// CreatureData is for a game's own rules to read and write. The built-in systems only read it: the dead work no pump.
type CreatureData struct {
	Health Health
	Swims  bool
}

// Health is how hurt a creature is.
type Health string

// The states of health, from best to worst.
const (
	Unhurt  Health = "unhurt"
	Bruised Health = "bruised"
	Injured Health = "injured"
	Dead    Health = "dead"
	Burst   Health = "burst"
)

// Impact is the event of a body hitting something. There is at most one for each body in a tick.
type Impact struct {
	// Hit is the Speed before contact, the Tile, the Normal, and the Material struck.
	gravity.Hit
	Tick   int64
	ID     ID
	Entity donburi.Entity // check that it is still Valid: another handler may have removed it
	Grams  int64          // the body's mass
}
