package body

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

const (
	usualBreath = 760 // ticks
	// longestBurn is when a creature that some rule has spared stops being dealt blows, so that the world can sleep.
	longestBurn = 1200
)

// Vitals is the system in which creatures swim, sink, drown and burn.
func Vitals(w *ecs.World) func() {
	c, hot := crowdOf(w), hotFluids(w.Grid)
	return func() {
		members := c.current()
		for i := range members {
			if m := &members[i]; !m.dry || m.body.Depth > 0 {
				m.dry = m.body.Depth <= 0
				soak(w, m.body, components.Creature.Get(c.entry(m)), hot)
			}
		}
	}
}

func hotFluids(grid *fluidgrid.Grid) (hot []fluidgrid.Fluid) {
	for fluid, def := range grid.Fluids() {
		if def.Temperature == fluidgrid.Hot {
			hot = append(hot, fluidgrid.Fluid(fluid))
		}
	}
	return hot
}

// betweenLooks reports whether a body is drifting on a course that it has set. To save time, it notices no new danger until it sets the next.
func betweenLooks(b *ecs.Body) bool { return b.Mode == gravity.Afloat && b.Range > 0 }

// burns reports whether a hot fluid is on top of a creature's pool, or lies under another and is over its feet.
func burns(grid *fluidgrid.Grid, b *ecs.Body, c *components.CreatureData, hot []fluidgrid.Fluid) bool {
	if onTop := slices.Contains(hot, b.Fluid); onTop || c.Burning == 0 && betweenLooks(b) {
		return onTop
	}
	feet := int(b.Position.Z) % gravity.LevelHeight / (gravity.LevelHeight / fluidgrid.Full) // in mB
	return slices.ContainsFunc(hot, func(fluid fluidgrid.Fluid) bool { return grid.Amount(b.Position.Tile(), fluid) > feet })
}

func soak(w *ecs.World, b *ecs.Body, c *components.CreatureData, hot []fluidgrid.Fluid) {
	before, buoyancy := *c, b.Buoyancy
	living := b.Depth > 0 && c.Health.Alive()
	switch {
	case living && c.Swims && c.Able(w.Tick()+1):
		b.Buoyancy = gravity.Floats
	case living:
		b.Buoyancy = gravity.Sinks
	case b.Depth > 0:
		b.Buoyancy = gravity.ByDensity
	}

	breath := cmp.Or(c.Breath, usualBreath)
	if count(&c.Breathless, living && !c.Gills && (c.Breathless > 0 || !betweenLooks(b)) && airless(w.Grid, b), breath+1) && c.Breathless > breath {
		ecs.Emit(w, components.Blow{Blow: gravity.Blow{Cause: gravity.Drowned, InFluid: true}, ID: b.ID})
	}
	if count(&c.Burning, living && burns(w.Grid, b, c, hot), longestBurn) {
		ecs.Emit(w, components.Blow{Blow: gravity.Blow{Cause: gravity.Burnt, InFluid: true, Ticks: c.Burning}, ID: b.ID})
	}
	if *c != before || b.Buoyancy != buoyancy || living && !c.Able(w.Tick()+1) {
		w.KeepAwake()
	}
}

// count adds a tick while something lasts, up to a limit, and reports whether it did.
func count(ticks *int, lasts bool, limit int) bool {
	if !lasts {
		*ticks = 0
	} else if *ticks < limit {
		*ticks++
		return true
	}
	return false
}

// airless reports whether a creature's head is under and it cannot come up, or the fluid that it is in is up to a roof.
func airless(grid *fluidgrid.Grid, b *ecs.Body) bool {
	trapped := b.Buoyancy != gravity.Floats || b.Mode == gravity.Free && b.Velocity.Z == 0
	if trapped && int(b.Depth) >= max(fluidgrid.Full, int(b.Height)/(gravity.LevelHeight/fluidgrid.Full)) {
		return true
	}
	top := b.Position.Tile()
	pool, found := grid.Pool(top)
	top.Z = pool.Surface / fluidgrid.Full
	return found && pool.Surface%fluidgrid.Full == 0 && grid.Tile(top).Shape.ClosedBelow()
}
