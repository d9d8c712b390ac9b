package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

var (
	// Spring is a machine in a riverbed, and the groundwater of its part of the catchment.
	Spring = donburi.NewComponentType[SpringData]().SetName("Spring")
	// Crossing is a machine where a river leaves a chunk.
	Crossing = donburi.NewComponentType[CrossingData]().SetName("Crossing")
	// Fault is a machine under the sea that sets off tsunamis.
	Fault = donburi.NewComponentType[FaultData]().SetName("Fault")
	// Boat is a body that rides the swell.
	Boat = donburi.NewComponentType[BoatData]().SetName("Boat")
	// WindToward is the way that the Wind blows, on the same entity. Without it, that is east.
	WindToward = donburi.NewComponentType[fluidgrid.Direction]().SetName("WindToward")
)

// SpringData seeps into its tile while the bed under that is whole, and the water there is under its Level.
type SpringData struct {
	Catchment int // columns, on each of which a minute's rain adds 62 mB to the Reserve
	Rate      int // mB a tick; SpawnSpring takes 0 to mean one for each 50 columns
	Level     int // mB above z = 0; SpawnSpring takes 0 to mean the top of its tile
	// Reserve is the groundwater, which the ledger counts as held. Rain fills it to two days' flow, and SpawnSpring takes 0 to mean that.
	Reserve int
}

// CrossingData lets a river run on into its groundwater, while the chunk beyond is paused.
type CrossingData struct {
	Beyond fluidgrid.Pos
	Level  int // the river's natural one, in mB above z = 0
	Radius int // the tiles of river on each side
	Spring ID  // that takes what it has room for
}

// FaultData sets off a tsunami at its tile once in 7 to 14 days, by the world's seed. It does not keep a world awake.
type FaultData struct {
	Strength float64 // SpawnFault takes 0 to mean 4
	Next     int64   // the tick
}

// Tsunami is the event of a fault setting one off.
type Tsunami struct {
	Tick     int64
	Tile     fluidgrid.Pos
	Strength float64
	MB       int64 // that it moved
}

// BoatData is how a boat is rowed.
type BoatData struct {
	East, South int32 // its speed through the water, in units a tick
}
