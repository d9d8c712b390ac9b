package scene

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/plumbing"
)

// Report is the state of a scene, ready for encoding/json. Amounts are in mB.
type Report struct {
	Tick     int64                       `json:"tick"`
	Asleep   bool                        `json:"asleep"`
	Hash     string                      `json:"hash"`
	Fluids   map[string]FluidReport      `json:"fluids"`
	Gases    map[string]int64            `json:"gases,omitempty"` // those that there are any of
	Probes   map[string]map[string]int64 `json:"probes"`          // by probe and then by fluid, leaving out zeros
	Entities map[string]EntityReport     `json:"entities"`        // those with names
	Events   []EventReport               `json:"events"`
}

// FluidReport is one fluid's ledger.
type FluidReport struct {
	Grid    int64 `json:"grid"`
	Held    int64 `json:"held"`
	Added   int64 `json:"added"`
	Removed int64 `json:"removed"`
}

// EntityReport is one entity. What does not apply to its kind is left out.
type EntityReport struct {
	Tile    []int                  `json:"tile,omitempty"`
	Depth   int32                  `json:"depth,omitempty"` // of fluid over its feet
	Health  gravity.Health         `json:"health,omitempty"`
	Stunned bool                   `json:"stunned,omitempty"`
	Carrier string                 `json:"carrier,omitempty"`
	Walk    components.WalkStatus  `json:"walk,omitempty"`
	Reason  string                 `json:"reason,omitempty"` // that it is stuck
	Status  components.Status      `json:"status,omitempty"`
	Culprit []int                  `json:"culprit,omitempty"` // the tile that keeps a machine from working
	Signal  components.SignalLevel `json:"signal,omitempty"`  // that it sends
	Holds   map[string]int         `json:"holds,omitempty"`   // by fluid
	Pipes   map[string]pipes.State `json:"pipes,omitempty"`   // at each of a machine's points, such as "in"
}

// Report describes the world as it is now, and, with Options.KeepEvents, the events since the last report.
func (s *Scene) Report() Report {
	grid := s.World.Grid
	r := Report{
		Tick: s.World.Tick(), Asleep: s.World.Asleep(), Hash: fmt.Sprintf("%016x", s.World.Hash()),
		Fluids: map[string]FluidReport{}, Probes: map[string]map[string]int64{}, Entities: map[string]EntityReport{},
		Gases: sumGases(grid), Events: s.drainEvents(),
	}
	for _, p := range s.probes {
		r.Probes[p.name] = map[string]int64{}
	}
	for i, def := range grid.Fluids() {
		ledger := grid.Ledger(fluidgrid.Fluid(i))
		r.Fluids[def.Name] = FluidReport{ledger.Grid, ledger.Held, ledger.Added, ledger.Removed}
		for _, p := range s.probes {
			if mB := grid.Volume(p.box, fluidgrid.Fluid(i)); mB > 0 {
				r.Probes[p.name][def.Name] = mB
			}
		}
	}
	segments := plumbing.Segments(s.World)
	for name := range s.byName {
		if entry, ok := s.Entity(name); ok {
			r.Entities[name] = s.describe(entry, segments)
		}
	}
	return r
}

func coordinates(p fluidgrid.Pos) []int { return []int{p.X, p.Y, p.Z} }

func sumGases(grid *fluidgrid.Grid) map[string]int64 {
	sums, gases := map[string]int64{}, grid.Gases()
	for puff := range grid.Puffs(grid.Bounds()) {
		sums[gases[puff.Gas].Name] += int64(puff.MB)
	}
	return sums
}

func (s *Scene) describe(entry *donburi.Entry, segments map[components.ID]pipes.Segment) EntityReport {
	w := s.World
	r := EntityReport{Holds: holdings(w, entry), Pipes: map[string]pipes.State{}}
	if entry.HasComponent(components.Machine) {
		machine := components.Machine.Get(entry)
		r.Tile, r.Status = coordinates(machine.Tile), machine.Status
		if r.Status.Fault() {
			r.Culprit = coordinates(machine.Culprit)
		}
	}
	s.describeBody(entry, &r)
	if entry.HasComponent(components.Signal) {
		r.Signal = components.Signal.GetValue(entry)
	}
	if entry.HasComponent(components.Point) {
		r.Tile = coordinates(components.Point.Get(entry).Place)
	}
	for side, point := range pointsOf(w, entry) {
		if segment, ok := segments[point]; ok {
			r.Pipes[side] = segment.State
		}
	}
	return r
}

func (s *Scene) describeBody(entry *donburi.Entry, r *EntityReport) {
	if entry.HasComponent(components.Position) && entry.HasComponent(components.Body) {
		r.Tile, r.Depth = coordinates(components.Position.Get(entry).Tile()), components.Body.Get(entry).Depth
	}
	if entry.HasComponent(components.Creature) {
		creature := components.Creature.Get(entry)
		r.Health, r.Stunned = creature.Health, creature.Health.Alive() && !creature.Able(s.World.Tick())
	}
	if entry.HasComponent(components.Carried) {
		r.Carrier = s.nameOf(components.Carried.GetValue(entry))
	}
	if entry.HasComponent(components.WalkTo) {
		errand := components.WalkTo.Get(entry)
		if r.Walk = errand.Status; r.Walk == components.Stuck {
			r.Reason = errand.Reason.String()
		}
	}
}

func holdings(w *ecs.World, entry *donburi.Entry) map[string]int {
	holds := map[string]int{}
	add := func(fluid fluidgrid.Fluid, mB int) {
		if mB > 0 {
			holds[w.Grid.Fluid(fluid).Name] += mB
		}
	}
	if entry.HasComponent(components.Bucket) {
		bucket := components.Bucket.Get(entry)
		add(bucket.Fluid, bucket.MB)
	}
	if entry.HasComponent(components.Spring) {
		add(fluidgrid.Water, components.Spring.Get(entry).Reserve)
	}
	if vessel, ok := plumbing.VesselOf(w, entry); ok {
		for fluid := range fluidgrid.Fluid(len(w.Grid.Fluids())) {
			add(fluid, vessel.Stock(fluid).Holds)
		}
	}
	return holds
}
