package components

import (
	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/fluidgrid"
)

// Machines that add, move and remove fluid.
var (
	Source      = donburi.NewComponentType[SourceData]().SetName("Source")
	Drain       = donburi.NewComponentType[DrainData]().SetName("Drain")
	ScrewPump   = donburi.NewComponentType[ScrewPumpData]().SetName("ScrewPump")
	PitcherPump = donburi.NewComponentType[PitcherPumpData]().SetName("PitcherPump")
	Siphon      = donburi.NewComponentType[SiphonData]().SetName("Siphon")
)

// SourceData is a spring. It pushes, so it fills what it can reach up to its own level and then stalls.
type SourceData struct {
	Fluid fluidgrid.Fluid
	Rate  int // mB a tick
}

// DrainData removes any fluid from its own tile.
type DrainData struct {
	Rate int // mB a tick
}

// ScrewPumpData is a pump of two tiles: the machine's own, which is its rear,
// and a solid front. It lifts up to a tile a tick from behind and below the
// rear, and pushes it out beyond the front. It runs on its Drive, or is worked
// by a creature that stands on its rear in less than 4/7 of fluid.
type ScrewPumpData struct {
	Facing  fluidgrid.Direction
	Powered bool // it runs with neither
	Housing Housing
}

// PitcherPumpData lifts 125 mB a stroke from up to 7 tiles straight below, and
// pours it in the tile that it faces. It takes a stroke every 10 ticks while
// Strokes is over 0, a creature stands in its tile, or it has a signal.
type PitcherPumpData struct {
	Facing  fluidgrid.Direction
	Strokes int // counts down
	Wait    int // ticks until it can take the next
}

// SiphonData is a hose from the machine's tile to another. It goes up to its
// crest, along X, along Y, and down. Fluid runs from the end with the higher level.
type SiphonData struct {
	End    fluidgrid.Pos
	Crest  int  // a level; SpawnSiphon takes 0 to mean the lowest that is clear
	Primed bool // the game sets this, and it is cleared when the intake is uncovered
}
