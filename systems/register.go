package systems

import (
	"errors"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// register names the built-in components for saves. The names, and the components' fields, are part of the format.
func register(w *ecs.World) error {
	return errors.Join(
		ecs.Register(w, "sluice.name", 1, components.Name),
		ecs.Register(w, "sluice.item", 1, components.Item),
		ecs.Register(w, "sluice.creature", 1, components.Creature),
		ecs.Register(w, "sluice.carried", 1, components.Carried),
		ecs.Register(w, "sluice.walk_to", 1, components.WalkTo),
		ecs.Register(w, "sluice.machine", 1, components.Machine),
		ecs.Register(w, "sluice.source", 1, components.Source),
		ecs.Register(w, "sluice.drain", 1, components.Drain),
		ecs.Register(w, "sluice.pitcher_pump", 1, components.PitcherPump),
		ecs.Register(w, "sluice.siphon", 1, components.Siphon),
		ecs.Register(w, "sluice.bucket", 1, components.Bucket),
		ecs.Register(w, "sluice.well", 1, components.Well),
		ecs.Register(w, "sluice.dispenser", 1, components.Dispenser),
		ecs.Register(w, "sluice.barrier", 1, components.Barrier),
		ecs.Register(w, "sluice.sluice_gate", 1, components.SluiceGate),
		ecs.Register(w, "sluice.drive", 1, components.Drive),
		ecs.Register(w, "sluice.gear", 1, components.Gear),
		ecs.Register(w, "sluice.axle", 1, components.Axle),
		ecs.Register(w, "sluice.water_wheel", 1, components.WaterWheel),
		ecs.Register(w, "sluice.windmill", 1, components.Windmill),
		ecs.Register(w, "sluice.wind", 1, components.Wind),
		ecs.Register(w, "sluice.signal", 1, components.Signal),
		ecs.Register(w, "sluice.links", 1, components.Links),
		ecs.Register(w, "sluice.lever", 1, components.Lever),
		ecs.Register(w, "sluice.plate", 1, components.Plate),
		ecs.Register(w, "sluice.gauge", 1, components.Gauge),
		ecs.Register(w, "sluice.level_controller", 1, components.LevelController),
		ecs.Register(w, "sluice.point", 1, components.Point),
		ecs.Register(w, "sluice.pipe", 1, components.Pipe),
		ecs.Register(w, "sluice.tank", 1, components.Tank),
		ecs.Register(w, "sluice.buffers", 1, components.Buffers),
		ecs.Register(w, "sluice.valve", 1, components.Valve),
		ecs.Register(w, "sluice.outlet", 1, components.Outlet),
		ecs.Register(w, "sluice.water_pump", 1, components.WaterPump),
		ecs.Register(w, "sluice.boiler", 1, components.Boiler),
		ecs.Register(w, "sluice.spring", 1, components.Spring),
		ecs.Register(w, "sluice.crossing", 1, components.Crossing),
		ecs.Register(w, "sluice.fault", 1, components.Fault),
		ecs.Register(w, "sluice.boat", 1, components.Boat),
		ecs.Register(w, "sluice.wind_toward", 1, components.WindToward),
		ecs.Register(w, "sluice.screw_pump", 2, components.ScrewPump, ecs.Upgrade(1, withWallHousing)),
	)
}

// withWallHousing upgrades a pump from when a housing could only be an oak wall.
func withWallHousing(pump components.ScrewPumpData) components.ScrewPumpData {
	pump.Housing.As = fluidgrid.Tile{Shape: fluidgrid.Wall, Material: fluidgrid.Oak}
	return pump
}
