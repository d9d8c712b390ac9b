package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
)

// Each point and each pipe is an entity. Package systems/plumbing makes them,
// and a game may remove them, but must not write to either but for a connector's Place.
var (
	Point = donburi.NewComponentType[pipes.Point[ID]]().SetName("Point")
	Pipe  = donburi.NewComponentType[pipes.Pipe[ID]]().SetName("Pipe")
)

// The ready ways for a machine to hold fluid for pipes. The ledger counts that as
// held, so book what a game adds or uses up with Grid.BookHeld. Give an entity only one of them.
var (
	Tank    = donburi.NewComponentType[pipes.Tank]().SetName("Tank")
	Buffers = donburi.NewComponentType[pipes.Buffers]().SetName("Buffers")
)

// Machines on pipes. Each shuts when its signal comes on, and opens when that goes off.
var (
	// Valve marks a machine that is just a Tank.
	Valve = donburi.NewTag("Valve")
	// Outlet is a machine that pours its Tank into its own tile.
	Outlet = donburi.NewTag("Outlet")
	// WaterPump is a machine with a Tank.
	WaterPump = donburi.NewComponentType[WaterPumpData]().SetName("WaterPump")
	// Boiler is a machine with two Buffers: of water, and then of steam.
	Boiler = donburi.NewComponentType[BoilerData]().SetName("Boiler")
)

// WaterPumpData draws from the fluid that touches the 3×3 tiles beneath it, once in 5 ticks.
type WaterPumpData struct {
	Fluid fluidgrid.Fluid // the zero Fluid is water
	Rate  int             // mB a tick, on average; SpawnWaterPump takes 0 to mean 40
	Wait  int             // ticks until it can draw again
}

// BoilerData turns 1 mB of water a tick into 1,670 mB of steam, while there is room for that.
type BoilerData struct {
	Shut bool // its fire is out; a game with fuel writes this

	Steam int // that it had after its last turn
	Wait  int // the ticks for which it counts as working, since that last changed
}
