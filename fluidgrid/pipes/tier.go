package pipes

import (
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
)

// FluidSet is a rule on fluids. The zero FluidSet allows any; Only makes the others.
type FluidSet uint64

// Only returns the set that allows just some fluids.
func Only(fluids ...fluidgrid.Fluid) (set FluidSet) {
	for _, fluid := range fluids {
		set |= 1 << min(fluid, 63) // no table is that long
	}
	return set
}

// Allows reports whether a fluid is in the set.
func (s FluidSet) Allows(fluid fluidgrid.Fluid) bool { return s == 0 || s>>fluid&1 != 0 }

// Tier is a kind of pipe. All the pipes of a segment have equal tiers.
type Tier struct {
	Name string
	// Rate is the mB a second that a whole segment carries, from 1 to MaxRate.
	Rate int
	// Hot lets it carry fluids whose temperature is fluidgrid.Hot.
	Hot bool `cbor:",omitempty"`
	// Fluids limits it further.
	Fluids FluidSet `cbor:",omitempty"`
}

// MaxRate is the most mB a second of any tier.
const MaxRate = 1_000_000_000

// Wood returns the tier that carries 200 mB a second.
func Wood() Tier { return Tier{Name: "wood", Rate: 200} }

// Copper returns the tier that carries 300 mB a second.
func Copper() Tier { return Tier{Name: "copper", Rate: 300} }

// Iron returns the tier that carries 400 mB a second.
func Iron() Tier { return Tier{Name: "iron", Rate: 400} }

// Steel returns the tier that carries 800 mB a second, and hot fluids too.
func Steel() Tier { return Tier{Name: "steel", Rate: 800, Hot: true} }

// Check returns a fluidgrid.ErrInvalid unless the tier has a name, and a rate in range.
func (t Tier) Check() error {
	if t.Name == "" || t.Rate < 1 || t.Rate > MaxRate {
		return fmt.Errorf("%w: tier %q needs a name, and a rate from 1 to %d mB a second, not %d", fluidgrid.ErrInvalid, t.Name, MaxRate, t.Rate)
	}
	return nil
}

// RoundTicks is how often segments carry fluid: in each tick that is a multiple of it.
const RoundTicks = 5

const roundsASecond = 4

// budget returns the mB that the tier carries in a round. What does not divide is spread over each second.
func (t Tier) budget(round int64) int {
	rate, nth := int64(t.Rate), round&(roundsASecond-1)
	return int((nth+1)*rate/roundsASecond - nth*rate/roundsASecond)
}

func unlike(pipe, segment Tier) error {
	if pipe.Name == segment.Name {
		return fmt.Errorf("%w: %+v cannot join %+v", ErrUnlikeTiers, pipe, segment)
	}
	return fmt.Errorf("%w: %s cannot join %s: put a tank between them", ErrUnlikeTiers, pipe.Name, segment.Name)
}
