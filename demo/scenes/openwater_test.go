package scenes_test

import (
	"testing"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/survey"
)

func TestTheCoastsTsunamiFloodsOnlyTheTownThatTheSurveyWarnsOf(t *testing.T) {
	skipIfShort(t)
	w := watch(t, "coast")
	chart, err := survey.Map(w.scene.World, 16)
	check(t, err)
	w.expect(!chart.Samples[0].Hazard && chart.Samples[3*chart.X].Hazard, "the hazard should be in the south town alone")
	launched := w.Entities["boat"].Tile

	w.until(100, w.dry("walled town", "open town"))
	w.expect(len(w.Events) == 1 && w.Events[0].Type == "tsunami", "the events are %+v", w.Events)
	w.until(400, w.dry("walled town")).between("open town", 40_000, 200_000)
	w.until(700, w.dry("walled town"))
	boat, sailor := w.Entities["boat"], w.Entities["sailor"]
	w.expect(boat.Tile[0] < launched[0]-5, "the wind has taken the boat only from %v to %v", launched, boat.Tile)
	w.expect(sailor.Health == gravity.Unhurt && sailor.Carrier == "boat", "the sailor is %+v", sailor)
}

func TestWithoutItsSeaWallTheOtherTownFloodsToo(t *testing.T) {
	skipIfShort(t)
	w := watch(t, "coast")
	check(t, w.grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 18, Z: 6}, Max: fluidgrid.Pos{X: 18, Y: 30, Z: 9}}, fluidgrid.Tile{}))
	w.until(400).between("walled town", 40_000, 200_000)
}

func (w *watcher) minutes(n int) *watcher {
	w.Report = run(w.scene, n*fluidgrid.WeatherTicks)
	return w
}

func TestTheRainyDaysWeatherReachesAllButTheRoofedPond(t *testing.T) {
	w := watch(t, "rainy_day")
	rained := amounts{"pond": 6 * (1000 + 2*fluidgrid.RainMB), "hollow": 3 * 2 * fluidgrid.RainMB, "roofed pond": 5000}
	w.minutes(2).holds(rained)
	w.minutes(1).holds(rained) // of snow
	w.minutes(6).holds(amounts{"hollow": 0, "roofed pond": 5000})
	w.between("pond", 6500, 7000)
	w.minutes(45).holds(amounts{"pond": 0, "roofed pond": 5000})
}

func TestTheGreatFloodKeepsToItsBudgetFavoursItsFocusAndWaitsAtThePause(t *testing.T) {
	skipIfShort(t)
	const mostStepped = 24 // the budget of 16, and the still chunks beside those
	w := watch(t, "great_flood")
	water := w.Fluids["water"]
	withinBudgetUntil := func(tick int64) {
		for world := w.scene.World; world.Tick() < tick; {
			world.Step()
			w.expect(w.grid.Stats().Stepped <= mostStepped, "step %d was %+v", world.Tick(), w.grid.Stats())
		}
		w.Report = w.scene.Report()
		w.expect(w.grid.Stats().Held > 0 && w.Fluids["water"] == water, "the step was %+v, and the ledger is %+v", w.grid.Stats(), w.Fluids["water"])
	}
	withinBudgetUntil(300)
	w.between("far", 1_000_000, w.mB("near")*2/3)
	withinBudgetUntil(599)
	w.holds(amounts{"paused": 0})
	withinBudgetUntil(799)
	w.between("paused", 100_000, water.Grid)
	w.until(810)
	w.expect(w.grid.Stats().Stepped > mostStepped && w.grid.Stats().Held == 0, "with no budget the step was %+v", w.grid.Stats())
}

func TestTheRiversGiveTheSeaAllThatTheirSpringsGiveThem(t *testing.T) {
	skipIfShort(t)
	w := watch(t, "river")
	before := w.minutes(3).Fluids["water"]
	after := w.minutes(1).Fluids["water"]
	sprung, reached := before.Held-after.Held, after.Removed-before.Removed
	w.expect(sprung > 200_000 && reached > sprung*95/100 && reached < sprung*105/100, "%d mB sprang, and the sea took %d", sprung, reached)
}

func TestTheDroughtDriesTheLandAndRainBringsTheRiversBack(t *testing.T) {
	skipIfShort(t)
	w := watch(t, "drought")
	w.minutes(1).between("land", 150_000, 300_000)
	w.minutes(5).between("land", 0, 0)
	w.minutes(3).between("land", 300_000, 600_000)
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("long, and has no concurrency to check")
	}
}
