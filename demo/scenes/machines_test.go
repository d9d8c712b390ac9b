package scenes_test

import (
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

func TestAControllerHoldsAPondAsItsStreamChanges(t *testing.T) {
	w := watch(t, "controlled_pond")
	surface := func() int { return components.Gauge.Get(w.entity("gauge")).Surface }
	held := func() { w.expect(4300 <= surface() && surface() <= 4750, "the surface is at %d", surface()) }

	const steady = 250 // the last ticks at each rate, over which the waves average out
	var opened [3]int
	for i := range opened {
		end, sum := 600*int64(i+1)-1, 0
		w.until(end-steady, held).until(end, held, func() {
			sum += surface()
			opened[i] += components.SluiceGate.Get(w.entity("gate")).Eighths
		})
		w.expect(4480 <= sum/steady && sum/steady <= 4580, "the mean surface is at %d, want about 4500", sum/steady)
	}
	w.expect(opened[2] < opened[0] && opened[0] < opened[1], "at 30, 90 and 15 mB a tick the gate opened by %v", opened)
}

func TestAWheelDrivesAPumpStackUnlessItsGearIsDisengaged(t *testing.T) {
	w := watch(t, "pump_stack")
	pumps := []string{"bottom pump", "middle pump", "top pump"}
	w.until(20).status(components.Working, append(pumps, "wheel", "gear", "axle")...)

	stopped := func() {
		w.status(components.Disengaged, "gear")
		w.status(components.Unpowered, append(pumps, "axle")...)
		w.status(components.Working, "wheel")
	}
	w.until(59).until(130, stopped).between("tank", 15_000, 17_000)
	lifted := w.mB("tank")
	w.until(199, stopped).between("tank", lifted, lifted+10) // the last pump's output is still evening out

	w.until(300).holds(amounts{"tank": 27_000})
	w.status(components.NoRoom, pumps...)
}

func TestHandTools(t *testing.T) {
	t.Run("a pitcher pump lifts 125 mB a stroke", func(t *testing.T) {
		w := watch(t, "hand_tools")
		w.until(10).holds(amounts{"trough": 125})
		w.until(300).holds(amounts{"trough": 12 * 125})
		w.status(components.Idle, "pitcher pump")
	})
	t.Run("a siphon ends at equal levels", func(t *testing.T) {
		w := watch(t, "hand_tools")
		w.until(10).status(components.Working, "siphon")
		w.settle(400).level(side(6, 3), side(12, 3))
		w.between("siphon to", 4495, 4505)
		w.status(components.Idle, "siphon")
	})
	t.Run("a screw pump runs once a creature is on its rear", func(t *testing.T) {
		w := watch(t, "hand_tools")
		w.until(119, w.dry("pumped")).status(components.Unpowered, "screw pump")
		w.until(120).status(components.Working, "screw pump")
		w.settle(400).between("pumped", 2900, 3000)
		w.status(components.Dry, "screw pump")
	})
	t.Run("a dispenser scoops and then pours", func(t *testing.T) {
		w := watch(t, "hand_tools")
		w.until(39).holds(amounts{"dispenser pool": 4000})
		w.until(199).holds(amounts{"dispenser pool": 3000})
		w.expect(w.Entities["dispenser"].Holds["water"] == 1000, "it is %+v", w.Entities["dispenser"])
		w.settle(400).holds(amounts{"dispenser pool": 4000})
	})
	t.Run("bailing leaves a waterlogged block its bucket, and a drain takes the rest", func(t *testing.T) {
		w := watch(t, "hand_tools")
		w.until(59).holds(amounts{"bailed": 3000})
		w.until(60).holds(amounts{"bailed": 2000})
		w.until(100).status(components.Working, "drain")
		w.settle(400).holds(amounts{"bailed": 1000, "drain basin": 0})
		w.expect(w.grid.Amount(side(30, 3), fluidgrid.Water) == 1000, "the block has lost water")
		w.expect(w.Fluids["water"].Removed == 4000, "two scoops and the drain should remove 4000 mB: %+v", w.Fluids["water"])
	})
}

func TestAPlateDropsWhatIsOnAHatchAndABridge(t *testing.T) {
	w := watch(t, "trapdoor")
	bodiesAreOn := func(z int) {
		for _, name := range []string{"goblin", "other goblin", "crate"} {
			w.expect(w.Entities[name].Tile[2] == z, "%q is at %v, want level %d", name, w.Entities[name].Tile, z)
		}
	}
	w.until(52, w.dry("pit")).status(components.Closed, "hatch", "bridge")
	bodiesAreOn(4)
	w.until(55).status(components.Open, "hatch", "bridge")
	w.until(70)
	bodiesAreOn(1)

	w.until(398).status(components.Open, "hatch", "bridge")
	w.until(400).status(components.Closed, "hatch", "bridge")
	w.between("pit", 6000-2*150, 6000) // each ledge of the tank keeps about a seventh
}

func TestAWellAndAHatchCanStandOverAHoleInTheGround(t *testing.T) {
	for _, kind := range []string{"well", "hatch"} {
		watchText(t, `
side = '''
...
#.#
#~#
'''
entity = [{ kind = "`+kind+`", at = [1, 0, 2] }]`)
	}
}
