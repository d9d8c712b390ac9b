package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

var (
	// Bucket lets any entity hold fluid, which it spills when it is removed.
	Bucket = donburi.NewComponentType[BucketData]().SetName("Bucket")
	// Well is a machine with a Bucket.
	Well = donburi.NewComponentType[WellData]().SetName("Well")
	// Dispenser is a machine with a Bucket.
	Dispenser = donburi.NewComponentType[DispenserData]().SetName("Dispenser")
)

// BucketData is fluid that the ledger counts as held. A game may move it from
// one bucket to another, but must book any other change with Grid.BookHeld.
type BucketData struct {
	Fluid fluidgrid.Fluid
	MB    int
}

// WellData fills its bucket from straight below, at any depth, through air, grates and hatches.
type WellData struct {
	// Draw asks for a bucket, as a signal coming on does. It is cleared once the bucket is up.
	Draw bool
}

// DispenserData fills its bucket from the tile that it faces or, if the bucket has anything, pours it there.
type DispenserData struct {
	Facing fluidgrid.Direction
	// Fire makes it try once, as a signal coming on does. It is then cleared.
	Fire bool
}

// Reacted is the event of two fluids reacting.
type Reacted struct {
	Tick     int64
	Tile     fluidgrid.Pos
	Reaction int // an index into Grid.Reactions
}
