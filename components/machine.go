package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

// Machine is what every machine has. One that also has a Body is free-standing, and can fall.
var Machine = donburi.NewComponentType[MachineData]().SetName("Machine")

// MachineData is where a machine is, what reaches it, and how it did in the last tick.
type MachineData struct {
	Tile    fluidgrid.Pos // a free-standing machine's follows its body
	Status  Status
	Culprit fluidgrid.Pos // the tile responsible for the status

	// Power is the state of its network, if it has a Drive: Working, Unpowered, Overloaded or Disengaged.
	Power Status
	// Grams is the mass of the bodies that stand in its tile, and Manned means that one is a creature that is able to work.
	Grams  int64
	Manned bool
	// Built means that it takes up its tile, and can hold up others. Only such a machine feels what stands on it.
	Built bool
	// A built machine takes up the tiles from Site, and this many more east and south. Site follows Tile as each step begins.
	ReachEast, ReachSouth uint8
	Site                  fluidgrid.Pos
	// Signal is the strongest of its Links. With no Links, a game may write it.
	Signal SignalLevel
	// Signalled is whether Signal was over 0 at its last turn.
	Signalled bool
}

// Footprint returns the tiles that a built machine takes up.
func (m *MachineData) Footprint() fluidgrid.Box {
	return fluidgrid.Box{Min: m.Site, Max: m.Site.Add(fluidgrid.Pos{X: int(m.ReachEast), Y: int(m.ReachSouth)})}
}

// Switched reports whether the signal has come on or gone off since the machine's last turn.
func (m *MachineData) Switched() bool { return m.Signalled != (m.Signal > 0) }

// Status is that a machine is working, or why it is not. A game's machines may use their own words.
type Status string

// The statuses of the built-in machines.
const (
	Idle    Status = "idle" // it has not run yet, or has nothing to do
	Working Status = "working"
	Open    Status = "open"
	Closed  Status = "closed"

	Unpowered  Status = "unpowered"
	Overloaded Status = "overloaded" // its network uses more than it makes
	Disengaged Status = "disengaged"
	NoCurrent  Status = "no current"
	NoWind     Status = "no wind"
	Dry        Status = "dry"     // too little at the intake
	Blocked    Status = "blocked" // terrain covers the intake or the output, or is in its way
	Flooded    Status = "flooded" // a creature is out of its depth
	NoRoom     Status = "no room" // all that it can reach is full
	TooHigh    Status = "too high"
	WrongFluid Status = "wrong fluid"
	Paused     Status = "paused" // the fluid that it needs is in a paused region
	Unprimed   Status = "unprimed"
	Unlinked   Status = "unlinked" // a machine that it needs has gone
	Broken     Status = "broken"   // a part was dug out, or a setting is out of range
)

// Fault reports whether a status is a reason for not working, and so has a Culprit.
func (s Status) Fault() bool { return s != Idle && s != Working && s != Open && s != Closed }

// Housing is terrain that a machine has built, and will take away with it. Package systems/machine keeps it.
type Housing struct {
	Built                 bool
	Lost                  bool // it has been dug out or built over; clear this to mend it
	Pending               bool // it had no room, and fluid has moved since
	As, Replaced          fluidgrid.Tile
	Tile                  fluidgrid.Pos
	ReachEast, ReachSouth uint8 // the further tiles that it covers, east and south
}

// Box returns the tiles of the housing.
func (h *Housing) Box() fluidgrid.Box {
	return fluidgrid.Box{Min: h.Tile, Max: h.Tile.Add(fluidgrid.Pos{X: int(h.ReachEast), Y: int(h.ReachSouth)})}
}
