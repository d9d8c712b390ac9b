package scene_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"golang.org/x/text/encoding/unicode"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/scene"
)

func parse(t *testing.T, text string) *scene.Scene {
	t.Helper()
	s, err := scene.Parse("test.toml", []byte(text), scene.Options{KeepEvents: true})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(s *scene.Scene, ticks int) scene.Report {
	for range ticks {
		s.World.Step()
	}
	return s.Report()
}

func at(x, y, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Y: y, Z: z} }

const sample = `rules = "natural"
side = '''
X.......
~~#..^#.
########
'''
[edges]
east = "drain"
[[fill]]
box = [[3, 0, 1], [3, 0, 1]]
fluid = "magma"
amount = 300
[[entity]]
name = "rock"
kind = "item"
at = [4, 0, 2]
material = "iron"
[[action]]
tick = 3
do = "fill"
box = [[2, 0, 1], [2, 0, 1]]
tile = "open"
[[probe]]
name = "pool"
box = [[0, 0, 1], [1, 0, 1]]
`

func TestAFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	want := run(parse(t, sample), 20)
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(sample, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + sample,
		"UTF-16":          utf16,
		"trailing spaces": strings.ReplaceAll(sample, "\n", " \t\n"),
		"indented":        strings.ReplaceAll(sample, "\n", "\n  "),
		"blank lines":     strings.ReplaceAll(sample, "\n", "\n\n"),
		"lower case":      strings.ToLower(sample),
		"upper case":      strings.NewReplacer("ROCK", "rock", "POOL", "pool").Replace(strings.ToUpper(sample)),
	} {
		if got := run(parse(t, text), 20); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, want %+v", name, got, want)
		}
	}
}

func TestLaterPartsPaintOverEarlierOnesAtNoLoss(t *testing.T) {
	s := parse(t, `size = [4, 2, 2]
legend = {o = {tile = "wall", material = "oak"}}
layer = [{z = 0, map = "~~~~\n~o~_"}]
fill = [
  {box = [[0, 0, 0], [0, 0, 0]], tile = "wall"},
  {box = [[1, 0, 0], [1, 0, 0]], tile = "ramp"},
  {box = [[2, 0, 0], [2, 0, 0]], fluid = "magma", amount = 200},
  {box = [[3, 1, 1], [3, 1, 0]], material = "iron"},
]`)
	grid, r := s.World.Grid, s.Report()
	if r.Fluids["water"] != (scene.FluidReport{Grid: 3500, Added: 3500}) || r.Fluids["magma"].Grid != 200 {
		t.Errorf("the ledger is %+v", r.Fluids)
	}
	for p, want := range map[fluidgrid.Pos]fluidgrid.Tile{
		at(1, 1, 0): {Shape: fluidgrid.Wall, Material: fluidgrid.Oak},
		at(3, 1, 0): {Shape: fluidgrid.Floor, Material: fluidgrid.Iron},
	} {
		if grid.Tile(p) != want {
			t.Errorf("%v is %+v, want %+v", p, grid.Tile(p), want)
		}
	}
}

func TestActionsRunJustBeforeTheirStepAndRefusalsAreEvents(t *testing.T) {
	s := parse(t, `side = "##..\n~#.."
entity = [{name = "rock", kind = "item", at = [2, 0, 0]}, {name = "tap", kind = "source", at = [3, 0, 0], rate = 0}]
action = [
  {tick = 9, do = "set", entity = "rock", size = 5},
  {tick = 2, do = "fill", box = [[0, 0, 0], [0, 0, 0]], tile = "wall"},
  {tick = 3, do = "pour", at = [2, 0, 0]},
  {tick = 4, do = "set", entity = "tap", rate = 7, fluid = "magma"},
  {tick = 5, do = "set", entity = "rock", at = [3, 0, 1]},
  {tick = 6, do = "remove", entity = "rock"},
]`)
	if r := run(s, 2); r.Fluids["water"].Added != 1000 || len(r.Events) != 1 || !strings.Contains(r.Events[0].Reason, "no room") {
		t.Errorf("after 2 ticks: %+v", r)
	}
	if r := run(s, 3); r.Fluids["water"].Added != 2000 || r.Fluids["magma"].Added != 7 || r.Entities["rock"].Tile[0] != 3 || s.Pending() != 2 {
		t.Errorf("after 5 ticks: %+v", r)
	}
	r := run(s, 5)
	if _, there := r.Entities["rock"]; there || len(r.Events) != 1 || r.Events[0].Tick != 9 || r.Events[0].Type != "refused" {
		t.Errorf("after 10 ticks: %+v", r)
	}
}

func TestAScenesOwnFluidsAndReactionsAddToTheTablesUnderItsRules(t *testing.T) {
	const fluids = `size = [1, 1, 1]
rules = " Fortress"
fluid = [{name = "oil", density = 900, temperature = "cold"}, {name = "Water", film = 50}]
`
	grid := parse(t, fluids+`reaction = [{a = {fluid = "magma", most = 5}, b = {fluid = "oil"}, releases = {name = "smoke"}}]`).World.Grid
	if oil := grid.Fluid(fluidgrid.PipedSteam + 1); oil.Density != 900 || oil.Pressure != fluidgrid.TopTile || oil.Temperature != fluidgrid.Cold || grid.Fluid(fluidgrid.Water).Film != 50 {
		t.Errorf("the fluids are %+v", grid.Fluids())
	}
	burning := fluidgrid.Reaction{
		A: fluidgrid.Reagent{Fluid: fluidgrid.Magma, Least: 1, Most: 5}, B: fluidgrid.Reagent{Fluid: fluidgrid.PipedSteam + 1, Least: 1, Most: 1000},
		Releases: fluidgrid.Smoke, ReleasesMB: 1000,
	}
	if got := grid.Reactions(); len(got) != 2 || got[0] != burning || got[1] != fluidgrid.DefaultReactions()[0] {
		t.Errorf("the reactions are %+v", got)
	}
	if got := parse(t, fluids+`reaction = []`).World.Grid.Reactions(); len(got) != 0 {
		t.Errorf("an empty list leaves %+v", got)
	}
}

func TestABadSceneIsRefusedByName(t *testing.T) {
	const size, corner = "size = [4, 4, 4]\n", "box = [[0, 0, 0], [0, 0, 0]]"
	const tanks = `entity = [{name = "a", kind = "tank", at = [0, 0, 0]}, {name = "b", kind = "tank", at = [1, 0, 0]}]` + "\n"
	for text, cause := range map[string]string{
		``:                                "the file is empty",
		`seed = 1`:                        "no size",
		`size = [4, 4]`:                   "size needs three numbers",
		`size = [100000, 100000, 100000]`: "size x is 100000",
		`size = "big"`:                    "line 1: size: wrong type",
		size + `rulez = "natural"`:        `line 2: unknown key "rulez"`,
		size + `fluid = [{name = "oil", film = 2}]`:                                                     `fluid "oil": invalid value: film is 2`,
		size + `fluid = [{density = 5}]`:                                                                `[[fluid]] 1: it needs a name`,
		size + `fluid = [{name = "oil", pressure = "high"}]`:                                            `unknown pressure rule "high"`,
		size + `reaction = [{a = {fluid = "water"}, b = {fluid = "tar"}}]`:                              `[[reaction]] 1: b: unknown fluid "tar"`,
		size + `reaction = [{a = {fluid = "water"}, b = {fluid = "magma"}, releases = {name = "fog"}}]`: `releases: unknown gas "fog"`,
		size + `weather = {wind = 101}`:                                                                 `weather.wind: invalid value: wind is 101`,
		size + `entity = [{name = "lid", kind = "hatch", at = [1, 1, 2]}]`:                              `"lid": tile (1, 1, 2) is unsupported`,
		size + `entity = [{kind = "door", at = [1, 1, 0], length = 2}]`:                                 `only a bridge has a length`,
		size + `entity = [{kind = "sluice_gate", at = [1, 1, 0], eighths = 9}]`:                         `eighths is 9, and must be at most 8`,
		size + `entity = [{kind = "plate", at = [1, 1, 0], depth = [3]}]`:                               `depth is [3]`,
		size + `entity = [{kind = "axle", at = [1, 1, 0], axis = "w"}]`:                                 `axis: unknown "w"`,
		size + `entity = [{kind = "siphon", at = [1, 1, 0]}]`:                                           `end needs three numbers`,
		size + `entity = [{kind = "level_controller", at = [1, 1, 0], gauge = "g"}]`:                    `gauge: no entity is called "g"`,
		size + `link = [{from = "a", to = "b"}]`:                                                        `[[link]] 1: from: no entity is called "a"`,
		size + `action = [{tick = 1, do = "release", at = [0, 0, 0], amount = 0}]`:                      `amount is 0`,
		size + `rules = "dwarven"`:                                                                      `unknown rules "dwarven"`,
		size + `title = "open`:                                                                          "line 2",
		size + `edges = {west = "cliff"}`:                                                               `edges.west: unknown edge "cliff"`,
		size + `side = "##"`:                                                                            "one tile thick",
		`side = "#?#"`:                                                                                  `unknown glyph '?' in column 2`,
		`side = "###\n##"`:                                                                              "row 2 has 2 glyphs",
		size + `layer = [{z = 4, map = "#"}]`:                                                           "(0, 0, 4) is outside",
		size + `layer = [{map = "#"}]`:                                                                  "[[layer]] 1: it needs z",
		size + `legend = {ab = {tile="wall"}}`:                                                          `"ab" is not one`,

		size + tanks + `pipe = [{from = "a.out", to = "b"}]`:                       `[[pipe]] 1: to: no such point as "b": use b.in or b.out`,
		size + tanks + `pipe = [{from = "c.out", to = "b.in"}]`:                    `no entity is called "c"`,
		size + tanks + `pipe = [{from = "a.out", to = "a.OUT"}]`:                   `joined to itself`,
		size + tanks + `pipe = [{from = "a.out", to = "b.in", tier = "tin"}]`:      `tier: unknown "tin"`,
		size + tanks + `pipe = [{from = "a.out", to = "b.in", via = [[9, 0, 0]]}]`: `via: tile (9, 0, 0)`,
		size + tanks + `action = [{tick = 1, do = "disconnect", from = "a.out"}]`:  `to: no such point`,
		size + `tier = [{name = "tin"}]`:                                           `[[tier]] 1: invalid value: tier "tin" needs a name, and a rate`,
		size + `entity = [{kind = "tank", at = [0, 0, 0], amount = 1001}]`:         `amount is 1001, and must be from 0 to 1000`,
		size + `entity = [{kind = "tank", at = [0, 0, 0], only = ["tea"]}]`:        `only: unknown fluid "tea"`,

		size + `fill = [{` + corner + `, fluid = "wotter"}]`:             `[[fill]] 1: unknown fluid "wotter"`,
		size + `fill = [{` + corner + `, fluid = "water", amount = -1}]`: "amount is -1",
		size + `fill = [{` + corner + `, amount = 5}]`:                   "amount needs a fluid",
		size + `fill = [{` + corner + `, tile = "wal"}]`:                 `"wal"`,
		size + `fill = [{tile = "wall"}]`:                                "box needs two corners",
		size + `probe = [{` + corner + `}]`:                              "[[probe]] 1: name",

		size + `entity = [{name = "lost", kind = "item", at = [9, 0, 0]}]`:        `"lost": at: tile (9, 0, 0)`,
		size + `entity = [{kind = "dragon", at = [0, 0, 0]}]`:                     `kind: unknown "dragon"`,
		size + `entity = [{kind = "item", at = [0, 0, 0], rate = 1}]`:             `unknown key "rate"`,
		size + `entity = [{kind = "item", at = [0, 0, 0], size = "big"}]`:         "size: wrong type",
		size + `entity = [{kind = "item", at = [0, 0, 0], material = "gold"}]`:    `"gold"`,
		size + `entity = [{kind = "source", at = [0, 0, 0], rate = -4}]`:          "rate is -4",
		size + `entity = [{kind = "screw_pump", at = [0, 0, 0], facing = "up"}]`:  `facing: unknown direction "up"`,
		size + `action = [{tick = 0, do = "pour", at = [0, 0, 0]}]`:               "tick is 0",
		size + `action = [{tick = 1, do = "explode"}]`:                            `do: unknown "explode"`,
		size + `action = [{tick = 1, do = "set", entity = "nobody"}]`:             `none is called "nobody"`,
		size + `action = [{tick = 1, do = "fill", ` + corner + `, tiel = "ops"}]`: `unknown key "tiel"`,
	} {
		_, err := scene.Parse("bad.toml", []byte(text), scene.Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "bad.toml: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s\ngives %v, want an error with %q", text, err, cause)
		}
	}
}

func TestABadSceneLeavesNothingInTheGamesWorld(t *testing.T) {
	entities := donburi.NewWorld()
	_, err := scene.Parse("bad.toml", []byte(`size = [2, 2, 2]
entity = [{name = "twin", kind = "item", at = [0, 0, 0]}, {name = "twin", kind = "item", at = [1, 0, 0]}]`),
		scene.Options{Config: ecs.Config{Entities: entities}})
	if err == nil || entities.Len() != 0 {
		t.Errorf("got %v, and %d entities", err, entities.Len())
	}
}

// loadHeightmap writes a picture and a scene beside it, and loads that.
func loadHeightmap(t *testing.T, picture []byte, keys string) (*scene.Scene, error) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "hills.toml")
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "hills.png"), picture, 0o600),
		os.WriteFile(path, []byte(keys+"\n[heightmap]\nfile = 'hills.png'\nlevels = 4\nramps = true"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	return scene.Load(path, scene.Options{})
}

func encode(t *testing.T, picture draw.Image) []byte {
	t.Helper()
	for x, grey := range []uint8{0, 31, 33, 192, 255} {
		picture.Set(x, 0, color.Gray{Y: grey})
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

var strip = image.Rect(0, 0, 5, 1)

func TestHeightmapsOfEveryKindRoundToLevelsAndGetRamps(t *testing.T) {
	var greys color.Palette
	for grey := range 256 {
		greys = append(greys, color.Gray{Y: uint8(grey)})
	}
	for _, picture := range []draw.Image{image.NewGray(strip), image.NewGray16(strip), image.NewRGBA(strip), image.NewPaletted(strip, greys)} {
		s, err := loadHeightmap(t, encode(t, picture), "")
		if err != nil {
			t.Fatal(err)
		}
		var tops []string
		for x := range 5 {
			top := s.World.Grid.Ground(at(x, 0, 11))
			tops = append(tops, s.World.Grid.Tile(top).Shape.String()+" "+string(rune('1'+top.Z)))
		}
		if want := []string{"wall 0", "ramp 1", "wall 1", "ramp 4", "wall 4"}; !slices.Equal(tops, want) || s.World.Grid.Size() != at(5, 1, 12) {
			t.Errorf("a %T gives %v in %v, want %v", picture, tops, s.World.Grid.Size(), want)
		}
	}
}

func TestABadHeightmapIsRefusedByName(t *testing.T) {
	good := encode(t, image.NewGray(strip))
	for _, c := range []struct {
		picture     []byte
		keys, cause string
	}{
		{[]byte("not a picture"), "", "hills.png is not a readable PNG"},
		{good[:len(good)-20], "", "hills.png is not a readable PNG"},
		{good, "size = [6, 1, 9]", "does not match the size"},
		{encode(t, image.NewGray(image.Rect(0, 0, 20000, 1))), "", "over the limit"},
	} {
		if _, err := loadHeightmap(t, c.picture, c.keys); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want an error with %q", err, c.cause)
		}
	}
}

func TestEntitiesTakeTheirKeys(t *testing.T) {
	s := parse(t, `size = [9, 1, 3]
entity = [
  {name = "fish", kind = "creature", at = [0, 0, 0], size = 900, swims = false},
  {name = "bolt", kind = "item", at = [0, 0, 2], velocity = [99999999999, 0, 0]},
]`)
	fish, _ := s.Entity("fish")
	if components.Body.Get(fish).Size != 900 || components.Creature.Get(fish).Swims {
		t.Errorf("the fish is %+v and %+v", components.Body.Get(fish), components.Creature.Get(fish))
	}
	r := run(s, 4)
	if r.Entities["fish"].Health != gravity.Unhurt || len(r.Events) != 1 || r.Events[0].Entity != "bolt" || r.Events[0].Tile[0] != 8 {
		t.Errorf("the report is %+v", r)
	}
}
