package solver

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// denser reports whether a lies under b. Of two equally dense, the first in the table does.
func (s *Solver) denser(a, b space.Fluid) bool {
	if s.Fluids[a].Density != s.Fluids[b].Density {
		return s.Fluids[a].Density > s.Fluids[b].Density
	}
	return a < b
}

// band returns the heights between which a fluid lies in a pool. If there is
// none of it, both are where it would lie. To each fluid, the denser ones are ground.
func (s *Solver) band(c cell, fluid space.Fluid) (bed, surface int32) {
	layers := c.extra().layers
	if len(layers) == 0 && fluid == c.fluid {
		return c.floor, c.level()
	}
	if len(layers) == 0 {
		layers = []parcel{c.asLayer()}
	}
	bed = c.floor
	for _, layer := range layers {
		if layer.fluid == fluid {
			return bed, bed + layer.amount
		}
		if s.denser(layer.fluid, fluid) {
			bed += layer.amount
		}
	}
	return bed, bed
}

// changePool adds to a pool, or takes from it if change is negative. The
// caller has checked that there is the room, or the fluid.
func (s *Solver) changePool(r ref, fluid space.Fluid, change int32) {
	if change == 0 {
		return
	}
	s.unseal(r)
	c := s.editFor(r, fluid)
	if fluid != c.fluid || len(c.extra().layers) > 0 {
		s.changeLayers(c, fluid, change)
	}
	c.row.Level[c.lane()] += change
	s.disturb(r, c, max(change, -change))
}

// editFor returns a cell that is about to be given a fluid.
func (s *Solver) editFor(r ref, fluid space.Fluid) cell {
	c := s.edit(r)
	if c.empty() {
		c.fluid = fluid
	}
	return c
}

func (s *Solver) changeLayers(c cell, fluid space.Fluid, change int32) {
	e := c.needExtra()
	if len(e.layers) == 0 && c.wet() {
		e.layers = append(e.layers, c.asLayer())
	}
	i := 0
	for i < len(e.layers) && s.denser(e.layers[i].fluid, fluid) {
		i++
	}
	if i == len(e.layers) || e.layers[i].fluid != fluid {
		e.layers = slices.Insert(e.layers, i, parcel{fluid: fluid})
	}
	if e.layers[i].amount += change; e.layers[i].amount == 0 {
		e.layers = slices.Delete(e.layers, i, i+1)
	}
	if len(e.layers) == 1 && e.layers[0].fluid == c.fluid {
		e.layers = e.layers[:0]
	}
	c.refresh()
}

// disturb wakes a cell that something other than the kernel has changed by some mB.
func (s *Solver) disturb(r ref, c cell, amount int32) {
	c.row.Unrest[c.lane()] = max(c.row.Unrest[c.lane()], amount)
	c.live = true
	c.markChanged()
	c.wetEdges |= c.edges()
	s.stir(s.chunkOf(r))
}

// addToPool raises a pool by as much of an amount as fits under a height, and
// returns that. It comes in at the surface, or at a sill if that is lower.
func (s *Solver) addToPool(r ref, fluid space.Fluid, amount, sill, top int32) int32 {
	c := s.at(r)
	amount = min(amount, c.roomBelow(top))
	s.notePlunge(r, fluid, amount, min(sill, c.level()))
	s.changePool(r, fluid, amount)
	s.land(r)
	return amount
}

// addBetween fills the tiles between two heights from the bottom up, and returns what fitted.
func (s *Solver) addBetween(r ref, fluid space.Fluid, amount, bottom, top int32) (added int32) {
	for z := bottom / full; z*full < top && added < amount; z++ {
		s.land(r)
		if z*full <= s.at(r).level() {
			return added + s.addToPool(r, fluid, amount-added, top, top)
		}
		added += s.addDrop(r, parcel{z, amount - added, fluid})
	}
	return added
}

// amountIn returns how much of a fluid is in the tiles between two heights: in the pool, and falling.
func (s *Solver) amountIn(c cell, fluid space.Fluid, bottom, top int32) (pooled, falling int32) {
	bed, surface := s.band(c, fluid)
	drops := c.extra().drops
	for _, drop := range drops[firstDropFrom(drops, bottom/full):] {
		if drop.z*full >= top {
			break
		}
		if drop.fluid == fluid {
			falling += drop.amount
		}
	}
	return max(min(surface, top)-max(bed, bottom), 0), falling
}
