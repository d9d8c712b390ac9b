package gravity

import "github.com/sluice/sluice/fluidgrid"

// Body is all that moves. The caller may write any of it between ticks.
type Body struct {
	Position Vec // of the middle of its feet
	Velocity Vec
	Data
}

// Data is what a body is made of, and how it lies.
type Data struct {
	Size int32 // cm³
	// Shape is its box. The zero Shape is a point.
	Shape
	// Depth is how far its feet are below the surface, in mB: 1,000 is a level. Move writes it.
	Depth    int32
	Material fluidgrid.Material
	// Fluid is what it is in, if Depth is over 0.
	Fluid fluidgrid.Fluid
	// Resting means that it did not move in the last tick.
	Resting bool
	// Held means that something other than the ground holds it up while it is still.
	Held     bool
	Buoyancy Buoyancy `cbor:",omitempty"`
	Mode     Mode     `cbor:",omitempty"`
	// Range is the ticks of Flat flight that are left, or until it looks again if it is Afloat.
	Range uint16 `cbor:",omitempty"`
}

// Grams returns the body's mass, by its grid's table of materials.
func (d *Data) Grams(grid *fluidgrid.Grid) int64 {
	material, _ := grid.Material(d.Material)
	return int64(d.Size) * int64(material.Density) / 1000
}

// Buoyancy is whether a body floats.
type Buoyancy uint8

// The kinds of buoyancy.
const (
	ByDensity Buoyancy = iota // if its material is lighter than the fluid
	Floats                    // as a swimmer does, 4/7 of a tile deep
	Sinks
	Hull // it floats on any fluid, 150 mB deep, and rides the swell
)

// Mode is what moves a body.
type Mode uint8

// The modes.
const (
	Free Mode = iota // gravity and currents
	// Steered means that the caller has put it where it should be. That lasts one
	// tick, after which it is WasSteered, so a body that is let go of cannot hang in the air.
	Steered
	WasSteered
	Flat     // a siege shot: it keeps its velocity until its Range ends or it hits something
	Dropping // and then falls straight down, a level in 6 ticks
	// Afloat is Free, on a surface. While it moves it looks at the pool only in every fourth tick, so make it Free when you put it elsewhere.
	Afloat
)

// Steer puts a body somewhere, at rest, and keeps gravity and currents off it for the next Move.
// Only its feet are kept out of the terrain meanwhile, so use Slide to find a place that suits a box.
func (b *Body) Steer(position Vec) {
	b.Position, b.Velocity, b.Mode, b.Resting = position, Vec{}, Steered, position == b.Position
}

// Stop takes away a body's speed into something that it has hit, which may itself be moving.
func (b *Body) Stop(normal fluidgrid.Pos, other Vec) {
	switch along := axisOf(normal); b.Mode {
	case Flat:
		b.Velocity, b.Mode, b.Range = Vec{}, Dropping, 0
	case Dropping:
		b.Velocity, b.Mode = Vec{}, Free
	default:
		speed := b.Velocity.along(along)
		b.Velocity = b.Velocity.with(along, clamp(other.along(along), min(speed, 0), max(speed, 0)))
	}
}
