package scenes_test

import (
	"testing"

	"github.com/sluice/sluice/components"
)

func TestTheWaterworksFillTheMoatUpToItsGaugeAndVentSteam(t *testing.T) {
	w := watch(t, "waterworks").until(200)
	w.status(components.Working, "pump", "boiler", "whistle", "spout")
	w.expect(w.Gases["steam"] > 0, "there is no steam")
	w.settle(2000).status(components.Closed, "spout", "boiler")
	w.status(components.Dry, "pump")
	w.holds(amounts{"lake": 11_000}) // all that is below the pump's intake
	w.between("moat", 3000, 3300)
	w.expect(w.Fluids["steam"].Removed == 1670*w.Fluids["water"].Removed, "the ledgers are %v", w.Fluids)
}

func TestARefusedChangeToPipesIsAnEventAndChangesNothing(t *testing.T) {
	w := watchText(t, `
size = [2, 1, 1]
entity = [{name = "a", kind = "tank", at = [0, 0, 0], amount = 10}, {name = "b.c", kind = "tank", at = [1, 0, 0]}]
action = [
  {tick = 1, do = "set", entity = "a", amount = 1001, at = [1, 0, 0]},
  {tick = 1, do = "set", entity = "a", fluid = "magma"},
  {tick = 1, do = "disconnect", from = "a.out", to = "b.c.in"},
  {tick = 1, do = "remove", entity = "b.c"},
  {tick = 1, do = "connect", from = "a.out", to = "b.c.in"},
]`)
	r := run(w.scene, 1)
	w.expect(len(r.Events) == 4 && r.Entities["a"].Holds["water"] == 10 && r.Entities["a"].Tile[0] == 0 && r.Entities["a"].Pipes["out"] == "unconnected", "the report is %+v", r)
}

func TestASceneCanCutALaidRun(t *testing.T) {
	w := watchText(t, `
size = [4, 1, 1]
entity = [{name = "a", kind = "tank", at = [0, 0, 0], amount = 900}, {name = "b", kind = "tank", at = [3, 0, 0]}]
pipe = [{from = "a.out", to = "b.in", lay = true}]
action = [{tick = 11, do = "disconnect", at = [1, 0, 0]}]`).settle(50)
	w.expect(w.Entities["b"].Holds["water"] == 100, "it holds %v", w.Entities["b"].Holds)
}
