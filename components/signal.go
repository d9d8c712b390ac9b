package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

// SignalLevel is the strength of a signal, from 0 to FullSignal.
type SignalLevel uint8

// FullSignal is the strongest.
const FullSignal SignalLevel = 15

var (
	// Signal is what an entity sends. The systems of levers, plates and gauges keep theirs.
	Signal = donburi.NewComponentType[SignalLevel]().SetName("Signal")
	// Links is the senders that a machine listens to. machine.Link adds one.
	Links = donburi.NewComponentType[[]ID]().SetName("Links")
)

// Machines that sense and control.
var (
	Lever           = donburi.NewComponentType[LeverData]().SetName("Lever")
	Plate           = donburi.NewComponentType[PlateData]().SetName("Plate")
	Gauge           = donburi.NewComponentType[GaugeData]().SetName("Gauge")
	LevelController = donburi.NewComponentType[LevelControllerData]().SetName("LevelController")
)

// LeverData sends a signal while it is on.
type LeverData struct {
	On       bool
	Strength SignalLevel // 0 means FullSignal
}

// PlateData is a pressure plate. It sends a full signal from when it is pressed until 99 ticks after that ends.
type PlateData struct {
	// With OnDepth, fluid presses it that is from MinDepth to MaxDepth sevenths deep, both included.
	OnDepth            bool
	MinDepth, MaxDepth int
	// Grams, unless it is 0, is the least mass that presses it.
	Grams int64

	Wait int // ticks until it resets
}

// GaugeData is what a gauge last read in its own tile. It signals 0 when that is dry, 1 to 14 as it fills, and 15 when it is full.
type GaugeData struct {
	Fluid fluidgrid.Fluid
	MB    int // in the tile
	// Surface is the height of the pool that the gauge is in or over, in mB above z = 0, and Depth is that pool's. Both are 0 if there is none.
	Surface, Depth int
}

// LevelControllerData holds a pond at a level, by cranking a sluice gate an eighth
// every 10 ticks. It wants an eighth for every 16 mB that the pond is off, and
// shuts the gate at once if the pond goes 128 mB the other way.
type LevelControllerData struct {
	Gauge, Gate ID
	Level       int  // the surface that is wanted, in mB above z = 0
	Feeds       bool // the gate lets water into the pond, and not out
}
