package fluidgrid_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	. "github.com/sluice/sluice/fluidgrid"
)

func TestAScoopIsAllOrNothingAndComesOffTheTop(t *testing.T) {
	w := sideView(t, "&#...", "&##..", "&&&#.")
	w.fillTo(at(4, 0, 0).Box(), Magma, 999)
	equal(t, "from a puddle", w.moved(w.Scoop(at(4, 0, 0), Magma, Full, Held)), 0)
	equal(t, "of another fluid", w.moved(w.Scoop(at(0, 0, 0), Water, Full, Held)), 0)
	equal(t, "from the end of the tunnel", w.moved(w.Scoop(at(2, 0, 0), Magma, Full, Held)), Full)
	equal(t, "the top of the tower", w.Amount(at(0, 0, 2), Magma), 0)
	equal(t, "the rest", int(w.Volume(box(0, 0, 0, 2, 0, 1), Magma)), 4000)
	w.checkLedger()
}

func TestAScoopGathersAThinFilmFromFarAround(t *testing.T) {
	w := sized(t, 40, 25, 1)
	w.fillTo(w.Bounds(), Water, 1)
	equal(t, "the bucket", w.moved(w.Scoop(at(3, 3, 0), Water, Full, "drunk")), Full)
	equal(t, "what is left", w.water(w.Bounds()), 0)
}

func TestHeldFluidIsBookedInAndOut(t *testing.T) {
	w := sized(t, 1, 1, 1)
	w.ok(w.BookHeld(Water, 700, "bought"))
	w.ok(w.BookHeld(Water, -200, "drunk"))
	_, spillErr := w.Spill(at(0, 0, 0), Water, 501, Held)
	for _, err := range []error{spillErr, w.BookHeld(Water, -501, "drunk"), w.BookHeld(Water, 1, Held), w.BookHeld(9, 1, "bought")} {
		if !errors.Is(err, ErrInvalid) {
			t.Errorf("got %v", err)
		}
	}
	equal(t, "spilt", w.moved(w.Spill(at(0, 0, 0), Water, 500, Held)), 500)
	w.checkLedger()
}

func TestAWaterloggedBlockKeepsItsBucket(t *testing.T) {
	w := sideViewOf(t, Config{Edges: Edges{East: DrainEdge}}, "~~~~#", "~~~~#")
	w.set(at(1, 0, 0).Box(), Tile{Shape: Waterlogged})
	w.set(box(4, 0, 0, 4, 0, 1), open)
	w.settle(5000)
	equal(t, "the block", w.Amount(at(1, 0, 0), Water), Full)
	equal(t, "behind it", w.Amount(at(0, 0, 0), Water), Full)
	within(t, "before it", w.Amount(at(2, 0, 0), Water), 0, 50)
	w = w.reloaded()
	w.set(at(1, 0, 0).Box(), open)
	w.settle(5000)
	within(t, "once it is dug out", w.Amount(at(1, 0, 0), Water), 0, 50)
}

func TestAGatePassesMoreTheWiderItOpens(t *testing.T) {
	for preset := range Fortress + 1 {
		var flowed, pumped []int
		for eighths := range 9 {
			w := sideViewOf(t, Config{Preset: preset}, "~~~~~~#.........", "~~~~~~#.........", "~~~~~~#.........", "~~~~~~..........")
			w.set(at(6, 0, 0).Box(), Tile{Shape: Gate(eighths)})
			w.fill(at(6, 0, 0).Box(), Water)
			pumped = append(pumped, w.moved(w.Fork().Push(at(0, 0, 3), Water, Full, "pump")))
			w.run(10)
			flowed = append(flowed, w.water(box(7, 0, 0, 15, 0, 3)))
		}
		if flowed[0] != 0 || !slices.IsSorted(flowed) || len(slices.Compact(flowed)) != 9 || !slices.Equal(pumped, []int{0, 125, 250, 375, 500, 625, 750, 875, 1000}) {
			t.Errorf("under preset %d, the flows are %v, and a pump's %v", preset, flowed, pumped)
		}
	}
}

func TestEveryFluidEvensOutUnderAGateOnItsOwnLevel(t *testing.T) {
	for preset := range Fortress + 1 {
		for _, fluid := range []Fluid{Water, Magma} {
			w := sideViewOf(t, Config{Preset: preset}, "..#..", ".....")
			w.set(at(2, 0, 0).Box(), Tile{Shape: Gate(1)})
			w.fill(box(0, 0, 0, 2, 0, 0), fluid)
			w.settle(2000)
			within(t, "beyond the gate", w.Amount(at(4, 0, 0), fluid), 490, 500)
		}
	}
}

func TestAGateBesideARampPassesFluidEitherWay(t *testing.T) {
	for preset := range Fortress + 1 {
		for _, bottom := range []string{"~~~.^...", "~~^.....", "~~^.^..."} {
			for _, fluid := range []Fluid{Water, Magma} {
				w := sideViewOf(t, Config{Preset: preset}, "...#....", "...#....", strings.ReplaceAll(bottom, "~", "."))
				w.set(at(3, 0, 0).Box(), Tile{Shape: Gate(1)})
				w.fill(box(0, 0, 0, 2, 0, 2), fluid)
				w.settle(5000)
				within(t, "beyond "+bottom, w.Amount(at(7, 0, 0), fluid), 900, Full)
			}
		}
	}
}

// The flow is under 1 mB a tick, and the head falls below the leaf on the way.
func TestATrickleThroughTwoGatesComesToRest(t *testing.T) {
	w := newWorld(t, Config{Size: at(3, 3, 1), Preset: Fortress})
	w.set(w.Bounds(), Tile{Shape: Waterlogged})
	w.set(box(0, 1, 0, 1, 1, 0), Tile{Shape: Gate(1)})
	sides := map[Pos]int{at(0, 0, 0): 118, at(1, 0, 0): 136, at(2, 1, 0): 136, at(0, 2, 0): 122, at(1, 2, 0): 135}
	for p := range sides {
		w.set(p.Box(), open)
		w.fillTo(p.Box(), Magma, 500)
	}
	w.fill(box(0, 1, 0, 1, 1, 0), Magma)
	w.Step() // which seals them
	for p, mB := range sides {
		w.moved(w.Take(p, Magma, max(w.Amount(p, Magma)-mB, 0), "drawn"))
		w.fillTo(p.Box(), Magma, mB)
	}
	w.settle(500)
	within(t, "the lowest side", w.Amount(at(0, 0, 0), Magma), 118, 136)
}

// https://github.com/Sasai-Kudasai-BM/Water-Physics-Overhaul/issues/38
func TestTheHeadInASealedRoomCanBeReadWhileItSleeps(t *testing.T) {
	for preset, want := range map[Preset]int{Natural: 6000, Fortress: 5000} {
		w := newWorld(t, Config{Size: at(5, 5, 8), Preset: preset})
		w.set(w.Bounds(), wall)
		w.set(box(1, 1, 0, 3, 3, 0), open)
		w.set(box(1, 1, 0, 1, 1, 7), open)
		pump := func() {
			for range 500 {
				w.moved(w.Push(at(1, 1, 5), Water, Full, "pump"))
				w.Step()
			}
			w.settle(0)
		}
		pump()
		equal(t, "the head in the room", w.Head(at(3, 3, 0)), want)
		equal(t, "at its wall", w.Head(at(4, 3, 0)), want)
		equal(t, "on its ceiling", w.Head(at(3, 3, 1)), want-Full)
		equal(t, "in the shaft", w.Head(at(1, 1, 2)), 4000)
		equal(t, "in the air", w.Head(at(1, 1, 7)), 0)
		w.set(box(3, 3, 1, 3, 3, 7), open)
		pump()
		equal(t, "a new shaft", w.depth(3, 3), 6000)
	}
}
