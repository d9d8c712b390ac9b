package fluidgrid

import "github.com/sluice/sluice/fluidgrid/internal/space"

type (
	// Pos is a tile's place, or a size in tiles: struct{ X, Y, Z int }. It has
	// the methods Add, Above, Below, Toward and Box.
	Pos = space.Pos
	// Box is a block of tiles with both corners included: struct{ Min, Max Pos }.
	// It has the methods Contains, Empty, Intersect, Union, Grow, Tiles and Columns.
	Box = space.Box
	// Direction is a compass direction. It has the method Opposite.
	Direction = space.Direction
	// Tile is the terrain at one place: struct{ Shape Shape; Material Material }.
	// The zero Tile is open air.
	Tile = space.Tile
	// Shape is how a tile meets fluid and bodies. It has the methods Capacity,
	// IsRamp, ClosedBelow, ClosedAbove and Solid.
	Shape = space.Shape
)

// The directions. East is +X and south is +Y.
const (
	East  = space.East
	South = space.South
	West  = space.West
	North = space.North
)

// The shapes. Each holds a full tile of fluid unless it says otherwise.
const (
	Open          = space.Open          // air
	Floor         = space.Floor         // air over a thin floor
	Wall          = space.Wall          // solid; holds no fluid
	Ramp          = space.Ramp          // a wedge that holds 500 mB, closed below
	UpStair       = space.UpStair       // closed below
	DownStair     = space.DownStair     // carries bodies; fluid falls through
	UpDownStair   = space.UpDownStair   // carries bodies; fluid falls through
	Fortification = space.Fortification // solid to bodies, open to fluid
	FloorGrate    = space.FloorGrate    // carries bodies; fluid falls through
	WallGrate     = space.WallGrate     // solid to bodies, open to fluid
	Waterlogged   = space.Waterlogged   // solid; it keeps the fluid that it has, and passes none
	Door          = space.Door          // a closed one: as Wall
	Hatch         = space.Hatch         // a closed one: as Floor, but a bucket passes
	BuiltRamp     = space.BuiltRamp     // as Ramp, but it stays when the walls beside it go
	LockedDoor    = space.LockedDoor    // as Door, but no walker opens it
)

// Gate returns the shape of a sluice gate that is from 0 or less (Wall) to 8 or more
// (Open) eighths open. A part-open one is solid, and holds and passes fluid under its leaf.
func Gate(eighths int) Shape { return space.Gate(eighths) }

// Full is the mB in a full tile, and the height of one level.
const Full = space.Full

// FourSevenths is the mB of depth in which a creature swims rather than wades, and a wheel can turn.
const FourSevenths = (4*Full + 6) / 7

// Sevenths converts the mB in a tile to a depth from 0 to 7. Only a dry tile is 0, and only a full one 7.
func Sevenths(mB int) int { return fraction(mB, 7) }

// Eighths converts the mB in a tile to a depth from 0 to 8. Only a dry tile is 0, and only a full one 8.
func Eighths(mB int) int { return fraction(mB, 8) }

func fraction(mB, parts int) int {
	switch {
	case mB <= 0:
		return 0
	case mB >= Full:
		return parts
	default:
		return min(max((mB*parts+Full/2)/Full, 1), parts-1)
	}
}
