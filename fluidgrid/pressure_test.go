package fluidgrid_test

import (
	"slices"
	"strings"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func uTube(t *testing.T, glyph string, length int) world {
	rows := slices.Repeat([]string{glyph + strings.Repeat("#", length) + "."}, 9)
	return sideView(t, append(rows, strings.Repeat(glyph, length+2))...)
}

func TestUTubesLevelAtAnyLengthWithoutOvershooting(t *testing.T) {
	for _, length := range []int{1, 3, 30, 200, 2000} {
		w := uTube(t, "~", length)
		for range 100 {
			w.Step()
			within(t, "the rising arm", w.depth(length+1, 0), 0, 5700)
		}
		w.settle(100)
		within(t, "the difference", w.depth(0, 0)-w.depth(length+1, 0), -1, 1)
	}
}

func TestMagmaFillsABendAndDoesNotClimbIt(t *testing.T) {
	w := sideView(t, "&&&&#...", "&&&&#...", "&&&&#...", "&&&&....")
	w.settle(5000)
	within(t, "the lowest level", int(w.Volume(box(4, 0, 0, 7, 0, 0), Magma)), 3900, 4000)
	equal(t, "above it", int(w.Volume(box(5, 0, 1, 7, 0, 3), Magma)), 0)
}

func TestAWellFillsToTheLakeThroughADryTunnelAndAFortification(t *testing.T) {
	w := sideView(t, append(slices.Repeat([]string{"~~~~########."}, 6), "~~~~...+.....")...)
	w.settle(3000)
	within(t, "the well", w.depth(12, 0), 3999, 4001)
}

func TestARoomUnderALakeFloodsToItsCeiling(t *testing.T) {
	w := sideView(t, append(slices.Repeat([]string{"~~~~~~~~~~"}, 5), "~~~#####~~", "~~~#...#~~", "~~~#...#~~", "~~~#...#~~")...)
	w.settle(100)
	w.set(at(3, 0, 0).Box(), open)
	w.settle(3000)
	equal(t, "the room", w.water(box(4, 0, 0, 6, 0, 2)), 9000)
}

func TestASealedTankDrainsThroughAHole(t *testing.T) {
	w := sideView(t, "~######....", "~#~~~~#....", "~~~~~~#....", "#######....", "#######....", "#######....")
	w.settle(100)
	_, err := w.Build(at(1, 0, 3).Box(), wall, Overwrite) // cuts the tank off from what pressed on it
	w.ok(err)
	w.set(at(6, 0, 3).Box(), open)
	w.settle(3000)
	within(t, "left in the tank", w.water(box(2, 0, 3, 5, 0, 4)), 0, 170)
}

func TestAFloodedPassageDoesNotSiphon(t *testing.T) {
	w := sideView(t, "~~#####.", "~~#~~~#.", "~~#~#~#.", "~~#~#~#.", "~~~~#~..", "#####~..", "#####...", "#####...")
	w.settle(3000)
	pool, _ := w.Pool(at(0, 0, 3))
	within(t, "the upper pool", pool.Surface, 5800, 6100)
}

func TestADiagonalGapPassesFluidOnItsOwnLevelAndNoPressure(t *testing.T) {
	w := sized(t, 12, 4, 9)
	w.set(w.Bounds(), wall)
	for _, dug := range []Box{box(0, 0, 0, 3, 3, 8), box(4, 1, 0, 6, 1, 0), box(7, 2, 0, 10, 2, 0), box(10, 2, 1, 10, 2, 8)} {
		w.set(dug, open)
	}
	w.fill(box(0, 0, 0, 3, 3, 7), Water)
	w.settle(3000)
	within(t, "beyond the gap", w.water(box(7, 2, 0, 10, 2, 0)), 3900, 4000)
	within(t, "up the shaft", w.water(box(10, 2, 1, 10, 2, 8)), 0, 50)
}

func TestFluidNeverMovesDiagonallyBetweenLevels(t *testing.T) {
	w := sideView(t, "~#", "#.")
	w.settle(100)
	equal(t, "below and beside", w.Amount(at(1, 0, 0), Water), 0)
}

// passed returns what a lake sends in 100 ticks through a flooded tunnel 5 wide, whose middle is some tiles wide.
func passed(t *testing.T, depth, neck int) int {
	w := sized(t, 100, 25, 14)
	w.set(box(40, 0, 0, 59, 24, 13), wall)
	w.set(box(40, 10, 0, 59, 14, 0), open)
	if neck < 5 {
		w.set(box(50, 10+neck, 0, 50, 14, 0), wall)
	}
	w.fill(box(0, 0, 0, 99, 24, 1), Water)
	w.fill(box(0, 0, 0, 39, 24, depth-1), Water)
	far := box(60, 0, 0, 99, 24, 13)
	before := w.water(far)
	w.run(100)
	return w.water(far) - before
}

func TestFlowGrowsWithTheHeadAndWithTheNarrowestOpening(t *testing.T) {
	one := passed(t, 10, 1)
	within(t, "mB a tick through one tile under 8 of head", one/100, 500, 630) // Torricelli gives 626
	within(t, "twice the neck, in percent", 100*passed(t, 10, 2)/one, 160, 200)
	within(t, "no neck, in percent", 100*passed(t, 10, 5)/one, 280, 500)
	within(t, "a quarter of the head, in percent", 100*passed(t, 4, 1)/one, 45, 55)
}

func TestAFloodedTunnelRunsOutOverADrainEdge(t *testing.T) {
	w := newWorld(t, Config{Size: at(12, 1, 8), Edges: Edges{East: DrainEdge}})
	w.draw(0, append(slices.Repeat([]string{"~~~~~~~~####"}, 7), "~~~~~~~~~~~~")...)
	w.run(20)
	within(t, "mB a tick", int(w.Ledger(Water).Removed)/20, 300, 630)
	w.settle(5000)
}

func TestAWellDoesNotOvershootALakeThatFeedsItThroughADryTunnel(t *testing.T) {
	w := sized(t, 41, 30, 14)
	w.set(box(30, 0, 0, 40, 29, 13), wall)
	w.set(box(30, 10, 0, 40, 10, 2), open)
	w.set(box(40, 10, 0, 40, 10, 13), open)
	w.fill(box(0, 0, 0, 29, 29, 7), Water)
	for range 200 {
		w.Step()
		within(t, "the well", w.depth(40, 10), 0, max(w.depth(29, 10), 8000)+100)
	}
	within(t, "the well at last", w.depth(40, 10), 7800, 8100)
}

// Here a thin channel with several bends runs between deep pools that a flooded tunnel joins.
func TestACurrentRoundALoopOfBendsDiesAway(t *testing.T) {
	w := sized(t, 12, 5, 4)
	for y, rows := range [][]string{ // side views, from the north
		{"#~~~~~~#####", "####~~#~.#.#", "########...#", "######~....#"},
		{"~~~#########", "##~~~~#..#.#", "########.##.", "######.#..##"},
		{"#~#~########", "#####~#~...#", "######.#####", "######~#..##"},
		{"####~~######", "#####~.~####", "######.#####", "############"},
		{"############", "#####~######", "############", "############"},
	} {
		w.draw(y, rows...)
	}
	w.settle(2000)
}

func TestTwoLakesDoNotJumpLevelThroughANarrowTunnel(t *testing.T) {
	skipIfShort(t)
	w := sized(t, 123, 60, 4)
	w.set(box(60, 0, 0, 62, 59, 3), wall)
	w.set(box(60, 30, 0, 62, 30, 0), open)
	w.fill(box(0, 0, 0, 122, 59, 1), Water)
	w.fillTo(box(0, 0, 2, 59, 59, 2), Water, 60)
	east := box(63, 0, 0, 122, 59, 3)
	for before := w.water(east); !w.Asleep() && w.Tick() < 30_000; before = w.water(east) {
		w.run(16)
		within(t, "the rise, in mB a tile", (w.water(east)-before)/3600, 0, 9)
	}
	w.settle(0)
}
