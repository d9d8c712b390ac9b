package scenes_test

import (
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

func TestAnUndammedRiverFillsABendToOneLevelBelowItself(t *testing.T) {
	w := watch(t, "bend_undammed")
	w.until(1000, w.dry("arm at river level", "arm above the river")).holds(amounts{"arm": 15_000})
	w.between("river", 8500, 9000)
	w.status(components.Working, "spring")
}

func TestADammedRiverFillsABendToItsOwnLevel(t *testing.T) {
	w := watch(t, "bend_dammed")
	w.settle(600, w.dry("arm above the river")).holds(amounts{"river": 9000, "arm": 15_000, "arm at river level": 5000})
	w.status(components.NoRoom, "spring")
}

func TestAWorldIsAwakeWhileItsSourceRuns(t *testing.T) {
	w := watch(t, "bend_dammed")
	w.until(200, func() { w.expect(!w.Asleep || w.mB("arm at river level") == 5000, "it is asleep too soon") })
}

func TestAPumpFillsABendToItsOutput(t *testing.T) {
	for _, name := range []string{"bend_pumped", "magma_bend_pumped"} {
		t.Run(name, func(t *testing.T) {
			w := watch(t, name)
			w.settle(1000, w.dry("arm above the pump")).holds(amounts{"arm": 15_000, "arm at pump level": 5000})
			w.status(components.NoRoom, "pump")
		})
	}
}

func TestMagmaFillsOnlyTheBottomOfABend(t *testing.T) {
	w := watch(t, "magma_bend")
	w.settle(1500, w.dry("arm")).between("bottom", 4950, 5000)
	w.between("pipe", 25_000, 25_050)
}

func TestTheNearUnderpassFillsBeforeTheFarOneGetsAny(t *testing.T) {
	w := watch(t, "underpasses")
	for w.mB("near") == 0 && w.Tick < 500 {
		w.until(w.Tick + 1)
	}
	w.holds(amounts{"main": 14_000})
	w.settle(1500, func() {
		w.expect(w.mB("far") == 0 || w.mB("near") == 7000, "the far side is wet before the near one is full")
	}).holds(amounts{"main": 14_000, "near": 7000, "far": 7000})
}

func TestACisternDrainsWithoutRisingAboveItsSurface(t *testing.T) {
	w := watchText(t, `
rules = "fortress"
side = '''
#.....#
#.....#
#~~~~~#
#~~~~~#
###.###
###.###
#.....#
#######
'''
probe = [{ name = "above", box = [[0, 0, 6], [6, 0, 7]] }]`)
	w.until(100, w.dry("above"))
}

func TestAWaterfallFillsABendThatAFlatRiverDoesNot(t *testing.T) {
	w := watch(t, "waterfall")
	w.until(1500, w.dry("arm above the river")).holds(amounts{"arm": 15_000, "arm at river level": 5000})

	flat := watch(t, "waterfall")
	check(t, machine.Move(flat.scene.World, flat.entity("spring"), side(24, 4)))
	flat.until(1500, flat.dry("arm at river level")).holds(amounts{"arm": 15_000})
}

func TestADiagonalRegulatorPassesWaterAndNoPressure(t *testing.T) {
	w := watch(t, "regulator")
	w.settle(1500, w.dry("shaft")).between("beyond", 20_800, 21_000)
	w.holds(amounts{"cistern": 36_000})

	w.dig(fluidgrid.Pos{X: 12, Y: 2, Z: 1}).until(w.Tick + 100)
	w.expect(w.mB("shaft") >= 1000, "with a hole in the regulator, the shaft should flood")
}

func TestAPumpPassesNoPressure(t *testing.T) {
	w := watch(t, "pump_break")
	w.until(99, w.dry("pool")).status(components.NoWind, "windmill")
	w.status(components.Unpowered, "pump", "axle")

	w.settle(300, w.dry("room", "shaft")).holds(amounts{"pool": 5000, "rear": 1000})
	w.status(components.Working, "windmill", "axle")
	w.status(components.NoRoom, "pump")
	w.expect(w.grid.Head(side(7, 2)) >= 3000, "the head on the pump's rear is only %d", w.grid.Head(side(7, 2)))

	w.dig(side(7, 3)).until(w.Tick + 200)
	w.expect(w.mB("shaft") >= 1000, "with a hole over the pump's rear, the axle's shaft should flood")
}

func TestALockPassesAChamberAtATimeWithoutTheCisternsPressure(t *testing.T) {
	w := watch(t, "lock")
	oneDoorIsClosed := func() {
		w.expect(w.Entities["inner door"].Status == components.Closed || w.Entities["outer door"].Status == components.Closed, "both doors are open")
	}
	w.until(99, oneDoorIsClosed).holds(amounts{"chamber": 10_000, "outlet": 0})
	w.until(269, oneDoorIsClosed, w.dry("shaft")).between("outlet", 5500, 6500)
	w.expect(w.mB("chamber")+w.mB("outlet") == 10_000, "one cycle should pass no more than the chamber held")
	w.settle(1000, oneDoorIsClosed, w.dry("shaft")).holds(amounts{"outlet": 9000})

	for _, name := range []string{"inner lever", "outer lever"} {
		components.Lever.Get(w.entity(name)).On = true
	}
	w.until(w.Tick + 200)
	w.expect(w.mB("shaft") >= 6000, "with both doors open, the shaft should flood")
}

func TestASafeWellFillsAndItsRoomStaysDry(t *testing.T) {
	w := watch(t, "safe_well")
	w.until(19).status(components.Dry, "well")
	w.settle(800, w.dry("room")).holds(amounts{"reservoir": 4000})
	w.expect(w.Entities["well"].Holds["water"] == 1000, "the well is %+v", w.Entities["well"])

	w.dig(fluidgrid.Pos{X: 8, Y: 2, Z: 5}).until(w.Tick + 200)
	w.expect(w.mB("room") >= 5000, "with the stairs joined squarely, the room should flood")
}

func TestAPillarFillsEveryPoolAndNoneOverflows(t *testing.T) {
	w := watch(t, "pillar_of_pools")
	pools, roomsAreDry := []string{"pool 1", "pool 2", "pool 3", "pool 4"}, w.dry("room 2", "room 3", "room 4", "room 5")
	w.until(100, w.dry(pools...))
	w.until(499, roomsAreDry).status(components.Working, "floodgate")
	w.settle(800, roomsAreDry).status(components.Closed, "floodgate")
	for _, pool := range pools {
		w.between(pool, 2950, 3000)
	}
}

func TestAWellBesideALakeFillsToItsLevel(t *testing.T) {
	w := watch(t, "lake_well")
	w.until(39, w.dry("shaft")).status(components.Dry, "well")
	w.settle(1500).level(side(1, 5), side(17, 5), side(23, 1))
	w.between("shaft", 4275, 4280)
	w.status(components.Idle, "well")
}

func TestTheArmsOfAUTubeLevelOut(t *testing.T) {
	w := watch(t, "u_tube")
	w.until(19, w.dry("east arm")).settle(300)
	w.between("west arm", 10_497, 10_503)
	w.between("east arm", 10_497, 10_503)
}

func TestWaterClimbsAPipeToItsTanksLevelAndNoHigher(t *testing.T) {
	w := watch(t, "climbing_pipe")
	surface := w.settle(800, w.dry("pipe above the tank")).level(side(1, 5), side(15, 5), side(19, 5))
	w.expect(5939 <= surface && surface <= 5943, "the surface is at %d", surface)
}

func TestARoomUnderALakeFloodsToItsCeiling(t *testing.T) {
	w := watch(t, "glass_room")
	w.until(39, w.dry("room")).until(150).holds(amounts{"room": 18_000})
}
