package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

// Machines that open and close.
var (
	Barrier    = donburi.NewComponentType[BarrierData]().SetName("Barrier")
	SluiceGate = donburi.NewComponentType[SluiceGateData]().SetName("SluiceGate")
)

// BarrierKind is what a barrier is when it is closed.
type BarrierKind uint8

// The kinds of barrier.
const (
	Door      BarrierKind = iota // a fluidgrid.Door
	Floodgate                    // a wall; it moves 100 ticks after it is told to
	Hatch                        // a fluidgrid.Hatch: the floor of its tile
	Bridge                       // a floor, over any number of tiles
)

// BarrierData is a door, a floodgate, a hatch or a bridge. It opens when its
// signal comes on, and closes when that goes off.
type BarrierData struct {
	Kind BarrierKind
	// Open is what it has been told to be. The machine's Status says what it is.
	Open bool
	// Locked keeps walkers from opening a door. It stops neither a signal nor a write to Open.
	Locked   bool
	Material fluidgrid.Material
	// Length and Width are the tiles that a bridge covers, east and south from its own, up to 64. 0 means 1.
	Length, Width int

	Waited  int // the ticks since a floodgate was told to move
	Ajar    int `cbor:",omitempty"` // the ticks for which a walker still holds a door open
	Housing Housing
}

// SluiceGateData is a gate that opens in eighths, and passes more the wider it is.
type SluiceGateData struct {
	// Eighths is where its crank is, from 0 to 8. A signal of 1 to 15 overrides that, with half its strength rounded up.
	Eighths  int
	Material fluidgrid.Material
	Housing  Housing
}
