package gravity

import (
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
)

// Rules are the figures of motion. Start from DefaultRules.
type Rules struct {
	// Gravity is the downward speed gained each tick. The default, 4,811,
	// makes a fall of one level take 8 ticks.
	Gravity int32
	// TerminalSpeed caps the speed on each axis. The default, 270,000, is 1.8
	// levels a tick, and is reached in a fall of 52 levels.
	TerminalSpeed int32
	// Friction is the speed lost each tick by a body sliding on the ground.
	// The default, 2,400, stops half a tile a tick in about five tiles.
	Friction int32
	// Drag is the speed lost for each unit travelled in water, in thousandths,
	// and more in a denser fluid. The default, 250, lets a body sink at about
	// two levels a second. It is also how much of its speed through a current a
	// body as dense as the fluid loses in a tick; a lighter one loses more.
	Drag int32
	// NoCaveIns leaves terrain where it is when an edit cuts it loose.
	NoCaveIns bool `cbor:",omitempty"`
}

// DefaultRules returns the standard figures.
func DefaultRules() Rules {
	return Rules{Gravity: 4811, TerminalSpeed: 270_000, Friction: 2400, Drag: 250}
}

// fastest bounds every figure, and so the tiles that one tick's sweep can cross.
const fastest = 100 * LevelHeight

// Check returns an error that names the first figure out of range.
func (r Rules) Check() error {
	for _, figure := range []struct {
		name             string
		value, low, high int32
	}{
		{"gravity", r.Gravity, 1, fastest},
		{"terminal speed", r.TerminalSpeed, 1, fastest},
		{"friction", r.Friction, 0, fastest},
		{"drag", r.Drag, 0, 1000},
	} {
		if figure.value < figure.low || figure.value > figure.high {
			return fmt.Errorf("%w: %s is %d, and must be from %d to %d",
				fluidgrid.ErrInvalid, figure.name, figure.value, figure.low, figure.high)
		}
	}
	return nil
}
