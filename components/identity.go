package components

import "github.com/yohamta/donburi"

// ID names a simulated entity for good. Unlike a donburi.Entity it is the same
// in every run and is never reused (short of rewinding to before it was given),
// so keep IDs in your own components. 0 is no entity.
type ID uint64

var (
	// StableID is an entity's ID. The ecs.World assigns it; do not write it.
	StableID = donburi.NewComponentType[ID]().SetName("StableID")
	// Name is what a scene file calls an entity. It has no effect on the simulation.
	Name = donburi.NewComponentType[string]().SetName("Name")
)
