package pipes_test

import (
	"slices"
	"testing"

	"github.com/sluice/sluice/fluidgrid/pipes"
)

func expect(t *testing.T, what string, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

func TestEachTierCarriesItsRateExactly(t *testing.T) {
	for want, tier := range map[int]pipes.Tier{200: pipes.Wood(), 300: pipes.Copper(), 400: pipes.Iron(), 800: pipes.Steel(), 1: {Name: "straw", Rate: 1}, 7: {Name: "reed", Rate: 7}} {
		w, to := newWorks(t), tank(0, 0)
		hub := w.connector()
		w.hang(hub, tier, tank(water, 100_000), pipes.Output)
		w.hang(hub, tier, to, pipes.Input)
		w.run(200)
		expect(t, tier.Name+" in ten seconds", []int{to.MB}, 10*want)
	}
}

func TestSuppliersGiveEvenlyAndTheRestMakeUpForOneThatRunsDry(t *testing.T) {
	w, a, b, low := newWorks(t), tank(water, 1000), tank(water, 1000), tank(water, 10)
	hub := w.connector()
	for _, from := range []*pipes.Tank{a, b, low} {
		w.hang(hub, pipes.Wood(), from, pipes.Output)
	}
	w.hang(hub, pipes.Wood(), tank(0, 0), pipes.Input)
	w.run(50)
	expect(t, "they have left", []int{a.MB, b.MB, low.MB}, 755, 755, 0)
}

func TestTwoFluidsTakeTurns(t *testing.T) {
	w, both := newWorks(t), &pipes.Buffers{{Fluid: water, In: true, Capacity: 5000}, {Fluid: magma, In: true, Capacity: 5000}}
	hub := w.connector()
	w.hang(hub, pipes.Steel(), tank(water, 3000), pipes.Output)
	w.hang(hub, pipes.Steel(), tank(magma, 1001), pipes.Output)
	w.hang(hub, pipes.Steel(), both, pipes.Input)
	w.run(20)
	expect(t, "after a second", []int{both[0].MB, both[1].MB}, 400, 400)
	w.run(200)
	expect(t, "at the end", []int{both[0].MB, both[1].MB}, 3000, 1001)
}

func TestATrickleStarvesNoOneWhateverItsRhythm(t *testing.T) {
	for rounds := 1; rounds <= 6; rounds++ {
		w, from, to := newWorks(t), tank(water, 0), []*pipes.Tank{tank(0, 0), tank(0, 0), tank(0, 0)}
		hub := w.connector()
		w.hang(hub, pipes.Wood(), from, pipes.Output)
		for _, each := range to {
			w.hang(hub, pipes.Wood(), each, pipes.Input)
		}
		for range 30 {
			from.MB += 1 + rounds%2
			w.run(rounds * pipes.RoundTicks)
		}
		third := 10 + rounds%2*10
		expect(t, "they got", []int{to[0].MB, to[1].MB, to[2].MB}, third, third, third)
	}
}

func TestAMachineWithTwoInputsAndTwoOutputsCountsOnce(t *testing.T) {
	w, from, twice, once := newWorks(t), tank(water, 130), &pipes.Tank{Capacity: 60}, tank(0, 0)
	hub := w.connector()
	w.hang(hub, pipes.Wood(), from, pipes.Output, pipes.Output)
	w.hang(hub, pipes.Wood(), twice, pipes.Input, pipes.Input)
	w.hang(hub, pipes.Wood(), once, pipes.Input)
	w.run(5)
	expect(t, "after a round", []int{from.MB, twice.MB, once.MB}, 80, 25, 25)
	w.run(50)
	expect(t, "at the end", []int{from.MB, twice.MB, once.MB}, 0, 60, 70)
}

// https://github.com/Creators-of-Create/Create/issues/2388
func TestWhatOneRefusesGoesToTheOthersAndTheLastMBArrives(t *testing.T) {
	quarter := pipes.Buffer{Fluid: water, MB: 250, Capacity: 250, Out: true}
	w, tier, from := newWorks(t), pipes.Tier{Name: "seven a tick", Rate: 140}, &pipes.Buffers{quarter, quarter, quarter, quarter}
	a, b, slow, hub := tank(0, 0), tank(0, 0), &sipper{sip: 3}, w.connector()
	w.hang(hub, tier, from, pipes.Output)
	for _, to := range []pipes.Vessel{a, slow, b} {
		w.hang(hub, tier, to, pipes.Input)
	}
	w.run(50)
	expect(t, "after ten rounds", []int{from.Stock(water).Holds, a.MB, slow.MB, b.MB}, 650, 160, 30, 160)
	w.run(100)
	expect(t, "at the end", []int{from.Stock(water).Holds, a.MB + slow.MB + b.MB}, 0, 1000)
}

func TestAMachineThatRefusesAllBlocksNoOtherFluidAndLetsTheNetworkRest(t *testing.T) {
	w, from, to := newWorks(t), tank(water, 500), &pipes.Tank{Fluids: pipes.Only(magma)}
	hub := w.connector()
	w.hang(hub, pipes.Steel(), from, pipes.Output)
	w.hang(hub, pipes.Steel(), tank(magma, 400), pipes.Output)
	w.hang(hub, pipes.Steel(), &sipper{Tank: pipes.Tank{Fluids: pipes.Only(water)}}, pipes.Input)
	w.hang(hub, pipes.Steel(), to, pipes.Input)
	w.run(pipes.RoundTicks * (pipes.Patience + 2))
	if expect(t, "they hold", []int{from.MB, to.MB}, 500, 400); w.Pending() {
		t.Error("it is still pending")
	}
}

func TestASegmentSaysWhyNothingFlows(t *testing.T) {
	picky := pipes.Tier{Name: "lead", Rate: 4, Hot: true, Fluids: pipes.Only(magma)}
	for _, c := range []struct {
		tier     pipes.Tier
		from, to *pipes.Tank
		want     pipes.State
	}{
		{pipes.Wood(), tank(water, 5), tank(0, 0), pipes.Flowing},
		{pipes.Wood(), tank(0, 0), tank(0, 0), pipes.NoSupply},
		{pipes.Wood(), &pipes.Tank{MB: 5, Shut: true}, tank(0, 0), pipes.NoSupply},
		{pipes.Wood(), tank(water, 5), tank(magma, 1), pipes.NoDemand},
		{pipes.Wood(), tank(water, 5), &pipes.Tank{MB: pipes.DefaultCapacity}, pipes.NoDemand},
		{pipes.Iron(), tank(magma, 5), tank(0, 0), pipes.Barred},
		{picky, tank(water, 5), tank(0, 0), pipes.Barred},
		{picky, tank(magma, 5), tank(0, 0), pipes.Flowing},
	} {
		w, before := newWorks(t), c.from.MB
		hub := w.connector()
		w.hang(hub, c.tier, c.from, pipes.Output)
		w.hang(hub, c.tier, c.to, pipes.Input)
		segment, err := w.Segment(hub)
		pending, flows := w.Pending(), c.want == pipes.Flowing
		if w.run(5); err != nil || segment.State != c.want || pending != flows || (c.from.MB < before) != flows {
			t.Errorf("%s from %+v to %+v is %+v (%v), want %s", c.tier.Name, c.from, c.to, segment, err, c.want)
		}
	}
}

func TestTanksThatStoreForASegmentTakeOnlyWhatIsLeftAndNeverFeedEachOther(t *testing.T) {
	w, full, empty := newWorks(t), &pipes.Tank{MB: 200, Capacity: 200}, &pipes.Tank{Capacity: 200}
	hub := w.connector()
	w.hang(hub, pipes.Wood(), full, pipes.Input, pipes.Output)
	if w.hang(hub, pipes.Wood(), empty, pipes.Input, pipes.Output); w.Pending() {
		t.Error("they feed each other")
	}
	user := &pipes.Tank{Capacity: 170}
	w.hang(hub, pipes.Wood(), user, pipes.Input)
	w.run(15)
	expect(t, "with a user", []int{full.MB, empty.MB, user.MB}, 50, 0, 150)
	w.hang(hub, pipes.Wood(), tank(water, 9000), pipes.Output)
	w.run(5)
	expect(t, "and a supply", []int{full.MB + empty.MB, user.MB}, 70, 170)
}

func TestEachFluidsRemaindersRotateByThemselves(t *testing.T) {
	w, tier := newWorks(t), pipes.Tier{Name: "straw", Rate: 4, Hot: true}
	hub, a := w.connector(), &pipes.Buffers{{Fluid: water, In: true}, {Fluid: magma, In: true}}
	b := new(*a)
	w.hang(hub, tier, tank(water, 1000), pipes.Output)
	w.hang(hub, tier, tank(magma, 1000), pipes.Output)
	w.hang(hub, tier, a, pipes.Input)
	w.hang(hub, tier, b, pipes.Input)
	w.run(200)
	expect(t, "they got", []int{a[0].MB, a[1].MB, b[0].MB, b[1].MB}, 10, 10, 10, 10)
}

func TestSegmentsThatShareAMachineTakeTurns(t *testing.T) {
	w, from, to := newWorks(t), tank(water, 0), []*pipes.Tank{tank(0, 0), tank(0, 0), tank(0, 0)}
	w.vessels = append(w.vessels, from)
	for _, each := range to {
		w.hang(w.add(pipes.Output, 0), pipes.Copper(), each, pipes.Input)
	}
	for range 30 {
		from.MB += 50
		w.run(pipes.RoundTicks)
	}
	expect(t, "they got", []int{to[0].MB, to[1].MB, to[2].MB}, 500, 500, 500)
}
