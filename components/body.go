package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/gravity"
)

// A body has Position, Velocity and Body, which ecs.World.AddBody gives it. A
// write through Get or SetValue takes effect in the next tick.
var (
	// Position is where a body's feet are, in the units of package gravity.
	Position = donburi.NewComponentType[gravity.Vec]().SetName("Position")
	// Velocity is in units a tick.
	Velocity = donburi.NewComponentType[gravity.Vec]().SetName("Velocity")
	// Body is the rest of a body: its size, material and box, and how it lies.
	Body = donburi.NewComponentType[gravity.Data]().SetName("Body")

	// Item marks a body as a loose thing.
	Item = donburi.NewTag("Item")
	// Carried is the entity that a body goes with. body.PickUp adds it.
	Carried = donburi.NewComponentType[ID]().SetName("Carried")
)

// Impact is the event of a body hitting something. There is at most one for each body in a tick.
type Impact struct {
	// Hit is the Velocity and Speed before contact, the Tile, the Normal, and the Material struck.
	gravity.Hit
	Tick   int64
	ID     ID
	Entity donburi.Entity // check that it is still Valid: another handler may have removed it
	Grams  int64          // the body's mass
	Struck ID             // the creature that it hit; 0 for terrain
}
