package gravity_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// terrain is a grid with random edits.
type terrain struct {
	*fluidgrid.Grid
	*rand.Rand
	t      *rapid.T
	shapes []fluidgrid.Shape
}

func drawTerrain(t *rapid.T, size fluidgrid.Pos, shapes ...fluidgrid.Shape) terrain {
	grid, err := fluidgrid.New(fluidgrid.Config{
		Size: size, Preset: rapid.SampledFrom([]fluidgrid.Preset{fluidgrid.Natural, fluidgrid.Fortress}).Draw(t, "preset"), Reactions: []fluidgrid.Reaction{},
	})
	must(t, err)
	return terrain{grid, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), t, shapes}
}

func (g terrain) place() fluidgrid.Pos {
	return at(g.IntN(g.Size().X), g.IntN(g.Size().Y), g.IntN(g.Size().Z))
}

func (g terrain) edit(box fluidgrid.Box) {
	_, err := g.Build(box.Intersect(g.Bounds()), fluidgrid.Tile{Shape: g.shapes[g.IntN(len(g.shapes))]}, fluidgrid.Force)
	must(g.t, err)
}

func (g terrain) pour(fluid fluidgrid.Fluid, mB int) {
	_, err := g.Pour(g.place(), fluid, mB)
	must(g.t, err)
}

var everyKind = []fluidgrid.Shape{
	fluidgrid.Open, fluidgrid.Open, fluidgrid.Wall, fluidgrid.Wall, fluidgrid.Floor, fluidgrid.Ramp, fluidgrid.UpDownStair, fluidgrid.FloorGrate, fluidgrid.Fortification,
}

// The twin has no memory, so it never takes a short cut.
func TestOnRandomGroundABodyStaysOutOfWallsEndsSupportedAndItsMemoryChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawTerrain(t, at(5, rapid.IntRange(1, 3).Draw(t, "y"), 20), everyKind...)
		for range g.IntN(50) {
			g.edit(g.place().Box())
		}
		g.pour(fluidgrid.Water, 5000*g.IntN(8))
		b := bodyAt(gravity.BottomOf(g.place()), gravity.Vec{})
		b.Material, b.Buoyancy = fluidgrid.Material(g.IntN(8)), gravity.Buoyancy(g.IntN(3))
		if rapid.Bool().Draw(t, "box") {
			b.Shape = gravity.Shape{Width: 50_000 * g.Int32N(6), Height: 75_000 * g.Int32N(6)}
		}
		for tick := 0; tick < 300 || !g.Asleep() || !b.Resting; tick++ {
			switch speed := func() int32 { return g.Int32N(400_000) - 200_000 }; {
			case tick > 20_000:
				t.Fatalf("it never rests: %+v", b.Body)
			case tick >= 300:
			case g.IntN(40) == 0:
				b.Velocity = gravity.Vec{X: speed(), Y: speed(), Z: speed()}
			case g.IntN(30) == 0:
				b.Position, b.Velocity = gravity.BottomOf(g.place()), gravity.Vec{}
			case g.IntN(60) == 0:
				must(t, rules.Shoot(&b.Body, gravity.BottomOf(g.place()), 30_000))
			case g.IntN(10) == 0:
				g.edit(g.place().Box())
			}
			g.Step()
			twin, fitted := b.Body, gravity.Fits(g.Grid, b.Shape, b.Position)
			hit, _ := b.move(g.Grid)
			if twinHit, _ := b.mover.Move(&twin, nil); hit != twinHit || b.Body != twin {
				t.Fatalf("tick %d: %+v, but without memory %+v", tick, b.Body, twin)
			}
			if !gravity.Fits(g.Grid, gravity.Shape{}, b.Position) || fitted && !gravity.Fits(g.Grid, b.Shape, b.Position) {
				t.Fatalf("tick %d: it is in the terrain: %+v", tick, b.Body)
			}
		}
		if b.Depth == 0 && !gravity.Grounded(g.Grid, b.Shape, b.Position) {
			t.Fatalf("it is left hanging: %+v", b.Body)
		}
	})
}

func TestASweepIsClearAllTheWayAndStopsOnlyWhereItMust(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawTerrain(t, at(8, 8, 8), everyKind...)
		for range g.IntN(60) {
			g.edit(g.place().Box())
		}
		shape, length := gravity.Shape{Width: 50_000 * g.Int32N(5), Height: 75_000 * g.Int32N(5)}, func() int32 { return (g.Int32N(17) - 8) * 50_000 }
		start, _, _ := gravity.Sweep(g.Grid, shape, gravity.BottomOf(g.place()), gravity.Vec{})
		if !gravity.Fits(g.Grid, shape, start) {
			shape = gravity.Shape{}
		}
		travel := gravity.Vec{X: length(), Y: length(), Z: length()}
		end, hit, struck := gravity.Sweep(g.Grid, shape, start, travel)

		// Where a path touches a corner, rounding decides, so what is tried is a little smaller.
		inner, gone := gravity.Shape{Width: max(shape.Width-10, 0), Height: max(shape.Height-10, 0)}, end.Sub(start)
		for i := int32(1); i < 97 && shape.Width > 0 && shape.Height > 0; i++ {
			if p := start.Add(gravity.Vec{X: gone.X * i / 97, Y: gone.Y * i / 97, Z: gone.Z*i/97 + 5}); !gravity.Fits(g.Grid, inner, p) {
				t.Fatalf("%+v went from %v to %v through the terrain at %v", shape, start, end, p)
			}
		}
		further := gravity.Vec{X: int32(-hit.Normal.X), Y: int32(-hit.Normal.Y), Z: int32(-hit.Normal.Z)}
		if still, _, _ := gravity.Sweep(g.Grid, shape, end, further); !gravity.Fits(g.Grid, shape, end) || still != end || !struck && gone != travel {
			t.Fatalf("%+v from %v by %v ends at %v, with %+v", shape, start, travel, end, hit)
		}
	})
}

// grounded returns the terrain that is joined to the bottom or the sides, by a plain flood. It knows only of walls.
func (g terrain) grounded() map[fluidgrid.Pos]bool {
	found := map[fluidgrid.Pos]bool{}
	var flood func(p fluidgrid.Pos)
	flood = func(p fluidgrid.Pos) {
		if g.Bounds().Contains(p) && !found[p] && g.Tile(p).Shape != fluidgrid.Open {
			found[p] = true
			for _, next := range []fluidgrid.Pos{p.Above(), p.Below(), p.Toward(0), p.Toward(1), p.Toward(2), p.Toward(3)} {
				flood(next)
			}
		}
	}
	for p := range g.Bounds().Tiles {
		if p.Z == 0 || g.IsSide(p) {
			flood(p)
		}
	}
	return found
}

func (g terrain) floating() (tiles []fluidgrid.Pos) {
	grounded := g.grounded()
	for p := range g.Bounds().Tiles {
		if g.Tile(p).Shape != fluidgrid.Open && !grounded[p] {
			tiles = append(tiles, p)
		}
	}
	return tiles
}

// dig makes a few edits, and returns what they cut loose.
func (g terrain) dig(surveyor *gravity.Surveyor) []fluidgrid.Pos {
	g.ForgetEdits()
	for range 1 + g.IntN(4) {
		corner := g.place()
		g.edit(fluidgrid.Box{Min: corner, Max: corner.Add(at(g.IntN(4), g.IntN(4), g.IntN(2)))})
	}
	return surveyor.Loose(g.Edits(), nil)
}

func TestTheSurveyorFindsWhatAPlainFloodDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawTerrain(t, at(10, rapid.SampledFrom([]int{1, 7}).Draw(t, "y"), 8), fluidgrid.Open, fluidgrid.Open, fluidgrid.Wall)
		must(t, g.SetBox(fluidgrid.Box{Min: at(1, g.Size().Y/7, 0), Max: at(8, g.Size().Y*5/7, 6)}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
		surveyor := gravity.NewSurveyor(g.Grid)
		for g.KeepEdits(true); g.Tick() < 30; g.Step() {
			loose, want := g.dig(surveyor), g.floating()
			if len(loose) != len(want) || slices.ContainsFunc(want, func(p fluidgrid.Pos) bool { return !slices.Contains(loose, p) }) {
				t.Fatalf("after %v it finds %v, want %v", g.Edits(), loose, want)
			}
			before := len(g.grounded())
			if gravity.Collapse(g.Grid, loose, nil); len(g.floating()) > 0 || len(g.grounded()) != before+len(loose) {
				t.Fatalf("after %v fell, %v still float", loose, g.floating())
			}
		}
	})
}

func TestACaveInKeepsEveryMB(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shapes := append([]fluidgrid.Shape{fluidgrid.Open, fluidgrid.Waterlogged, fluidgrid.Gate(3)}, everyKind...)
		g := drawTerrain(t, at(9, rapid.SampledFrom([]int{1, 6}).Draw(t, "y"), 9), shapes...)
		surveyor, volumes := gravity.NewSurveyor(g.Grid), func() [2]int64 {
			return [...]int64{g.Volume(g.Bounds(), fluidgrid.Water), g.Volume(g.Bounds(), fluidgrid.Magma)}
		}
		for g.KeepEdits(true); g.Tick() < 40; g.Step() {
			loose := g.dig(surveyor)
			g.pour(fluidgrid.Fluid(g.IntN(4)/3), g.IntN(40_000))
			before := volumes()
			if gravity.Collapse(g.Grid, loose, nil); volumes() != before {
				t.Fatalf("as %v fell, the fluids went from %v to %v", loose, before, volumes())
			}
		}
	})
}
