package pipes_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
)

func TestABadPipeIsRefusedWithItsReason(t *testing.T) {
	w := newWorks(t)
	a, b, c, d, dead := w.connector(), w.connector(), w.connector(), w.connector(), w.connector()
	w.join(a, b, pipes.Wood())
	w.join(c, d, pipes.Steel())
	w.ok(w.Remove(dead))
	for _, bad := range []struct {
		pipe  pipes.Pipe[int]
		want  error
		words string
	}{
		{pipes.Pipe[int]{From: b, To: c, Tier: pipes.Wood()}, pipes.ErrUnlikeTiers, "wood cannot join steel"},
		{pipes.Pipe[int]{From: b, To: c, Tier: pipes.Tier{Name: "wood", Rate: 5}}, pipes.ErrUnlikeTiers, "Rate:5"},
		{pipes.Pipe[int]{From: a, To: a, Tier: pipes.Wood()}, pipes.ErrSamePoint, "itself"},
		{pipes.Pipe[int]{From: a, To: dead, Tier: pipes.Wood()}, pipes.ErrNoPoint, "5 has been removed"},
		{pipes.Pipe[int]{From: b, To: a, Tier: pipes.Wood()}, pipes.ErrJoined, "already"},
		{pipes.Pipe[int]{From: b, To: c}, fluidgrid.ErrInvalid, "needs a name"},
	} {
		if err := w.Connect(99, bad.pipe); !errors.Is(err, bad.want) || !strings.Contains(err.Error(), bad.words) || w.Joined(b, c) {
			t.Errorf("%+v gives %v", bad.pipe, err)
		}
	}
	if err := w.Disconnect(99); !errors.Is(err, pipes.ErrNoPipe) {
		t.Errorf("removing a pipe that was refused gives %v", err)
	}
}

// oracle is a network as plain lists.
type oracle struct {
	points map[int]*pipes.Point[int]
	pipes  map[int]pipes.Pipe[int]
}

// component returns the points that are joined to one, and their tier, by going over every pipe until no more are found.
func (o oracle) component(point int) (joined map[int]bool, tier pipes.Tier) {
	joined = map[int]bool{point: true}
	for size := 0; size < len(joined); {
		size = len(joined)
		for _, p := range o.pipes {
			if joined[p.From] || joined[p.To] {
				joined[p.From], joined[p.To], tier = true, true, p.Tier
			}
		}
	}
	return joined, tier
}

func (o oracle) allows(pipe pipes.Pipe[int]) bool {
	for _, p := range o.pipes {
		if p.From == pipe.From && p.To == pipe.To || p.From == pipe.To && p.To == pipe.From {
			return false
		}
	}
	for _, point := range []int{pipe.From, pipe.To} {
		if joined, tier := o.component(point); o.points[point] == nil || len(joined) > 1 && tier != pipe.Tier {
			return false
		}
	}
	return pipe.From != pipe.To
}

// rebuilt returns a copy of some works, with the oracle's points and pipes added in another order.
func (o oracle) rebuilt(t *rapid.T, from *works) *works {
	w := newWorks(t)
	w.tick = from.tick
	for _, vessel := range from.vessels {
		w.vessels = append(w.vessels, new(*vessel.(*sipper)))
	}
	for _, id := range rapid.Permutation(slices.Sorted(maps.Keys(o.points))).Draw(t, "order of points") {
		w.ok(w.Add(id, new(*o.points[id])))
	}
	for _, id := range rapid.Permutation(slices.Sorted(maps.Keys(o.pipes))).Draw(t, "order of pipes") {
		w.ok(w.Connect(id, pipes.Pipe[int]{From: o.pipes[id].To, To: o.pipes[id].From, Tier: o.pipes[id].Tier}))
	}
	return w
}

func (w *works) contents() (tanks []sipper, sums [2]int) {
	for _, vessel := range w.vessels {
		s := *vessel.(*sipper)
		if tanks, sums[s.Fluid] = append(tanks, s), sums[s.Fluid]+s.MB; s.MB < 0 || s.MB > s.Capacity {
			w.t.Fatal("a tank is ", s)
		}
	}
	return tanks, sums
}

func TestRandomBuildingMatchesAnOracleLosesNothingAndLeavesNoTraceOfItsOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const machines, points = 6, 16
		w, o, anyPoint := newWorks(t), oracle{map[int]*pipes.Point[int]{}, map[int]pipes.Pipe[int]{}}, rapid.IntRange(0, points-1)
		for range machines {
			tank := pipes.Tank{Fluid: fluidgrid.Fluid(rapid.IntRange(0, 1).Draw(t, "fluid")), Capacity: 2000, MB: rapid.SampledFrom([]int{0, 0, 7, 1999}).Draw(t, "mB")}
			w.vessels = append(w.vessels, &sipper{tank, rapid.SampledFrom([]int{0, 3, 2000, 2000}).Draw(t, "sip")})
		}
		add := func(id int) {
			o.points[id] = &pipes.Point[int]{Role: pipes.Role(id % 3), Machine: rapid.IntRange(0, machines-1).Draw(t, "machine"), Place: fluidgrid.Pos{X: id * 7 % 5}}
			w.ok(w.Add(id, o.points[id]))
		}
		for id := range points {
			add(id)
		}
		_, total := w.contents()
		for id := range 80 {
			a, b := anyPoint.Draw(t, "a"), anyPoint.Draw(t, "b")
			switch choice := rapid.IntRange(0, 9).Draw(t, "choice"); {
			case choice < 6:
				pipe := pipes.Pipe[int]{From: a, To: b, Tier: rapid.SampledFrom([]pipes.Tier{pipes.Steel(), pipes.Steel(), pipes.Copper()}).Draw(t, "tier")}
				if err := w.Connect(id, pipe); (err == nil) != o.allows(pipe) {
					t.Fatalf("%+v gives %v", pipe, err)
				} else if err == nil {
					o.pipes[id] = pipe
				}
			case choice < 8 && len(o.pipes) > 0:
				gone := slices.Sorted(maps.Keys(o.pipes))[a%len(o.pipes)]
				w.ok(w.Disconnect(gone))
				delete(o.pipes, gone)
			case choice == 8 && o.points[a] == nil:
				add(a)
			case choice == 8:
				w.ok(w.Remove(a))
				delete(o.points, a)
				maps.DeleteFunc(o.pipes, func(_ int, p pipes.Pipe[int]) bool { return p.From == a || p.To == a })
			default:
				other := o.rebuilt(t, w)
				w.run(15)
				other.run(15)
				tanks, sums := w.contents()
				if others, _ := other.contents(); !slices.Equal(tanks, others) || sums != total {
					t.Fatalf("of %v mB, the tanks hold %v; built afresh, %v", total, tanks, others)
				}
			}
			o.check(t, w)
		}
	})
}

func (o oracle) check(t *rapid.T, w *works) {
	for a := range o.points {
		joined, tier := o.component(a)
		if segment, err := w.Segment(a); err != nil || segment.Points != len(joined) || segment.Tier != tier {
			t.Fatalf("point %d is in %+v (%v), want %v of %s", a, segment, err, joined, tier.Name)
		}
		for b := range o.points {
			if w.Joined(a, b) != joined[b] {
				t.Fatalf("points %d and %d are joined: %v", a, b, !joined[b])
			}
		}
	}
}
