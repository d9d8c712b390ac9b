package scene

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sluice/sluice/fluidgrid"
)

// file is a scene as it is written. TOML keys match these fields in any letter case.
type file struct {
	Title     string
	Rules     string
	CaveIns   *bool `toml:"cave_ins"`
	Seed      int64
	Size      []int
	Side      string
	Layer     []layerKeys
	Legend    map[string]paintKeys
	Heightmap *heightmapKeys
	Edges     edgeKeys
	Weather   weatherKeys
	Budget    budgetKeys
	Fluid     []fluidKeys
	Reaction  []reactionKeys
	Fill      []fillKeys
	Entity    []map[string]any
	Link      []linkKeys
	Tier      []tierKeys
	Pipe      []pipeKeys
	Action    []map[string]any
	Probe     []probeKeys
}

type layerKeys struct {
	Z   *int
	Map string
}

type probeKeys struct {
	Name string
	Box  [][]int
}

type edgeKeys struct {
	East, South, West, North string
	SeaLevel                 *int `toml:"sea_level"`
}

func (keys edgeKeys) parse(size fluidgrid.Pos) (edges fluidgrid.Edges, err error) {
	read := func(key, name string, edge *fluidgrid.Edge) {
		if problem := edge.UnmarshalText([]byte(cmp.Or(name, "wall"))); problem != nil {
			err = fmt.Errorf("edges.%s: %w", key, problem)
		}
	}
	read("east", keys.East, &edges.East)
	read("south", keys.South, &edges.South)
	read("west", keys.West, &edges.West)
	read("north", keys.North, &edges.North)
	setIfGiven(&edges.SeaLevel, keys.SeaLevel)
	return edges, cmp.Or(err, keys.checkSeaLevel(edges, size))
}

func (keys edgeKeys) checkSeaLevel(edges fluidgrid.Edges, size fluidgrid.Pos) error {
	top := min(max(size.Z, 0), fluidgrid.MaxLevels) * fluidgrid.Full
	switch sea := slices.Contains([]fluidgrid.Edge{edges.East, edges.South, edges.West, edges.North}, fluidgrid.SeaEdge); {
	case sea && keys.SeaLevel == nil:
		return errors.New("edges.sea_level: a sea needs one, in mB above z = 0")
	case !sea && keys.SeaLevel != nil:
		return errors.New(`edges.sea_level needs an edge that is "sea"`)
	case edges.SeaLevel < 0 || edges.SeaLevel > top:
		return fmt.Errorf("edges.sea_level is %d, and must be from 0 to %d mB, the top of the world", edges.SeaLevel, top)
	}
	return nil
}

func decodeFile(text []byte) (*file, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	if len(text) == 0 {
		return nil, errors.New("the file is empty")
	}
	var f file
	if line, err := decodeStrictly(text, &f); err != nil {
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	return &f, nil
}

// fold returns a name in the form that it is compared in.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// decodeStrictly refuses unknown keys. It returns the line that an error is on.
func decodeStrictly[T any](text []byte, into *T) (line int, err error) {
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(into)
	if missing, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ = missing.Errors[0].Position()
		return line, fmt.Errorf("unknown key %q", strings.Join(missing.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = bad.Position()
		// The library goes on to name Go types, which mean nothing to the author of a scene.
		cause, _, wrongType := strings.Cut(strings.TrimPrefix(bad.Error(), "toml: "), " into ")
		if wrongType {
			cause = "wrong type of value: " + cause
		}
		if key := strings.Join(bad.Key(), "."); key != "" {
			cause = key + ": " + cause
		}
		return line, errors.New(cause)
	}
	return 0, err
}

func parsePos(key string, numbers []int) (fluidgrid.Pos, error) {
	if len(numbers) != 3 {
		return fluidgrid.Pos{}, fmt.Errorf("%s needs three numbers, [x, y, z], and has %d", key, len(numbers))
	}
	return fluidgrid.Pos{X: numbers[0], Y: numbers[1], Z: numbers[2]}, nil
}

// parseTile reads the key "at".
func parseTile(grid *fluidgrid.Grid, numbers []int) (fluidgrid.Pos, error) {
	p, err := parsePos("at", numbers)
	if err != nil {
		return p, err
	}
	return p, inKey("at", grid.CheckPos(p))
}

// parseBox reads the key "box". The corners may be any two opposite ones.
func parseBox(grid *fluidgrid.Grid, corners [][]int) (fluidgrid.Box, error) {
	if len(corners) != 2 {
		return fluidgrid.Box{}, fmt.Errorf("box needs two corners, [[x, y, z], [x, y, z]], and has %d", len(corners))
	}
	a, errA := parsePos("a corner of box", corners[0])
	b, errB := parsePos("a corner of box", corners[1])
	box := fluidgrid.Box{
		Min: fluidgrid.Pos{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)},
		Max: fluidgrid.Pos{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)},
	}
	return box, cmp.Or(errA, errB, inKey("box", grid.CheckBox(box)))
}

// inKey names the key that an error is about, if there is an error.
func inKey(key string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}
