package space

// Gas is an index into a grid's table of gases.
type Gas uint8

// GasDef is one entry of a gas table.
type GasDef struct {
	Name string
	// HalfLife is the ticks in which half of it fades, from 1 to 1,000,000.
	HalfLife int
}

// Reaction is what happens where two fluids touch. It happens in a tile of B, at most once a tick for each side that A touches.
type Reaction struct {
	A, B Reagent
	// Builds is what B's tile becomes. The zero Tile leaves it as it is.
	Builds Tile
	// Makes is a fluid, and Releases a gas. Their amounts are for A.Most, and are less if less of A is used.
	Makes      Fluid
	MakesMB    int
	Releases   Gas
	ReleasesMB int
}

// Reagent is one of the two fluids of a Reaction.
type Reagent struct {
	Fluid Fluid
	// Least is the mB that there must be, and Most is the most that is used. Both are from 1 to 1,000.
	Least, Most int
}
