package scenes_test

import (
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

func TestWaterOnMagmaMakesObsidianAndSteamThatADoorStops(t *testing.T) {
	steam := func(w *watcher, from, to fluidgrid.Pos) (mB int) {
		for puff := range w.grid.Puffs(fluidgrid.Box{Min: from, Max: to}) {
			mB += puff.MB
		}
		return mB
	}
	w := watch(t, "obsidian")
	doorHolds := func() { w.expect(steam(w, side(10, 6), side(16, 6)) == 0, "steam has passed the door") }
	w.until(39).holds(amounts{"pool": 7000})
	w.until(140, doorHolds).holds(amounts{"pool": 0})
	for x := 3; x <= 9; x++ {
		tile := w.grid.Tile(side(x, 1))
		w.expect(tile == fluidgrid.Tile{Shape: fluidgrid.Wall, Material: fluidgrid.Obsidian}, "at x = %d the pool is %+v", x, tile)
	}
	w.expect(steam(w, side(9, 6), side(9, 6)) >= 20, "no steam has reached the door")
	w.expect(steam(w, side(1, 1), side(16, 3)) == 0, "steam is still near the floor")
	w.settle(2000, doorHolds).expect(len(w.Gases) == 0, "%v has not faded", w.Gases)

	open := watch(t, "obsidian")
	components.Barrier.Get(open.entity("door")).Open = true
	open.until(140).expect(steam(open, side(11, 6), side(16, 6)) > 0, "steam should pass an open door")
}

func TestOilLiesOnWaterAndBurnsOnMagma(t *testing.T) {
	w := watch(t, "oil")
	layered := func() {
		w.expect(w.Probes["water"]["water"] == 30_000 && w.Probes["water"]["oil"] == 0, "the oil has got under the water")
	}
	w.until(300, layered).between("slick", 13_000, 15_000)
	w.expect(w.Fluids["oil"].Removed == 0, "oil has gone before reaching the magma")

	w.until(1000, layered)
	oil, magma := w.Fluids["oil"].Removed, w.Fluids["magma"].Removed
	w.expect(oil > 3000 && 0 < magma && magma < oil/10 && w.Gases["smoke"] > 1000, "%d mB of oil and %d of magma have burnt, leaving %v", oil, magma, w.Gases)
}
