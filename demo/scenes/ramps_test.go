package scenes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
)

func (w *watcher) arrived(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.expect(w.Entities[name].Walk == components.Arrived, "%q is %+v", name, w.Entities[name])
		w.isAt(name, components.WalkTo.Get(w.entity(name)).Goal)
	}
}

func (w *watcher) stuck(name string, why walk.Reason) {
	w.t.Helper()
	w.expect(w.Entities[name].Walk == components.Stuck && w.Entities[name].Reason == why.String(), "%q is %+v, want it stuck: %v", name, w.Entities[name], why)
}

func TestWhichRampsAreUsable(t *testing.T) {
	d := played(t, "ramps")
	for i, bay := range []struct {
		name string
		want walk.Reason
	}{{"wall", walk.OK}, {"fortification", walk.OK}, {"diagonal", walk.OK}, {"no wall", walk.NoWall}, {"covered", walk.Covered}, {"no top", walk.NoTop}} {
		ramp := fluidgrid.Pos{X: 6*i + 2, Y: 2, Z: 1}
		d.expect(walk.Ramp(d.grid, ramp) == bay.want, "%s: the ramp says %q, want %q", bay.name, walk.Ramp(d.grid, ramp), bay.want)
		d.expect(walk.DownSlope(d.grid, ramp.Above()) == (bay.want != walk.Covered), "%s: a down slope is the open space over a ramp", bay.name)
		if bay.want != walk.OK {
			d.stuck(bay.name, walk.NoPath)
			continue
		}
		d.arrived(bay.name)
		route := d.route(bay.name)
		d.expect(len(route) == 5 && route[2] == ramp && route[3].Z == 2, "%s: it went by %v", bay.name, route)
		cost, why := walk.Walker.CheckStep(d.grid, route[3], ramp)
		d.expect(why == walk.OK && cost == walk.Estimate(ramp.Above(), route[3]), "%s: the way down costs %d: %v", bay.name, cost, why)
	}
}

func TestAStuckWalkerSetsOffWhenItsRampIsMended(t *testing.T) {
	w := watch(t, "ramps").settle(200).dig(fluidgrid.Pos{X: 26, Y: 2, Z: 2})
	check(t, w.grid.SetTile(fluidgrid.Pos{X: 21, Y: 2, Z: 1}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	w.settle(400).arrived("covered", "no wall")
}

func TestARampOverOpenSpaceHoldsACreatureAndABuilding(t *testing.T) {
	d := played(t, "undermined")
	d.shape(fluidgrid.Open, side(17, 4), side(18, 4))
	d.isAt("dwarf", side(18, 5))
	d.isAt("gear", side(17, 5))

	d.dig(side(18, 5))
	d.toTheEnd().isAt("dwarf", side(18, 1))
	d.first("came_apart", "gear")
}

func TestASpiralOfRampsSavesStepsOverStairs(t *testing.T) {
	d := follow(watch(t, "spiral")).to(95)
	d.arrived("by ramps")
	d.expect(d.Entities["by stairs"].Walk == components.Walking, "the stairs should take longer")
	d.toTheEnd().arrived("by stairs")

	ramps, stairs := d.route("by ramps"), d.route("by stairs")
	d.expect(len(ramps) == 1+6 && len(stairs) == 1+8, "they went by %v and %v", ramps, stairs)
	for i := range 6 {
		d.expect(ramps[i+1].Z == ramps[i].Z+1 && ramps[i+1] != ramps[i].Above() && stairs[i+1] == stairs[i].Above(), "they went by %v and %v", ramps, stairs)
	}
}

func TestRampsOneOverAnotherAreNoStairs(t *testing.T) {
	w := watchText(t, `
side = '''
...
.^#
.^#
###
'''
entity = [{name = "dwarf", kind = "creature", at = [0, 0, 1], goto = [2, 0, 3]}]`).settle(100)
	w.stuck("dwarf", walk.NoPath)
	w.expect(walk.Ramp(w.grid, side(1, 1)) == walk.Covered, "the lower ramp says %q", walk.Ramp(w.grid, side(1, 1)))
}

func TestAMinerCarvesItsWayUpFromRampToRamp(t *testing.T) {
	d := follow(watch(t, "digging")).to(19)
	d.shape(fluidgrid.Wall, side(3, 2), side(3, 3))
	d.to(20).shape(fluidgrid.Ramp, side(3, 2))
	d.shape(fluidgrid.Open, side(3, 3))
	d.toTheEnd().arrived("miner")
	d.expect(slices.Equal(d.route("miner"), []fluidgrid.Pos{side(2, 2), side(3, 2), side(4, 3), side(5, 4), side(6, 5), side(7, 5)}), "it went by %v", d.route("miner"))
}

func TestCarvingUnderAnOverhangCanBringItDownOnTheMiner(t *testing.T) {
	d := follow(edited(t, "digging", "....####.", "...#####.")).to(40)
	d.health(gravity.Dead, "miner")
	d.expect(d.first("harm", "miner").Reason == string(gravity.Crushed), "the events are %+v", d.events)
}

func TestChannellingLeavesARampOnlyOverAWall(t *testing.T) {
	w := watch(t, "digging").until(99)
	w.isAt("stone", side(15, 2))
	w.until(139).shape(fluidgrid.Ramp, side(11, 1))
	w.expect(walk.Ramp(w.grid, side(11, 1)) == walk.OK, "the ramp says %q", walk.Ramp(w.grid, side(11, 1)))
	w.shape(fluidgrid.Open, side(11, 2), side(15, 2), side(15, 1))
	w.shape(fluidgrid.Floor, side(14, 2), side(16, 2))
	w.isAt("stone", side(15, 1))
}

func TestCarvingUnderABuildingKeepsItsFloorAndDropsLooseItems(t *testing.T) {
	w := watch(t, "digging").until(139)
	w.isAt("crate", side(19, 3))
	w.settle(300).shape(fluidgrid.Ramp, side(19, 2))
	w.shape(fluidgrid.Floor, side(19, 3))
	w.isAt("lever", side(19, 3))
	w.isAt("crate", side(19, 2))
}

func TestANaturalRampGoesWithItsWallAndABuiltOneStays(t *testing.T) {
	w := watch(t, "digging").until(179)
	w.shape(fluidgrid.Ramp, side(23, 2))
	w.expect(walk.Ramp(w.grid, side(25, 2)) == walk.OK, "the built ramp says %q", walk.Ramp(w.grid, side(25, 2)))
	w.until(180).shape(fluidgrid.Open, side(23, 2), side(24, 2))
	w.shape(fluidgrid.BuiltRamp, side(25, 2))
	w.expect(walk.Ramp(w.grid, side(25, 2)) == walk.NoWall, "the built ramp says %q", walk.Ramp(w.grid, side(25, 2)))
}

func TestANaturalRampStaysUntilItsLastWallIsMined(t *testing.T) {
	w := watchText(t, `
side = '''
.....
.#^#.
#####
'''
action = [{tick = 1, do = "mine", at = [1, 0, 1]}, {tick = 5, do = "mine", at = [3, 0, 1]}]`)
	w.until(4).shape(fluidgrid.Ramp, side(2, 1))
	w.until(5).shape(fluidgrid.Open, side(2, 1))
}

func TestRemovingARampTakesItsDownSlopeToo(t *testing.T) {
	w := watch(t, "digging").until(199)
	w.expect(walk.DownSlope(w.grid, side(30, 3)), "there should be a down slope")
	w.until(200).shape(fluidgrid.Open, side(30, 2))
	w.expect(!walk.DownSlope(w.grid, side(30, 3)), "the down slope should be gone")
}

func TestJobsThatAreRefusedChangeNothing(t *testing.T) {
	const site = `
side = '''
.........
.......#.
^#.^#..#.
#########
'''
entity = [
  {name = "on top", kind = "creature", at = [4, 0, 2]},
  {name = "on the flat", kind = "creature", at = [6, 0, 1]},
  {kind = "lever", at = [2, 0, 1]},
]
`
	for _, c := range []struct{ action, reason string }{
		{`do = "channel", at = [2, 0, 1]`, "(2, 0, 1)"},
		{`do = "remove_ramp", at = [0, 0, 1]`, "edge of the world"},
		{`do = "remove_ramp", at = [3, 0, 2]`, "no ramp"},
		{`do = "remove_ramp", at = [3, 0, 1], by = "on top"`, `"on top" cannot remove`},
		{`do = "carve", at = [7, 0, 2], by = "on the flat"`, `"on the flat" cannot carve`},
		{`do = "carve", at = [5, 0, 1]`, "no wall"},
	} {
		r := run(watchText(t, site+"action = [{tick = 1, "+c.action+"}]").scene, 1)
		if len(r.Events) != 1 || r.Events[0].Type != "refused" || !strings.Contains(r.Events[0].Reason, c.reason) {
			t.Errorf("%s: the events are %+v, want a refusal with %q", c.action, r.Events, c.reason)
		}
		if idle := watchText(t, site).until(1); r.Hash != idle.Hash {
			t.Errorf("%s changed the world", c.action)
		}
	}
}

func TestWalkersOpenDoorsButNotLockedOnesOrFloodgates(t *testing.T) {
	w, opened := watch(t, "doors"), false
	w.until(1).status(components.Closed, "door")
	w.until(115, func() { opened = opened || !w.grid.Tile(side(5, 5)).Shape.Solid() }).arrived("guest")
	w.expect(opened, "the guest went through a shut door")
	w.status(components.Closed, "door", "locked door")
	w.stuck("keeper", walk.NoPath)

	w.settle(400).arrived("keeper") // the floodgate opened 100 ticks after the lever
	w.stuck("thief", walk.NoPath)
	w.isAt("thief", side(1, 3))
}

func TestAHatchOverARampMakesAPorterDropItsLoad(t *testing.T) {
	w := watch(t, "doors").until(19)
	w.expect(w.Entities["dropped"].Carrier == "over the ramp", "the load is %+v", w.Entities["dropped"])
	w.until(40).isAt("dropped", side(15, 1))
	w.isAt("kept", side(21, 1))
	w.expect(w.Entities["dropped"].Carrier == "" && w.Entities["kept"].Carrier == "over the pit", "the loads are %+v and %+v", w.Entities["dropped"], w.Entities["kept"])
}

func TestAWagonAndAWalkerTakeDifferentRamps(t *testing.T) {
	d := played(t, "wagon")
	d.arrived("wagon", "walker")
	wide, narrow := fluidgrid.Pos{X: 13, Y: 2, Z: 1}, fluidgrid.Pos{X: 13, Y: 6, Z: 1}
	wagon := d.route("wagon")
	d.expect(slices.Contains(wagon, wide.Toward(fluidgrid.East).Above()) && !slices.Contains(wagon, narrow), "the wagon went by %v", wagon)
	d.expect(slices.Contains(d.route("walker"), narrow), "the walker went by %v", d.route("walker"))

	w := watch(t, "wagon").dig(narrow).settle(400)
	w.arrived("wagon")
	w.stuck("walker", walk.NoPath)

	w = watch(t, "wagon").dig(wide.Toward(fluidgrid.North)).settle(400)
	w.arrived("walker")
	w.stuck("wagon", walk.NoPath)
}

func TestABirdFliesOverWhatAFishSwimsUnder(t *testing.T) {
	d := played(t, "flier_and_fish")
	d.arrived("bird", "fish")
	d.expect(slices.Contains(d.route("bird"), side(12, 9)) && slices.Contains(d.route("fish"), side(12, 2)), "they went by %v and %v", d.route("bird"), d.route("fish"))
	d.stuck("walker", walk.NoPath)
	d.stuck("other fish", walk.TooShallow)

	// The bird hovers, and the fish outlive any breath.
	d.to(1100).arrived("bird", "fish")
	d.health(gravity.Unhurt, "bird", "fish", "other fish")
}
