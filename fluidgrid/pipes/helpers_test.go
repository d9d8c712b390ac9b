package pipes_test

import (
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
)

const water, magma = fluidgrid.Water, fluidgrid.Magma

// failer is the part of testing.TB that rapid.T has too.
type failer interface {
	Helper()
	Fatal(args ...any)
}

// works is a network whose calls fail the test instead of returning errors. It numbers its own points and pipes.
type works struct {
	*pipes.Network[int]
	t       failer
	vessels []pipes.Vessel
	lastID  int
	tick    int64
}

func newWorks(t failer) *works {
	w := &works{t: t}
	w.Network = pipes.New(fluidgrid.DefaultFluids(), func(machine int) pipes.Vessel { return w.vessels[machine] })
	return w
}

func (w *works) ok(err error) {
	if err != nil {
		w.t.Helper()
		w.t.Fatal(err)
	}
}

func (w *works) add(role pipes.Role, machine int) int {
	w.lastID++
	w.ok(w.Add(w.lastID, &pipes.Point[int]{Role: role, Machine: machine, Place: fluidgrid.Pos{X: machine}}))
	return w.lastID
}

func (w *works) connector() int { return w.add(pipes.Connector, 0) }

func (w *works) join(a, b int, tier pipes.Tier) int {
	w.lastID++
	w.ok(w.Connect(w.lastID, pipes.Pipe[int]{From: a, To: b, Tier: tier}))
	return w.lastID
}

// hang adds a machine, and joins each of its points to a hub.
func (w *works) hang(hub int, tier pipes.Tier, vessel pipes.Vessel, roles ...pipes.Role) {
	w.vessels = append(w.vessels, vessel)
	for _, role := range roles {
		w.join(w.add(role, len(w.vessels)-1), hub, tier)
	}
}

func (w *works) run(ticks int) {
	for range ticks {
		w.tick++
		w.Step(w.tick)
	}
}

func tank(fluid fluidgrid.Fluid, mB int) *pipes.Tank {
	return &pipes.Tank{Fluid: fluid, MB: mB, Capacity: 1_000_000_000}
}

// sipper asks for more than it takes.
type sipper struct {
	pipes.Tank
	sip int
}

func (s *sipper) Receive(fluid fluidgrid.Fluid, mB int) int {
	return s.Tank.Receive(fluid, min(mB, s.sip))
}
