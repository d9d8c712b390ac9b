package gravity_test

import (
	"math"
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

type failer interface{ Fatalf(string, ...any) }

var rules = gravity.DefaultRules()

func at(x, y, z int) fluidgrid.Pos { return fluidgrid.Pos{X: x, Y: y, Z: z} }

func must(t failer, err error) {
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func newGrid(t failer, size fluidgrid.Pos, shapes map[fluidgrid.Pos]fluidgrid.Shape) *fluidgrid.Grid {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: size})
	must(t, err)
	for p, shape := range shapes {
		must(t, grid.SetTile(p, fluidgrid.Tile{Shape: shape, Material: fluidgrid.Iron}))
	}
	return grid
}

type body struct {
	gravity.Body
	memory gravity.Memory
	mover  *gravity.Mover
}

func bodyAt(position, velocity gravity.Vec) body {
	return body{Body: gravity.Body{Position: position, Velocity: velocity}}
}

func (b *body) move(grid *fluidgrid.Grid) (gravity.Hit, bool) {
	if b.mover == nil {
		b.mover, _ = gravity.NewMover(grid, rules)
	}
	return b.mover.Move(&b.Body, &b.memory)
}

// firstHit moves a body until it hits something, and returns the ticks taken.
func (b *body) firstHit(t failer, grid *fluidgrid.Grid) (gravity.Hit, int) {
	for tick := 1; tick < 5000; tick++ {
		if hit, struck := b.move(grid); struck {
			return hit, tick
		}
	}
	t.Fatalf("no hit; the body is %+v", b)
	return gravity.Hit{}, 0
}

func TestFallsTakeTheStatedTimeAndReachTerminalVelocityAt52Levels(t *testing.T) {
	grid := newGrid(t, at(1, 1, 201), nil)
	for _, c := range []struct{ levels, ticks, speed int }{
		{1, 8, 38_488}, {2, 11, 52_921}, {25, 39, 187_629}, {51, 56, 269_416}, {52, 57, 270_000}, {200, 139, 270_000},
	} {
		b := bodyAt(gravity.BottomOf(at(0, 0, c.levels)), gravity.Vec{})
		hit, ticks := b.firstHit(t, grid)
		if ticks != c.ticks || hit.Speed != c.speed || hit.Normal != at(0, 0, 1) || b.Velocity != (gravity.Vec{}) {
			t.Errorf("%d levels: %+v after %d ticks, want speed %d after %d", c.levels, hit, ticks, c.speed, c.ticks)
		}
	}
}

func TestEveryKindOfGroundStopsTheFastestFall(t *testing.T) {
	for shape := fluidgrid.Floor; shape <= fluidgrid.WallGrate; shape++ {
		grid, want := newGrid(t, at(1, 1, 90), map[fluidgrid.Pos]fluidgrid.Shape{at(0, 0, 5): shape}), at(0, 0, 5)
		if shape.Solid() {
			want = want.Above()
		}
		for z := 70; z < 90; z++ {
			b := bodyAt(gravity.BottomOf(at(0, 0, z)), gravity.Vec{})
			if hit, _ := b.firstHit(t, grid); hit.Tile != want || hit.Material != fluidgrid.Iron || b.Position != gravity.BottomOf(want) {
				t.Fatalf("from %d onto a %v: %+v, ending at %v", z, shape, hit, b.Position)
			}
		}
	}
}

func TestABodyDoesNotSlipThroughADiagonalSeam(t *testing.T) {
	grid := newGrid(t, at(2, 2, 1), map[fluidgrid.Pos]fluidgrid.Shape{at(1, 0, 0): fluidgrid.Wall, at(0, 1, 0): fluidgrid.Wall})
	b := bodyAt(gravity.BottomOf(at(0, 0, 0)), gravity.Vec{X: 120_000, Y: 120_000})
	for range 50 {
		if b.move(grid); b.Position.Tile() != at(0, 0, 0) {
			t.Fatalf("it reached %v", b.Position.Tile())
		}
	}
}

func TestABodyThrownUpwardsHitsTheUndersideOfAFloor(t *testing.T) {
	grid := newGrid(t, at(1, 1, 9), map[fluidgrid.Pos]fluidgrid.Shape{at(0, 0, 3): fluidgrid.Floor})
	b := bodyAt(gravity.BottomOf(at(0, 0, 0)), gravity.Vec{Z: 250_000})
	if hit, _ := b.firstHit(t, grid); hit.Normal != at(0, 0, -1) || hit.Tile != at(0, 0, 2) {
		t.Errorf("got %+v", hit)
	}
}

func TestASlidingBodyStopsWithoutHittingAnything(t *testing.T) {
	grid := newGrid(t, at(20, 1, 1), nil)
	b := bodyAt(gravity.BottomOf(at(0, 0, 0)), gravity.Vec{X: 50_000})
	for range 30 {
		if hit, struck := b.move(grid); struck {
			t.Fatalf("it hit: %+v", hit)
		}
	}
	if !b.Resting || b.Position.Tile() != at(5, 0, 0) {
		t.Errorf("it ended as %+v", b)
	}
}

func TestFluidSlowsAFallByItsDepth(t *testing.T) {
	last := math.MaxInt
	for _, depth := range []int{0, 1, 2, 4, 8, 20} {
		grid := newGrid(t, at(1, 1, 26), nil)
		_, err := grid.Pour(at(0, 0, 0), fluidgrid.Water, depth*fluidgrid.Full)
		must(t, err)
		b := bodyAt(gravity.BottomOf(at(0, 0, 25)), gravity.Vec{})
		hit, _ := b.firstHit(t, grid)
		if depth <= 8 && hit.Speed >= last || int(b.Depth) != depth*fluidgrid.Full {
			t.Errorf("through %d tiles it lands at %d, %d mB deep; through less it was %d", depth, hit.Speed, b.Depth, last)
		}
		if levelASecond := gravity.LevelHeight / 20; depth >= 8 && (hit.Speed < levelASecond || hit.Speed > 3*levelASecond) {
			t.Errorf("through %d tiles it sinks at %d", depth, hit.Speed)
		}
		last = hit.Speed
	}
}

func TestARestingBodyFeelsTheFluidRiseAndTheGroundGo(t *testing.T) {
	grid := newGrid(t, at(1, 1, 6), map[fluidgrid.Pos]fluidgrid.Shape{at(0, 0, 3): fluidgrid.Floor})
	b := bodyAt(gravity.BottomOf(at(0, 0, 3)), gravity.Vec{})
	b.move(grid)
	b.move(grid)

	_, err := grid.Pour(at(0, 0, 3), fluidgrid.Magma, 400)
	must(t, err)
	if b.move(grid); !b.Resting || b.Depth != 400 || b.Fluid != fluidgrid.Magma {
		t.Errorf("in magma it is %+v", b.Data)
	}
	must(t, grid.SetTile(at(0, 0, 3), fluidgrid.Tile{}))
	if b.move(grid); b.Resting || b.Velocity.Z >= 0 {
		t.Errorf("with no floor it is %+v", b)
	}
}

func TestWildPositionsAndVelocitiesAreBroughtIntoRange(t *testing.T) {
	grid := newGrid(t, at(3, 3, 3), nil)
	for _, n := range []int32{math.MinInt32, math.MaxInt32} {
		b := bodyAt(gravity.Vec{X: n, Y: n, Z: n}, gravity.Vec{X: n, Y: n, Z: n})
		for range 5000 {
			b.move(grid)
		}
		if !b.Resting || !grid.Bounds().Contains(b.Position.Tile()) {
			t.Errorf("from %d it ended as %+v", n, b)
		}
	}
}
