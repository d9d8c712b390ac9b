package space

// MaxFluids is the most entries that a fluid table can have.
const MaxFluids = 32

// Fluid is an index into a grid's table of fluids.
type Fluid uint8

// FluidDef is one entry of a fluid table.
type FluidDef struct {
	// Name is what scene files and reports call the fluid.
	Name string
	// Density, in kg/m³, orders layers (densest lowest) and sets the drag on bodies.
	Density int
	// Viscosity 0 gives momentum, and so waves. From 1 to 100 the fluid has no
	// momentum, and evens out with its neighbours once in that many ticks; at 1, as fast as is stable.
	Viscosity int
	// FallTicks is how many ticks a stream takes to fall a level, up to 100. 0 means 1.
	FallTicks int
	// FallSpread, up to 100, is the most ticks that chance adds to each level's fall.
	FallSpread int
	// Film is the depth, from 8 to 500 mB, that fluid at rest must exceed to
	// start spreading. A thinner film makes wider puddles.
	Film int
	// Pressure is what standing fluid does to a flooded passage.
	Pressure Pressure
	// Temperature is what machines go by: a well will not draw what is Hot.
	Temperature Temperature
	// Gas, if it is not empty, names the gas that this becomes when it is let
	// out. Such a fluid is only ever held, and never lies in the grid.
	Gas string `cbor:",omitempty"`
}

// Pressure is a fluid's rule for flooded passages.
type Pressure uint8

// The pressure rules. Package fluidgrid describes each.
const (
	NoPressure Pressure = iota
	Hydrostatic
	TopTile
)

// UnmarshalText reads "none", "hydrostatic" or "top_tile", in any letter case.
func (p *Pressure) UnmarshalText(text []byte) (err error) {
	*p, err = Lookup[Pressure](string(text), "pressure rule", []string{"none", "hydrostatic", "top_tile"})
	return err
}

// Temperature is a fluid's class of temperature.
type Temperature uint8

// The classes of temperature.
const (
	Mild Temperature = iota
	Cold
	Hot
)

// UnmarshalText reads "mild", "cold" or "hot", in any letter case.
func (t *Temperature) UnmarshalText(text []byte) (err error) {
	*t, err = Lookup[Temperature](string(text), "temperature", []string{"mild", "cold", "hot"})
	return err
}
