package scene

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/systems"
)

var builtInKinds = map[string]Kind{
	"creature": creatureKind,
	"item":     thingKind(systems.SpawnItem),
	"machine":  thingKind(systems.SpawnMachine),
	"bucket":   thingKind(systems.SpawnBucket),

	"source": sourceKind, "drain": drainKind, "screw_pump": screwPumpKind, "pitcher_pump": pitcherPumpKind, "siphon": siphonKind,
	"well": wellKind, "dispenser": dispenserKind,

	"door": barrierKind(components.Door), "floodgate": barrierKind(components.Floodgate),
	"hatch": barrierKind(components.Hatch), "bridge": barrierKind(components.Bridge), "sluice_gate": sluiceGateKind,

	"water_wheel": generatorKind(components.WaterWheel, systems.SpawnWaterWheel),
	"windmill":    generatorKind(components.Windmill, systems.SpawnWindmill), "gear": gearKind, "axle": axleKind,

	"spring": springKind, "fault": faultKind, "boat": boatKind,

	"connector": connectorKind, "tank": tankKind, "water_pump": waterPumpKind, "boiler": boilerKind, "outlet": outletKind,

	"lever": leverKind, "plate": plateKind, "gauge": gaugeKind, "level_controller": levelControllerKind,
}
