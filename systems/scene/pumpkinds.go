package scene

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

// spawner is one of the Spawn functions of package systems.
type spawner[Data any] func(*ecs.World, fluidgrid.Pos, Data) (*donburi.Entry, error)

// machineKind is a machine with one component. Read checks its keys, and returns a function that writes those that were given.
func machineKind[K, Data any](component *donburi.ComponentType[Data], spawn spawner[Data], defaults Data, read func(*Scene, K) (func(*Data), error)) Kind {
	return func(s *Scene, keys Keys) (Settings, error) {
		k, err := Decode[K](keys)
		write, readErr := read(s, k)
		return Settings{
			Spawn: func(at fluidgrid.Pos) (*donburi.Entry, error) {
				data := defaults
				write(&data)
				return spawn(s.World, at, data)
			},
			Apply: writing(component, write),
		}, cmp.Or(err, readErr)
	}
}

// defaultRate is a source's or a drain's mB a tick: two buckets a second.
const defaultRate = 100

type sourceKeys struct {
	Fluid *string
	Rate  *int
}

var sourceKind = machineKind(components.Source, systems.SpawnSource, components.SourceData{Fluid: fluidgrid.Water, Rate: defaultRate},
	func(s *Scene, k sourceKeys) (func(*components.SourceData), error) {
		fluid, err := named(k.Fluid, s.World.Grid.FluidNamed)
		return func(source *components.SourceData) {
			setIfGiven(&source.Fluid, fluid)
			setIfGiven(&source.Rate, k.Rate)
		}, cmp.Or(err, inRange("rate", k.Rate, 0, math.MaxInt))
	})

var drainKind = machineKind(components.Drain, systems.SpawnDrain, components.DrainData{Rate: defaultRate},
	func(_ *Scene, k struct{ Rate *int }) (func(*components.DrainData), error) {
		return func(drain *components.DrainData) { setIfGiven(&drain.Rate, k.Rate) }, inRange("rate", k.Rate, 0, math.MaxInt)
	})

type screwPumpKeys struct {
	Facing  *string
	Powered *bool
}

var screwPumpKind = machineKind(components.ScrewPump, systems.SpawnScrewPump, components.ScrewPumpData{},
	func(_ *Scene, k screwPumpKeys) (func(*components.ScrewPumpData), error) {
		facing, err := choice[fluidgrid.Direction]("facing", k.Facing)
		return func(pump *components.ScrewPumpData) {
			setIfGiven(&pump.Facing, facing)
			setIfGiven(&pump.Powered, k.Powered)
		}, err
	})

type pitcherPumpKeys struct {
	Facing  *string
	Strokes *int
}

var pitcherPumpKind = machineKind(components.PitcherPump, systems.SpawnPitcherPump, components.PitcherPumpData{},
	func(_ *Scene, k pitcherPumpKeys) (func(*components.PitcherPumpData), error) {
		facing, err := choice[fluidgrid.Direction]("facing", k.Facing)
		return func(pump *components.PitcherPumpData) {
			setIfGiven(&pump.Facing, facing)
			setIfGiven(&pump.Strokes, k.Strokes)
		}, cmp.Or(err, inRange("strokes", k.Strokes, 0, math.MaxInt))
	})

type siphonKeys struct {
	End    []int
	Crest  *int
	Primed *bool
}

// noEnd is a siphon's until the key gives it one.
var noEnd = fluidgrid.Pos{Z: -1}

var siphonKind = machineKind(components.Siphon, spawnSiphon, components.SiphonData{End: noEnd},
	func(s *Scene, k siphonKeys) (_ func(*components.SiphonData), err error) {
		var end fluidgrid.Pos
		if k.End != nil {
			end, err = parsePos("end", k.End)
			err = cmp.Or(err, inKey("end", s.World.Grid.CheckPos(end)))
		}
		return func(siphon *components.SiphonData) {
			if k.End != nil {
				siphon.End = end
			}
			if k.Crest != nil && *k.Crest > 0 {
				siphon.Crest = *k.Crest
			}
			setIfGiven(&siphon.Primed, k.Primed)
		}, cmp.Or(err, inRange("crest", k.Crest, 0, s.World.Grid.Size().Z-1))
	})

func spawnSiphon(w *ecs.World, at fluidgrid.Pos, siphon components.SiphonData) (*donburi.Entry, error) {
	if siphon.End == noEnd {
		_, err := parsePos("end", nil)
		return nil, err
	}
	return systems.SpawnSiphon(w, at, siphon)
}

var wellKind = machineKind(components.Well, systems.SpawnWell, components.WellData{},
	func(_ *Scene, k struct{ Draw *bool }) (func(*components.WellData), error) {
		return func(well *components.WellData) { setIfGiven(&well.Draw, k.Draw) }, nil
	})

type dispenserKeys struct {
	Facing *string
	Fire   *bool
}

var dispenserKind = machineKind(components.Dispenser, systems.SpawnDispenser, components.DispenserData{},
	func(_ *Scene, k dispenserKeys) (func(*components.DispenserData), error) {
		facing, err := choice[fluidgrid.Direction]("facing", k.Facing)
		return func(dispenser *components.DispenserData) {
			setIfGiven(&dispenser.Facing, facing)
			setIfGiven(&dispenser.Fire, k.Fire)
		}, err
	})
