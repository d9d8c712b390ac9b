package gravity_test

import (
	"errors"
	"math"
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

func TestAThrowLandsWhereItIsAimed(t *testing.T) {
	grid := newGrid(t, at(60, 60, 40), map[fluidgrid.Pos]fluidgrid.Shape{at(9, 3, 5): fluidgrid.Floor})
	for _, target := range []fluidgrid.Pos{at(1, 0, 0), at(59, 59, 0), at(9, 3, 5), at(0, 30, 0)} {
		b := bodyAt(gravity.BottomOf(at(0, 0, 2)), gravity.Vec{})
		var err error
		b.Velocity, err = rules.Throw(b.Position, gravity.BottomOf(target))
		must(t, err)
		if hit, _ := b.firstHit(t, grid); hit.Tile != target || hit.Normal.Z != 1 {
			t.Errorf("aimed at %v, it hit %+v", target, hit)
		}
	}
	for _, far := range []gravity.Vec{{X: 400 * gravity.TileWidth}, {X: math.MinInt32, Y: math.MaxInt32, Z: math.MinInt32}} {
		if _, err := rules.Throw(gravity.Vec{}, far); !errors.Is(err, fluidgrid.ErrInvalid) {
			t.Errorf("a throw to %v gives %v", far, err)
		}
	}
}

func TestASiegeShotFliesFlatAndThenDropsAtSixTicksALevel(t *testing.T) {
	for _, c := range []struct{ wall, lands, ticks int }{{29, 20, 10 + 30}, {7, 6, 4 + 30}} {
		grid, b := newGrid(t, at(30, 1, 6), map[fluidgrid.Pos]fluidgrid.Shape{at(c.wall, 0, 5): fluidgrid.Wall}), bodyAt(gravity.BottomOf(at(0, 0, 5)), gravity.Vec{})
		must(t, rules.Shoot(&b.Body, gravity.BottomOf(at(20, 0, 0)), 2*gravity.TileWidth))
		hit, ticks := b.firstHit(t, grid)
		if hit.Normal.Z == 0 {
			next, more := b.firstHit(t, grid)
			hit, ticks = next, ticks+more
		}
		if hit.Tile != at(c.lands, 0, 0) || ticks != c.ticks || hit.Velocity != (gravity.Vec{Z: -gravity.LevelHeight / 6}) {
			t.Errorf("%+v: it hit %+v after %d ticks", c, hit, ticks)
		}
	}
}

func TestABoxStandsOnAnyGroundUnderItAndMindsItsHead(t *testing.T) {
	grid := newGrid(t, at(9, 1, 6), map[fluidgrid.Pos]fluidgrid.Shape{at(1, 0, 3): fluidgrid.Floor, at(7, 0, 1): fluidgrid.Floor})
	wide, tall := gravity.Shape{Width: 3 * gravity.TileWidth}, gravity.Shape{Width: gravity.TileWidth, Height: gravity.LevelHeight + 1}
	if end, _, _ := gravity.Sweep(grid, wide, gravity.BottomOf(at(2, 0, 5)), gravity.Vec{Z: -9 * gravity.LevelHeight}); end != gravity.BottomOf(at(2, 0, 3)) {
		t.Errorf("the wide one came to %v", end)
	}
	end, normals := gravity.Slide(grid, tall, gravity.BottomOf(at(3, 0, 0)), gravity.Vec{X: 5 * gravity.TileWidth, Z: -100})
	if end != gravity.BottomOf(at(6, 0, 0)) || normals != at(-1, 0, 1) {
		t.Errorf("the tall one came to %v, against %v", end, normals)
	}
}

func TestALightBodyFloatsHigherAndACurrentTakesItSooner(t *testing.T) {
	lastHeight, lastReach := int32(math.MaxInt32), int32(math.MaxInt32)
	for _, material := range []fluidgrid.Material{fluidgrid.Featherwood, fluidgrid.Oak, fluidgrid.Flesh, fluidgrid.Platinum} {
		grid := newGrid(t, at(60, 1, 6), map[fluidgrid.Pos]fluidgrid.Shape{at(20, 0, 0): fluidgrid.Wall, at(20, 0, 1): fluidgrid.Wall})
		_, err := grid.Fill(fluidgrid.Box{Max: at(19, 0, 1)}, fluidgrid.Water, fluidgrid.Full)
		must(t, err)
		b := bodyAt(gravity.BottomOf(at(19, 0, 5)), gravity.Vec{})
		for b.Material = material; !b.Resting; {
			b.move(grid)
		}
		height := b.Position.Z
		must(t, grid.SetBox(fluidgrid.Box{Min: at(20, 0, 0), Max: at(20, 0, 1)}, fluidgrid.Tile{}))
		for range 40 {
			grid.Step()
			b.move(grid)
		}
		if floats := material == fluidgrid.Featherwood || material == fluidgrid.Oak; height > lastHeight || (height > 0) != floats || b.Position.X-gravity.TileWidth/10 >= lastReach {
			t.Errorf("material %d rests at %d, and is carried to %d; a lighter one, %d and %d", material, height, b.Position.X, lastHeight, lastReach)
		}
		lastHeight, lastReach = height, b.Position.X
	}
}

func TestTwoThatFallTogetherDoNotMeetUntilOneLands(t *testing.T) {
	const tall, fast = gravity.CreatureHeight, 270_000
	shape := gravity.Shape{Width: gravity.CreatureWidth, Height: tall}
	path := func(from, to int32) gravity.Path {
		return gravity.Path{Shape: shape, Start: gravity.Vec{Z: from}, End: gravity.Vec{Z: to}}
	}
	upper := path(450_000, 450_000-fast)
	if meeting, met := gravity.Meet(upper, path(300_000, 300_000-fast)); met {
		t.Errorf("in step, they meet: %+v", meeting)
	}
	landing := path(300_000, 150_000)
	if meeting, met := gravity.Meet(upper, landing); !met || meeting.Position.Z != 150_000+tall || meeting.Normal.Z != 1 {
		t.Errorf("as the lower lands, it is %+v", meeting)
	}
	if meeting, met := gravity.Meet(landing, upper); met {
		t.Errorf("the lower runs into the upper: %+v", meeting)
	}
}

func TestHarmNeverEasesAsABlowGrows(t *testing.T) {
	for _, cause := range []gravity.Cause{gravity.Fell, gravity.Cushioned, gravity.Trampled, gravity.Struck} {
		for _, blow := range []gravity.Blow{{Size: 500, Density: 21_400, Grams: 70}, {Size: 60_000, Density: 100, Grams: 63_000, Chance: 40_000}} {
			last := gravity.Wound{}
			for blow.Cause = cause; blow.Speed < 470_000; blow.Speed += 500 {
				wound := gravity.Harm(blow)
				if last.Health.Worse(wound.Health) || cause == gravity.Cushioned && wound.Health.Worse(gravity.Bruised) {
					t.Fatalf("%+v does %+v, and a slower one did %+v", blow, wound, last)
				}
				last = wound
			}
		}
	}
}

func TestASlowLandingIsABlowFromAPieceOfTheGround(t *testing.T) {
	for chance := 0; chance < 1<<16; chance += 500 {
		landing := gravity.Blow{Cause: gravity.Fell, Size: 6_000_000, Speed: 19_999, Density: 21_400, Chance: uint16(chance)}
		blow := gravity.Blow{Cause: gravity.Struck, Speed: landing.Speed, Grams: 7290 * 21_400 / 1000, Chance: landing.Chance}
		if gravity.Harm(landing) != gravity.Harm(blow) {
			t.Fatalf("%+v does %+v, and the blow %+v", landing, gravity.Harm(landing), gravity.Harm(blow))
		}
	}
}
