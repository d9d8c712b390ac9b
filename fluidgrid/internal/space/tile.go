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
	Waterlogged
	Door
	Hatch
	narrowestGate // and six wider ones

	BuiltRamp  = narrowestGate + 7
	LockedDoor = BuiltRamp + 1
	LastShape  = LockedDoor
)

var shapeNames = []string{
	"open", "floor", "wall", "ramp", "up_stair", "down_stair", "up_down_stair",
	"fortification", "floor_grate", "wall_grate", "waterlogged", "door", "hatch",
	"gate_1", "gate_2", "gate_3", "gate_4", "gate_5", "gate_6", "gate_7", "built_ramp", "locked_door",
}

// Sets of shapes, a bit for each.
const (
	gates       uint32 = 0x7f << narrowestGate
	ramps       uint32 = 1<<Ramp | 1<<BuiltRamp
	doors       uint32 = 1<<Door | 1<<LockedDoor
	closedAbove        = gates | doors | 1<<Wall | 1<<Waterlogged
	closedBelow        = closedAbove | ramps | 1<<Floor | 1<<UpStair | 1<<Hatch
	solid              = closedAbove | 1<<Fortification | 1<<WallGrate
)

func (s Shape) in(set uint32) bool { return set>>s&1 != 0 }

// Gate returns the shape of a gate that is some eighths open.
func Gate(eighths int) Shape {
	switch {
	case eighths <= 0:
		return Wall
	case eighths >= 8:
		return Open
	default:
		return narrowestGate + Shape(eighths-1)
	}
}

// Capacity returns the most fluid that the tile holds, in mB.
func (s Shape) Capacity() int {
	switch {
	case s == Wall || s.in(doors):
		return 0
	case s.IsRamp():
		return Full / 2
	case s.in(gates):
		return int(s-narrowestGate+1) * Full / 8
	default:
		return Full
	}
}

// IsRamp reports whether it is a ramp, natural or built.
func (s Shape) IsRamp() bool { return s.in(ramps) }

// ClosedBelow reports whether the underside of the tile stops fluid.
func (s Shape) ClosedBelow() bool { return s.in(closedBelow) }

// ClosedAbove reports whether the top of the tile stops fluid.
func (s Shape) ClosedAbove() bool { return s.in(closedAbove) }

// Solid reports whether the tile keeps bodies out. Its top can be stood on.
func (s Shape) Solid() bool { return s.in(solid) }

// String returns the name that scene files use, such as "up_stair".
func (s Shape) String() string { return NameOf(s, "shape", shapeNames) }

// UnmarshalText reads a name as String writes it, in any letter case.
func (s *Shape) UnmarshalText(text []byte) (err error) {
	*s, err = Lookup[Shape](string(text), "tile shape", shapeNames)
	return err
}
