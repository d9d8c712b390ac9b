package walk_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
)

var start fluidgrid.Pos

// fortress is rooms of 7×7 on every other level, with doors between most, and a stair in some.
func fortress(t failer, side int) (grid *fluidgrid.Grid, goal fluidgrid.Pos) {
	const pitch, levels = 8, 32
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: side, Y: side, Z: levels}})
	must(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	set := func(corner, size fluidgrid.Pos, shape fluidgrid.Shape) {
		must(t, grid.SetBox(fluidgrid.Box{Min: corner, Max: corner.Add(size)}.Intersect(grid.Bounds()), fluidgrid.Tile{Shape: shape}))
	}
	set(fluidgrid.Pos{}, grid.Size(), fluidgrid.Wall)
	for room := range (fluidgrid.Box{Max: fluidgrid.Pos{X: side/pitch - 1, Y: side/pitch - 1, Z: levels/2 - 1}}).Tiles {
		goal = fluidgrid.Pos{X: room.X * pitch, Y: room.Y * pitch, Z: room.Z * 2}
		set(goal, fluidgrid.Pos{X: pitch - 2, Y: pitch - 2}, fluidgrid.Open)
		for _, door := range []fluidgrid.Pos{{X: pitch - 1, Y: 3}, {X: 3, Y: pitch - 1}} {
			if random.IntN(8) > 0 {
				set(goal.Add(door), fluidgrid.Pos{}, fluidgrid.Door)
			}
		}
		if room.Z > 0 && (random.IntN(20) == 0 || room.X+room.Y == side/pitch) {
			set(goal.Add(fluidgrid.Pos{X: 2, Y: 2, Z: -2}), fluidgrid.Pos{Z: 2}, fluidgrid.UpDownStair)
		}
	}
	return grid, goal
}

// seal walls up the room that a corner is of.
func seal(t failer, grid *fluidgrid.Grid, corner fluidgrid.Pos) {
	for _, door := range []fluidgrid.Pos{{X: -1, Y: 3}, {X: 3, Y: -1}, {X: 2, Y: 2}} {
		must(t, grid.SetTile(corner.Add(door), fluidgrid.Tile{Shape: fluidgrid.Wall}))
	}
}

func BenchmarkFind(b *testing.B) {
	for _, side := range []int{80, 256} {
		grid, goal := fortress(b, side)
		finder := walk.NewFinder(grid)
		var path []fluidgrid.Pos
		find := func(name string, goal fluidgrid.Pos, want walk.Reason) {
			b.Run(fmt.Sprint(side, "/", name), func(b *testing.B) {
				forget := func(i int) {
					must(b, grid.SetTile(at(0, 1), fluidgrid.Tile{Shape: fluidgrid.Wall, Material: fluidgrid.Material(i % 2)}))
				}
				forget(0) // the grid allocates for its first edits of a chunk
				forget(1)
				path, _ = finder.Find(walk.Walker, start, goal, path[:0])
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					forget(i)
					var why walk.Reason
					if path, why = finder.Find(walk.Walker, start, goal, path[:0]); why != want {
						b.Fatal(why)
					}
				}
			})
		}
		find("corner_to_corner", goal, walk.OK)
		find("five_rooms_away", fluidgrid.Pos{X: 26, Y: 18}, walk.OK)
		seal(b, grid, goal)
		find("sealed_room", goal, walk.NoPath)
	}
}

func TestCrossingAFortressAllocatesNothing(t *testing.T) {
	side := 256
	if testing.Short() {
		side = 80
	}
	grid, goal := fortress(t, side)
	finder := walk.NewFinder(grid)
	path, why := finder.Find(walk.Walker, start, goal, nil)
	allocations := testing.AllocsPerRun(1, func() { path, why = finder.Find(walk.Walker, start, goal, path[:0]) })
	if allocations != 0 || why != walk.OK || len(path) < side {
		t.Errorf("it allocates %v times, for a path of %d: %v", allocations, len(path), why)
	}
	seal(t, grid, goal)
	if _, why := finder.Find(walk.Walker, start, goal, nil); why != walk.NoPath || finder.Barrier().Contains(goal.Add(fluidgrid.Pos{X: -8})) {
		t.Errorf("to a sealed room it finds %q, having searched %v", why, finder.Barrier())
	}
}
