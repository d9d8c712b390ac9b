package systems

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
)

// SteamPerWater is the mB of steam that a boiler makes from 1 mB of water.
const SteamPerWater = 1670

// Boiled is the ledger's cause for the water that a boiler uses, and the steam that it makes.
const Boiled fluidgrid.Cause = "boiled"

// SpawnBoiler makes a free-standing boiler, with an input for water and an output
// for steam, which is hot. It has room for the steam from 2 mB, so that its output never runs dry between one and the next.
func SpawnBoiler(w *ecs.World, tile fluidgrid.Pos, boiler components.BoilerData) (*donburi.Entry, error) {
	water, waterErr := w.Grid.FluidNamed("water")
	steam, steamErr := w.Grid.FluidNamed("steam")
	if err := cmp.Or(waterErr, steamErr); err != nil {
		return nil, fmt.Errorf("%w: a boiler needs water and steam in the table of fluids: %w", fluidgrid.ErrInvalid, err)
	}
	entry, err := SpawnMachine(w, tile, 0, materialOr(w.Grid, fluidgrid.Iron))
	if err != nil {
		return nil, err
	}
	donburi.Add(entry, components.Boiler, &components.BoilerData{Shut: boiler.Shut})
	donburi.Add(entry, components.Buffers, &pipes.Buffers{{Fluid: water, In: true}, {Fluid: steam, Capacity: 2 * SteamPerWater, Out: true}})
	return entry, addPoints(w, entry, pipes.Input, pipes.Output)
}

func boilers(w *ecs.World) func() {
	return machine.NewRunner(w, components.Boiler, func(t machine.Turn, boiler *components.BoilerData) machine.Outcome {
		buffers := components.Buffers.Get(t.Entry)
		water, steam := &buffers[0], &buffers[1]
		if shutBySignal(t, &boiler.Shut) {
			return t.Is(components.Closed)
		}
		if water.MB > 0 && steam.Room() >= SteamPerWater {
			if w.Grid.CheckFluid(steam.Fluid) != nil || w.Grid.BookHeld(water.Fluid, -1, Boiled) != nil {
				return t.Is(components.Broken)
			}
			_ = w.Grid.BookHeld(steam.Fluid, SteamPerWater, Boiled) // the fluid has been checked
			water.MB, steam.MB = water.MB-1, steam.MB+SteamPerWater
		}
		if steam.MB != boiler.Steam {
			boiler.Steam, boiler.Wait = steam.MB, pipes.RoundTicks
		}
		switch {
		case boiler.Wait > 0:
			boiler.Wait--
			return t.Is(components.Working)
		case water.MB <= 0:
			return t.Is(components.Dry)
		default:
			return t.Is(components.NoRoom)
		}
	}, components.Buffers).Step
}
