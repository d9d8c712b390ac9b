package fluidgrid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// The limits of a grid's size.
const (
	MaxSide    = 16384   // tiles on X or Y
	MaxLevels  = 4096    // tiles on Z
	MaxColumns = 1 << 26 // X × Y: 8192 × 8192
	MaxTiles   = 1 << 32 // X × Y × Z
)

const (
	maxMaterials = 256
	maxGases     = 32
	maxHalfLife  = 1_000_000
	maxWorkers   = 1024
	maxDensity   = 100_000
)

// Config describes a grid. Only Size is required.
type Config struct {
	// Size is in tiles. Make X or Y 1 for a side-view world.
	Size Pos
	// Edges says what each side of the world is. The bottom is solid, and fluid cannot rise past the top.
	Edges Edges
	// Preset adapts every entry of Fluids, a game's own too. The zero value is Natural.
	Preset Preset
	// Seed decides what is left to chance: under Fortress, how long each fall takes.
	Seed uint64
	// Fluids is the table of fluids, of up to 32 entries. Nil means DefaultFluids, less steam if Gases has none.
	Fluids []FluidDef
	// Materials is the table of materials, of up to 256 entries. Nil means DefaultMaterials.
	Materials []MaterialDef
	// Gases is the table of gases, of up to 32 entries. Nil means DefaultGases.
	Gases []GasDef
	// Reactions is the table of reactions, of up to 256 entries. Nil means that of
	// DefaultReactions, if there are fluids called water and magma. An empty table means none.
	Reactions []Reaction
	// Workers is the most goroutines that a step uses. 0 means 1. It never changes the result.
	Workers int
	// StayAwake steps even what is still. It changes only the cost, and is there to prove that.
	StayAwake bool
}

// Edges is the four sides of a world. The two broad faces of a world one tile thick are always walls.
type Edges struct {
	East, South, West, North Edge
	// SeaLevel is that of every SeaEdge, in mB above z = 0, up to the top of the world.
	SeaLevel int `cbor:",omitempty"`
}

// Edge is what one side of a world does to fluid.
type Edge uint8

// The kinds of edge.
const (
	WallEdge  Edge = iota // holds fluid in
	DrainEdge             // lets it run off, booked as Drained
	SeaEdge               // fills the columns beside it with Water, or lowers them, to the SeaLevel; booked as Sea
)

// UnmarshalText reads "wall", "drain" or "sea", in any letter case.
func (e *Edge) UnmarshalText(text []byte) (err error) {
	*e, err = space.Lookup[Edge](string(text), "edge", []string{"wall", "drain", "sea"})
	return err
}

func (e Edges) byDirection() [4]Edge {
	return [4]Edge{East: e.East, South: e.South, West: e.West, North: e.North}
}

// Are returns, by Direction, which sides of a world of some size are of one kind.
func (e Edges) Are(kind Edge, size Pos) (are [4]bool) {
	thickness := [4]int{East: size.X, West: size.X, South: size.Y, North: size.Y}
	for d, edge := range e.byDirection() {
		are[d] = edge == kind && thickness[d] > 1
	}
	return are
}

// withDefaults also copies the tables, so that the caller cannot change them later.
func (c Config) withDefaults() Config {
	if c.Materials = slices.Clone(c.Materials); c.Materials == nil {
		c.Materials = DefaultMaterials()
	}
	if c.Gases = slices.Clone(c.Gases); c.Gases == nil {
		c.Gases = DefaultGases()
	}
	if c.Fluids = slices.Clone(c.Fluids); c.Fluids == nil {
		c.Fluids = DefaultFluids()
		if _, err := space.Lookup[Gas](c.Fluids[PipedSteam].Gas, "", c.gasNames()); err != nil {
			c.Fluids = c.Fluids[:PipedSteam]
		}
	}
	if c.Reactions = slices.Clone(c.Reactions); c.Reactions == nil {
		c.Reactions = c.defaultReactions()
	}
	for i, def := range c.Fluids {
		def.FallTicks = cmp.Or(def.FallTicks, 1)
		c.Fluids[i] = c.Preset.Adapt(def)
	}
	c.Workers = cmp.Or(c.Workers, 1)
	return c
}

func (c Config) check() error {
	err := cmp.Or(
		CheckSize(c.Size),
		checkRange("sea level", c.Edges.SeaLevel, 0, max(c.Size.Z, 0)*Full),
		checkRange("workers", c.Workers, 1, maxWorkers),
		checkRange("number of fluids", len(c.Fluids), 1, space.MaxFluids),
		checkRange("number of materials", len(c.Materials), 1, maxMaterials),
		checkRange("number of gases", len(c.Gases), 0, maxGases),
		checkRange("number of reactions", len(c.Reactions), 0, maxReactions),
		checkRange("preset", int(c.Preset), 0, int(Fortress)),
		checkNames("gas", c.gasNames()),
		checkNames("fluid", c.fluidNames()),
		checkNames("material", c.materialNames()),
	)
	for d, edge := range c.Edges.byDirection() {
		err = cmp.Or(err, checkRange(Direction(d).String()+" edge", int(edge), 0, int(SeaEdge)))
	}
	if err == nil && c.Fluids[Water].Gas != "" {
		err = fmt.Errorf("%w: the first fluid is that of the sea and the rain, so it cannot be a gas", ErrInvalid)
	}
	for _, def := range c.Fluids {
		err = cmp.Or(err, c.checkFluidDef(def))
	}
	for _, def := range c.Materials {
		err = cmp.Or(err, checkRange("density of "+def.Name, def.Density, 1, maxDensity))
	}
	for _, def := range c.Gases {
		err = cmp.Or(err, checkRange("half-life of "+def.Name, def.HalfLife, 1, maxHalfLife))
	}
	for i := range c.Reactions {
		err = cmp.Or(err, c.checkReaction(i))
	}
	return err
}

// CheckSize returns an ErrInvalid unless a grid could be of some size.
func CheckSize(size Pos) error {
	err := cmp.Or(
		checkRange("size x", size.X, 1, MaxSide),
		checkRange("size y", size.Y, 1, MaxSide),
		checkRange("size z", size.Z, 1, MaxLevels),
	)
	if columns := int64(size.X) * int64(size.Y); err == nil && (columns > MaxColumns || columns*int64(size.Z) > MaxTiles) {
		return fmt.Errorf("%w: size %v is over the limit of %d columns or %d tiles", ErrInvalid, size, MaxColumns, int64(MaxTiles))
	}
	return err
}

func checkNames(kind string, names []string) error {
	for i, name := range names {
		if name == "" || name != strings.TrimSpace(name) {
			return fmt.Errorf("%w: %s %d needs a name with no outer spaces, not %q", ErrInvalid, kind, i, name)
		}
		if slices.ContainsFunc(names[:i], func(other string) bool { return strings.EqualFold(name, other) }) {
			return fmt.Errorf("%w: two entries of the %s table are called %q", ErrInvalid, kind, name)
		}
	}
	return nil
}

func namesOf[Def any](table []Def, name func(Def) string) (names []string) {
	for _, def := range table {
		names = append(names, name(def))
	}
	return names
}

func (c Config) fluidNames() []string {
	return namesOf(c.Fluids, func(def FluidDef) string { return def.Name })
}

func (c Config) materialNames() []string {
	return namesOf(c.Materials, func(def MaterialDef) string { return def.Name })
}

func (c Config) gasNames() []string {
	return namesOf(c.Gases, func(def GasDef) string { return def.Name })
}
