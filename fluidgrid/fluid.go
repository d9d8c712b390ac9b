package fluidgrid

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

type (
	// Fluid is an index into a grid's table of fluids.
	Fluid = space.Fluid
	// FluidDef is an entry in that table: Name, Density (kg/m³), Viscosity (0
	// for waves, or the ticks between spreading steps), FallTicks (a level),
	// FallSpread (the most that chance adds to those), Film (the mB at which a
	// puddle stops), Pressure, Temperature, and Gas (the name of the gas that it
	// becomes in the open, if it is only ever held).
	FluidDef = space.FluidDef
	// Pressure is a fluid's rule for flooded passages.
	Pressure = space.Pressure
	// Temperature is a fluid's class of temperature.
	Temperature = space.Temperature
)

// The pressure rules.
const (
	NoPressure  = space.NoPressure  // fills a passage, and climbs out only if pumped
	Hydrostatic = space.Hydrostatic // climbs to the surface that feeds it, at any distance
	TopTile     = space.TopTile     // climbs to one level below the top tile that feeds it, by the nearest of the lowest outlets
)

// The classes of temperature.
const (
	Mild = space.Mild
	Cold = space.Cold
	Hot  = space.Hot // wells, pitcher pumps, siphons and most pipes refuse it
)

// The entries of DefaultFluids.
const (
	Water Fluid = iota
	Magma
	PipedSteam // let out, it is booked as Vented and becomes the gas Steam
)

// DefaultFluids returns a new table of water, magma and steam, for a game to change or extend.
func DefaultFluids() []FluidDef {
	return []FluidDef{
		Water: {Name: "water", Density: 1000, FallTicks: 1, Film: 40, Pressure: Hydrostatic},
		Magma: {Name: "magma", Density: 2600, FallTicks: 1, Film: 100, Viscosity: 2, Temperature: Hot},

		PipedSteam: {Name: "steam", Density: 1, FallTicks: 1, Film: 8, Temperature: Hot, Gas: "steam"},
	}
}

// Fluids returns a copy of the grid's table, indexed by Fluid.
func (g *Grid) Fluids() []FluidDef { return slices.Clone(g.solver.Fluids) }

// Fluid returns one entry of the table, or the zero FluidDef if there is none.
func (g *Grid) Fluid(fluid Fluid) FluidDef {
	if g.CheckFluid(fluid) != nil {
		return FluidDef{}
	}
	return g.solver.Fluids[fluid]
}

// FluidNamed finds a fluid by its name, in any letter case.
func (g *Grid) FluidNamed(name string) (Fluid, error) {
	return space.Lookup[Fluid](name, "fluid", g.fluidNames)
}

func (c Config) checkFluidDef(def FluidDef) error {
	err := cmp.Or(
		checkRange("density", def.Density, 1, maxDensity),
		checkRange("viscosity", def.Viscosity, 0, 100),
		checkRange("fall ticks", def.FallTicks, 0, 100),
		checkRange("fall spread", def.FallSpread, 0, 100),
		checkRange("temperature", int(def.Temperature), 0, int(Hot)),
		checkRange("film", def.Film, 8, 500),
		checkRange("pressure rule", int(def.Pressure), 0, int(TopTile)),
	)
	if err == nil && def.Gas != "" {
		_, err = space.Lookup[Gas](def.Gas, "gas", c.gasNames())
	}
	if err != nil {
		return fmt.Errorf("fluid %q: %w", def.Name, err)
	}
	return nil
}
