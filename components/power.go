package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

var (
	// Drive joins a machine to a network of power. Machine.Power says whether that turns.
	Drive = donburi.NewComponentType[DriveData]().SetName("Drive")
	// Gear is a Drive with a port on every side. It disengages when its signal comes on, and engages when that goes off.
	Gear = donburi.NewTag("Gear")
	// Axle is a Drive with ports at its two ends.
	Axle = donburi.NewTag("Axle")
	// WaterWheel is a machine with a Drive.
	WaterWheel = donburi.NewComponentType[GeneratorData]().SetName("WaterWheel")
	// Windmill is a machine with a Drive.
	Windmill = donburi.NewComponentType[GeneratorData]().SetName("Windmill")
	// Wind is the world's, from 0 to 100. systems.SetWind keeps it on an entity of its own.
	Wind = donburi.NewComponentType[int]().SetName("Wind")
)

// DriveData is a machine's part in a network. Two tiles side by side are joined
// if each has a port towards the other. A network that uses more than it makes stops.
type DriveData struct {
	Makes, Uses int32 // a wheel's or a windmill's system keeps Makes
	Ports       Ports
	// Disengaged takes it out of the network.
	Disengaged bool
	// Meshes joins it to any other Drive that it touches and that has this too, whatever their ports.
	Meshes bool

	// A machine of two tiles has the other at this offset, with its own ports.
	SecondPorts Ports
	Second      fluidgrid.Pos
}

// Ports is a set of the six sides of a tile.
type Ports uint8

// The sides, and the sets of them that machines have.
const (
	EastPort Ports = 1 << iota
	SouthPort
	WestPort
	NorthPort
	TopPort
	BottomPort

	EastWest   = EastPort | WestPort
	NorthSouth = NorthPort | SouthPort
	Vertical   = TopPort | BottomPort
	SidePorts  = EastWest | NorthSouth
	AllPorts   = SidePorts | Vertical
)

// Sides returns the step to the tile on each side, in the order of the bits of Ports.
func Sides() [6]fluidgrid.Pos {
	return [...]fluidgrid.Pos{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {Z: 1}, {Z: -1}}
}

// GeneratorData is a water wheel or a windmill.
type GeneratorData struct {
	// Power is what a wheel makes in a current, or a windmill in the strongest wind. Spawning takes 0 to mean 100 or 40.
	Power int32
}
