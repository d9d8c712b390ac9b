package systems

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/systems/machine"
)

// CheckWind returns the error that SetWind would.
func CheckWind(strength int) error { return checkSetting("wind", strength, 0, sea.StrongestWind) }

// SetWind sets the world's wind, from 0, as it starts, to sea.StrongestWind. machine.Wind reads it.
func SetWind(w *ecs.World, strength int) error {
	err := CheckWind(strength)
	if err == nil {
		components.Wind.SetValue(changeWind(w), strength)
	}
	return err
}

// TurnWind sets the way that it blows, which starts as east.
func TurnWind(w *ecs.World, toward fluidgrid.Direction) error {
	if toward > fluidgrid.North {
		return fmt.Errorf("%w: the wind is toward %v, and must be east, south, west or north", fluidgrid.ErrInvalid, toward)
	}
	donburi.Add(changeWind(w), components.WindToward, &toward)
	return nil
}

func changeWind(w *ecs.World) *donburi.Entry {
	w.KeepAwake()
	if entry := machine.WindEntity(w); entry != nil {
		return entry
	}
	return w.Spawn(components.Wind)
}
