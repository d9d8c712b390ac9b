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
	// momentum, and evens out with its neighbours once in that many ticks.
	Viscosity int
	// FallTicks is how many ticks a stream takes to fall a level, up to 100. 0 means 1.
	FallTicks int
	// Film is the depth, from 8 to 500 mB, that fluid at rest must exceed to
	// start spreading. A thinner film makes wider puddles.
	Film int
	// Pressure is what standing fluid does to a flooded passage.
	Pressure Pressure
}

// Pressure is a fluid's rule for flooded passages.
type Pressure uint8

// The pressure rules. Package fluidgrid describes each.
const (
	NoPressure Pressure = iota
	Hydrostatic
)
