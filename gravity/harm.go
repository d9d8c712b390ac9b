package gravity

import (
	"math"
	"slices"
)

// Health is how hurt a creature is.
type Health string

// The states of health, from best to worst.
const (
	Unhurt  Health = "unhurt"
	Bruised Health = "bruised"
	Injured Health = "injured"
	Dead    Health = "dead"
	Burst   Health = "burst"
)

var healths = []Health{Unhurt, Bruised, Injured, Dead, Burst}

// Alive reports whether it is neither Dead nor Burst.
func (h Health) Alive() bool { return h != Dead && h != Burst }

// Worse reports whether it is worse than another. A game's own words are better than any of these.
func (h Health) Worse(than Health) bool {
	return slices.Index(healths, h) > slices.Index(healths, than)
}

// Cause is what harms a creature.
type Cause string

// The causes.
const (
	Fell      Cause = "fell"      // it hit terrain
	Cushioned Cause = "cushioned" // it hit another creature
	Trampled  Cause = "trampled"  // another hit it
	Struck    Cause = "struck"    // an item or a machine hit it
	Crushed   Cause = "crushed"   // by a cave-in
	Drowned   Cause = "drowned"
	Burnt     Cause = "burnt"
)

// Blow is something that may harm a creature.
type Blow struct {
	Cause     Cause
	Size      int32 // the creature's, in cm³
	Speed     int   // of closing, along the normal, in units a tick
	Density   int   // of the terrain that it hit, in kg/m³
	Grams     int64 // of the body that hit it
	FromAbove bool  // so that its weight follows it down
	InFluid   bool
	Ticks     int    // for which it has been burning
	Chance    uint16 // from the world's seed, the creature and the tick
}

// Wound is what a blow does. The zero Wound is nothing.
type Wound struct {
	Health Health // the creature is left no better than this
	Stun   int    // ticks
}

// A blow's force is in levels: those that a creature of usual size would have to fall onto granite.
const (
	oneLevel     = 2 * 4811 * LevelHeight // its speed, squared
	usualSize    = 60_000
	granite      = 2600
	slowest      = TileWidth / 5 // the least speed that counts as a fall
	stoneSize    = 7290          // cm³: a slower landing is a blow from this much of the ground
	stoneGrams   = stoneSize * granite / 1000
	burningTicks = 20

	// These are a little under 25 and 30, since a fall's last tick is cut short.
	mayKill, kills, bursts = 5, 24.3, 29.6
)

// Harm is the default rule. Its arithmetic is products, quotients and roots, which agree on every platform.
func Harm(b Blow) Wound {
	levels := float64(int64(b.Speed)*int64(b.Speed)) / oneLevel
	switch b.Cause {
	case Crushed, Drowned:
		return Wound{Health: Dead}
	case Burnt:
		if b.Ticks >= burningTicks {
			return Wound{Health: Dead}
		}
		return Wound{Health: Injured}
	case Cushioned:
		return woundOf(min(levels/8, 2), b.Chance)
	case Trampled: // flesh gives, but even the smallest faller tells from a killing height
		force := levels * float64(b.Grams) / (4 * stoneGrams)
		if levels > kills-2 {
			force = max(force, kills/2)
		}
		return woundOf(force, b.Chance)
	case Struck:
		if b.FromAbove {
			levels = float64(levels) + float64(CreatureHeight)/LevelHeight
		}
		return woundOf(levels*float64(b.Grams)/stoneGrams, b.Chance)
	default:
		return woundOf(landing(b, levels), b.Chance)
	}
}

func landing(b Blow, levels float64) float64 {
	hardness := float64(b.Density) / granite
	switch {
	case b.Speed >= slowest:
		return max(levels*math.Sqrt(hardness*math.Sqrt(float64(b.Size)/usualSize)), hardness*slowest*slowest/oneLevel)
	case b.InFluid:
		return 0
	default:
		return levels * hardness
	}
}

func woundOf(force float64, chance uint16) Wound {
	const stuns, ticksALevel = 3, 10
	lethal := mayKill + float64((kills-mayKill)*float64(chance)/math.MaxUint16) // the conversion keeps the sum from being fused
	switch {
	case force >= bursts:
		return Wound{Health: Burst}
	case force >= lethal:
		return Wound{Health: Dead}
	case force >= max(lethal*0.45, stuns):
		return Wound{Injured, int(force * ticksALevel)}
	case force >= stuns:
		return Wound{Bruised, int(force * ticksALevel)}
	case force >= lethal/8:
		return Wound{Health: Bruised}
	default:
		return Wound{}
	}
}

// The box of a creature whose Shape is a point, to whatever hits it.
const (
	CreatureWidth  = TileWidth * 4 / 5
	CreatureHeight = LevelHeight * 2 / 3
)
