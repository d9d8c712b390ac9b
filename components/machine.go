package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

var (
	// Machine is what every machine has. One that also has a Body is free-standing, and can fall.
	Machine = donburi.NewComponentType[MachineData]().SetName("Machine")
	// Source makes a machine a river source.
	Source = donburi.NewComponentType[SourceData]().SetName("Source")
	// ScrewPump makes a machine a screw pump.
	ScrewPump = donburi.NewComponentType[ScrewPumpData]().SetName("ScrewPump")
)

// MachineData is where a machine is, and how it did in the last tick.
type MachineData struct {
	Tile    fluidgrid.Pos // a free-standing machine's follows its body
	Status  Status
	Culprit fluidgrid.Pos // the tile responsible for the status
}

// Status is that a machine is working, or why it is not. A game's machines may use their own words.
type Status string

// The statuses of the built-in machines.
const (
	Idle      Status = "idle" // it has not run yet, or has nothing to do
	Working   Status = "working"
	Unpowered Status = "unpowered"
	Dry       Status = "dry"     // too little at the intake
	Blocked   Status = "blocked" // terrain covers the intake or the output
	NoRoom    Status = "no room" // all that it can reach is full
	Broken    Status = "broken"  // a part was dug out, or a setting is out of range
)

// SourceData is a spring. It pushes, so it fills what it can reach up to its own level and then stalls.
type SourceData struct {
	Fluid fluidgrid.Fluid
	Rate  int // mB a tick
}

// ScrewPumpData is a pump of two tiles: the machine's own, which is its rear,
// and a solid front. It lifts up to a tile a tick from behind and below the
// rear, and pushes it out beyond the front.
type ScrewPumpData struct {
	Facing  fluidgrid.Direction
	Powered bool

	// Housing is kept by the pump's system.
	Housing Housing
}

// Housing is a solid tile that a machine has built, and will take away with it.
type Housing struct {
	Built    bool
	Lost     bool // it has been dug out
	Tile     fluidgrid.Pos
	Replaced fluidgrid.Tile
}
