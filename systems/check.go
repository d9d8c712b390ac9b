package systems

import (
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
)

func checkSetting[T int | int32 | int64](name string, value, low, high T) error {
	if value < low || value > high {
		return fmt.Errorf("%w: %s is %d, and must be from %d to %d", fluidgrid.ErrInvalid, name, value, low, high)
	}
	return nil
}

func checkFacing(facing fluidgrid.Direction) error {
	if facing > fluidgrid.North {
		return fmt.Errorf("%w: cannot face %v", fluidgrid.ErrInvalid, facing)
	}
	return nil
}
