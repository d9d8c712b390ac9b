package walk_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
)

const amphibian = walk.Walker | walk.Swimmer

type failer interface {
	Helper()
	Fatal(args ...any)
}

func must(t failer, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func at(x, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Z: z} }

var glyphs = map[rune]fluidgrid.Shape{
	'#': fluidgrid.Wall, '_': fluidgrid.Floor, '^': fluidgrid.Ramp, '+': fluidgrid.Fortification, '<': fluidgrid.UpStair, '>': fluidgrid.DownStair,
	'X': fluidgrid.UpDownStair, 'H': fluidgrid.Hatch, 'D': fluidgrid.Door, 'L': fluidgrid.LockedDoor, '=': fluidgrid.FloorGrate,
}

// section builds a world that is the same in each of some rows. The last line is z = 0.
func section(t failer, thickness int, lines ...string) *fluidgrid.Grid {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: len(lines[0]), Y: thickness, Z: len(lines)}})
	must(t, err)
	for z := range lines {
		for x, glyph := range lines[len(lines)-1-z] {
			box := fluidgrid.Box{Min: at(x, z), Max: fluidgrid.Pos{X: x, Y: thickness - 1, Z: z}}
			must(t, grid.SetBox(box, fluidgrid.Tile{Shape: glyphs[glyph]}))
			if fluid, ok := map[rune]fluidgrid.Fluid{'~': fluidgrid.Water, '&': fluidgrid.Magma}[glyph]; ok {
				_, err = grid.Fill(box, fluid, fluidgrid.Full)
				must(t, err)
			}
		}
	}
	return grid
}

func TestARampSaysWhyItIsUnusable(t *testing.T) {
	for _, c := range []struct {
		above, level string
		want         walk.Reason
	}{
		{"..", "^#", walk.OK}, {"._", "^+", walk.OK}, {"H.", "^#", walk.OK}, {"..", "_#", walk.NoRamp}, {"_.", "^#", walk.Covered},
		{"._", "^.", walk.NoWall}, {"..", "^D", walk.NoWall}, {".#", "^#", walk.NoTop},
	} {
		grid := section(t, 1, c.above, c.level)
		_, stepWhy := walk.Walker.CheckStep(grid, at(1, 1), at(0, 0))
		if got := walk.Ramp(grid, at(0, 0)); got != c.want || (stepWhy == walk.OK) != (got == walk.OK) {
			t.Errorf("%q over %q is %q, and the step down %q; want %q", c.above, c.level, got, stepWhy, c.want)
		}
		if got := walk.DownSlope(grid, at(0, 1)); got != (c.above[0] == '.' && c.level[0] == '^') {
			t.Errorf("%q over %q is a down slope: %v", c.above, c.level, got)
		}
	}
}

func TestEachProfileTakesOnlyItsOwnSteps(t *testing.T) {
	const up, aside, slope = 0, 1, 2
	for _, c := range []struct {
		above, level string
		way          int
		profile      walk.Profile
		cost         int
		why          walk.Reason
	}{
		{"..", "^#", slope, walk.Walker, 10, walk.OK},
		{"..", ".#", slope, walk.Walker, 0, walk.NoRamp},
		{">.", "<.", up, walk.Walker, 10, walk.OK},
		{"H.", "X.", up, walk.Walker, 10, walk.OK},
		{"H.", "H.", up, walk.Walker, 0, walk.NoStair},
		{"_.", "<.", up, walk.Flier, 0, walk.NoStair},
		{"..", "..", up, walk.Flier, 10, walk.OK},
		{"..", "..", up, walk.Walker, 0, walk.NoFooting},
		{"..", ".D", aside, walk.Walker, 10, walk.OK},
		{"..", ".L", aside, walk.Flier, 0, walk.Locked},
		{"..", ".+", aside, walk.Walker, 0, walk.Solid},
		{"..", ".~", aside, walk.Walker, 0, walk.TooDeep},
		{"..", ".~", aside, amphibian, 20, walk.OK},
		{"..", "~.", aside, walk.Swimmer, 0, walk.TooShallow},
		{"~.", "~.", up, walk.Swimmer, 10, walk.OK},
		{"..", "~#", slope, amphibian, 10, walk.OK},
		{"_.", "~#", slope, amphibian, 0, walk.NoRamp},
		{"..", ".&", aside, amphibian | walk.Flier, 0, walk.TooHot},
	} {
		to := [...]fluidgrid.Pos{up: at(0, 1), aside: at(1, 0), slope: at(1, 1)}[c.way]
		if cost, why := c.profile.CheckStep(section(t, 1, c.above, c.level), at(0, 0), to); cost != c.cost || why != c.why {
			t.Errorf("%+v: it costs %d, and is %q", c, cost, why)
		}
	}
}

func TestNothingSqueezesPastACornerButARampMayLeadToOne(t *testing.T) {
	grid, across := section(t, 2, "..", ".."), fluidgrid.Pos{X: 1, Y: 1}
	must(t, grid.SetTile(at(1, 0), fluidgrid.Tile{Shape: fluidgrid.Wall}))
	if _, why := walk.Flier.CheckStep(grid, at(0, 0), across); why != walk.Corner {
		t.Errorf("the diagonal is %q", why)
	}
	must(t, grid.SetTile(fluidgrid.Pos{Y: 1}, fluidgrid.Tile{Shape: fluidgrid.Ramp}))
	if cost, why := walk.Walker.CheckStep(grid, fluidgrid.Pos{Y: 1}, at(1, 1)); cost != walk.Diagonal {
		t.Errorf("the diagonal ramp costs %d, and is %q", cost, why)
	}
}

func TestAWagonNeedsWideRampsButNoWallAndTakesNoStairsOrDoors(t *testing.T) {
	for _, c := range []struct {
		above, level string
		want         walk.Reason
	}{
		{".......", "...^###", walk.OK}, {"....___", "...^...", walk.OK}, {"...>___", "...<...", walk.NoPath},
		{"........", "..D.^###", walk.NoPath}, {"...____", "...^###", walk.NoPath},
	} {
		grid := section(t, 3, c.above, c.level)
		start, goal := fluidgrid.Pos{X: 1, Y: 1}, fluidgrid.Pos{X: len(c.level) - 2, Y: 1, Z: 1}
		if _, why := walk.NewFinder(grid).Find(walk.Wagon, start, goal, nil); (why == walk.OK) != (c.want == walk.OK) {
			t.Errorf("%q over %q gives %q", c.above, c.level, why)
		}
		must(t, grid.SetTile(at(3, 0), fluidgrid.Tile{}))
		must(t, grid.SetTile(at(3, 1), fluidgrid.Tile{Shape: fluidgrid.Floor}))
		if _, why := walk.NewFinder(grid).Find(walk.Wagon, start, goal, nil); why == walk.OK {
			t.Errorf("%q over %q is passable with a ramp two wide", c.above, c.level)
		}
	}
}

// https://bay12games.com/dwarves/mantisbt/view.php?id=10135
func TestANoticeFiresOnlyWhenAProfilesDepthLimitIsCrossed(t *testing.T) {
	grid := section(t, 1, "............", "............")
	profiles := []walk.Profile{walk.Walker, walk.Swimmer, amphibian}
	var monitors []*walk.Monitor
	for x := range 12 {
		_, err := grid.Fill(at(x, 0).Box(), fluidgrid.Water, 90*x)
		must(t, err)
	}
	for _, profile := range profiles {
		monitors = append(monitors, walk.NewMonitor(grid, profile))
	}
	for range 100 {
		var before [3][12]bool
		for i, profile := range profiles {
			for x := range 12 {
				before[i][x] = profile.Check(grid, at(x, 0)) == walk.OK
				if deep := grid.Amount(at(x, 0), fluidgrid.Water) >= fluidgrid.FourSevenths; before[i][x] != [...]bool{!deep, deep, true}[i] {
					t.Fatalf("profile %d can be in %d mB: %v", profile, grid.Amount(at(x, 0), fluidgrid.Water), before[i][x])
				}
			}
		}
		for x := range 12 {
			_, err := grid.Take(at(x, 0), fluidgrid.Water, 10, "drained")
			must(t, err)
		}
		for i, profile := range profiles {
			var want []fluidgrid.Box
			for x := range 12 {
				if before[i][x] != (profile.Check(grid, at(x, 0)) == walk.OK) {
					want = append(want, at(x, 0).Box())
				}
			}
			if got := monitors[i].Changes(nil); !slices.Equal(got, want) {
				t.Fatalf("profile %d is told of %v, want %v", profile, got, want)
			}
		}
	}
}

func TestAHatchLeadsUpOnlyIfAStairComesUpToIt(t *testing.T) {
	for column, want := range map[string]walk.Reason{ // from the top
		">H<": walk.OK, "HH<": walk.OK, "HHHX": walk.OK, ">H#": walk.NoStair, ">H.": walk.NoStair, "HHH#": walk.NoStair,
	} {
		grid, top := section(t, 1, strings.Split(column, "")...), at(0, len(column)-1)
		if _, why := walk.Walker.CheckStep(grid, top.Below(), top); why != want {
			t.Errorf("the last step up %q is %q, want %q", column, why, want)
		}
	}
}
