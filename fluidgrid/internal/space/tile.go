package space

// Full is the capacity of an open tile in millibuckets (mB). It is also the
// height of one level wherever a height is given in mB.
const Full = 1000

// Tile is the terrain at one place. The zero Tile is open air.
type Tile struct {
	Shape    Shape
	Material Material
}

// Material is an index into a grid's table of materials.
type Material uint8

// Shape is how a tile meets fluid and bodies.
type Shape uint8

// The shapes. Package fluidgrid describes each.
const (
	Open Shape = iota
	Floor
	Wall
	Ramp
	UpStair
	DownStair
	UpDownStair
	Fortification
	FloorGrate
	WallGrate
)

var shapeNames = []string{
	"open", "floor", "wall", "ramp", "up_stair", "down_stair", "up_down_stair",
	"fortification", "floor_grate", "wall_grate",
}

// Capacity returns the most fluid that the tile holds, in mB.
func (s Shape) Capacity() int {
	switch s {
	case Wall:
		return 0
	case Ramp:
		return Full / 2
	default:
		return Full
	}
}

// ClosedBelow reports whether the underside of the tile stops fluid.
func (s Shape) ClosedBelow() bool { return s == Floor || s == Wall || s == Ramp || s == UpStair }

// Solid reports whether the tile keeps bodies out. Its top can be stood on.
func (s Shape) Solid() bool { return s == Wall || s == Fortification || s == WallGrate }

// String returns the name that scene files use, such as "up_stair".
func (s Shape) String() string { return nameOf(s, "shape", shapeNames) }

// UnmarshalText reads a name as String writes it, in any letter case.
func (s *Shape) UnmarshalText(text []byte) (err error) {
	*s, err = Lookup[Shape](string(text), "tile shape", shapeNames)
	return err
}
