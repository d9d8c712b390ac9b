package fluidgrid

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Preset is a style of flow. It is only a way of filling in the table of fluids: one solver runs both.
type Preset uint8

// The presets.
const (
	// Natural leaves the table as it is. Water then has waves, and finds its own level.
	Natural Preset = iota
	// Fortress follows Dwarf Fortress. Fluid falls a level in 5 to 20 ticks, has
	// no momentum, keeps its last seventh, and presses from its TopTile.
	Fortress
)

// UnmarshalText reads "natural" or "fortress", in any letter case.
func (p *Preset) UnmarshalText(text []byte) (err error) {
	*p, err = space.Lookup[Preset](string(text), "rules", []string{"natural", "fortress"})
	return err
}

// Adapt returns a fluid as it is under the preset. Fortress leaves alone one
// that has a FallSpread, so a game can change what this returns, and it will stand.
func (p Preset) Adapt(def FluidDef) FluidDef {
	if p != Fortress || def.FallSpread != 0 {
		return def
	}
	def.Viscosity, def.FallTicks, def.FallSpread, def.Film = 1, 5, 15, (Full+6)/7
	if def.Pressure == Hydrostatic {
		def.Pressure = TopTile
	}
	return def
}
