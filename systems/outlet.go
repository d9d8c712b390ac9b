package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
)

// SpawnOutlet makes an outlet, with an input. It pours what that is given into its own
// tile, or at the surface if it is under fluid. Its Tank holds one round's, so enlarge that for pipes of over 4,000 mB a second.
func SpawnOutlet(w *ecs.World, tile fluidgrid.Pos) (*donburi.Entry, error) {
	entry, err := machine.Build(w, tile, components.Tank, pipes.Tank{}, components.Outlet)
	if err != nil {
		return nil, err
	}
	return entry, addPoints(w, entry, pipes.Input)
}

func outlets(w *ecs.World) func() {
	return machine.NewRunner(w, components.Tank, func(t machine.Turn, tank *pipes.Tank) machine.Outcome {
		if shutBySignal(t, &tank.Shut) {
			return t.Is(components.Closed)
		}
		if fault := outputFault(w.Grid, t.Tile); fault.Status != "" || tank.MB <= 0 {
			return cmp.Or(fault, t.Is(components.Dry))
		}
		// It spreads each round over the ticks until the next, so that the stream is steady.
		ticks := pipes.RoundTicks - int(w.Tick()%pipes.RoundTicks)
		poured, err := w.Grid.Spill(t.Tile, tank.Fluid, (tank.MB+ticks-1)/ticks, fluidgrid.Held)
		tank.MB -= poured
		return t.Is(statusAtRate(w.Grid.Tile(t.Tile), 1, poured, err, components.NoRoom))
	}, components.Outlet).Step
}
