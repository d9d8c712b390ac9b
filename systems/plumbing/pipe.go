package plumbing

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems/machine"
)

// Connect joins two points, at any distance, with one pipe, and returns its ID.
// A refusal is one of the errors of package pipes, and changes nothing.
func Connect(w *ecs.World, from, to components.ID, tier pipes.Tier) (components.ID, error) {
	network, pipe := bindingOf(w).network, pipes.Pipe[components.ID]{From: from, To: to, Tier: tier}
	if err := network.Check(pipe); err != nil {
		return 0, err
	}
	entry := w.Spawn(components.Pipe)
	components.Pipe.SetValue(entry, pipe)
	return idOf(entry), network.Connect(idOf(entry), pipe)
}

// Disconnect removes the pipe that runs straight from one point to another, either way.
func Disconnect(w *ecs.World, a, b components.ID) error {
	bound := bindingOf(w)
	pipe, ok := bound.network.Between(a, b)
	if !ok {
		return fmt.Errorf("%w: none runs straight from point %d to point %d", pipes.ErrNoPipe, a, b)
	}
	bound.removeAll([]components.ID{pipe})
	return nil
}

// MaxRun is the most tiles that one call of Lay goes through.
const MaxRun = 1 << 20

// Lay runs pipe from one point to another, by way of any tiles that are given,
// with a new connector in each tile of the Route between. It returns those,
// in order, for tapping or cutting the run. It is refused as Connect is.
func Lay(w *ecs.World, from, to components.ID, tier pipes.Tier, via ...fluidgrid.Pos) (connectors []components.ID, err error) {
	if err := bindingOf(w).network.Check(pipes.Pipe[components.ID]{From: from, To: to, Tier: tier}); err != nil {
		return nil, err
	}
	start, _ := Tile(w, from)
	end, _ := Tile(w, to)
	tiles, err := tilesBetween(w.Grid, slices.Concat([]fluidgrid.Pos{start}, via, []fluidgrid.Pos{end}))
	if err != nil {
		return nil, err
	}
	for _, tile := range tiles {
		next := spawnPoint(w, pipes.Point[components.ID]{Place: tile})
		if _, err := Connect(w, from, next, tier); err != nil {
			return connectors, err
		}
		from, connectors = next, append(connectors, next)
	}
	_, err = Connect(w, from, to, tier)
	return connectors, err
}

func tilesBetween(grid *fluidgrid.Grid, stops []fluidgrid.Pos) (tiles []fluidgrid.Pos, err error) {
	for i := 1; i < len(stops); i++ {
		if err := cmp.Or(grid.CheckPos(stops[i-1]), grid.CheckPos(stops[i])); err != nil {
			return nil, err
		}
		tiles = slices.AppendSeq(tiles, Route(stops[i-1], stops[i]))
		if tiles = tiles[:len(tiles)-1]; len(tiles) > MaxRun {
			return nil, fmt.Errorf("%w: the run is over %d tiles long", fluidgrid.ErrInvalid, MaxRun)
		}
	}
	return tiles[min(len(tiles), 1):], nil
}

// Route yields the tiles of a pipe, both ends included. It runs on the level of the higher.
func Route(from, to fluidgrid.Pos) iter.Seq[fluidgrid.Pos] {
	return machine.Route(from, to, max(from.Z, to.Z))
}
