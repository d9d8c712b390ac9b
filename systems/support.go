package systems

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// supporter decides which free-standing machines are held up from the side.
type supporter struct {
	grid     *fluidgrid.Grid
	machines *ecs.Query

	anchors []fluidgrid.Pos // the tiles of supported machines
	hanging []hangingMachine
	held    map[fluidgrid.Pos]bool // by the tiles of hanging machines
}

// hangingMachine is still, and has no terrain to hold it up.
type hangingMachine struct {
	tile fluidgrid.Pos
	body *components.BodyData
}

func machineSupport(w *ecs.World) func() {
	s := supporter{grid: w.Grid, machines: ecs.NewQuery(w, components.Machine), held: map[fluidgrid.Pos]bool{}}
	return func() {
		s.sortMachines()
		if len(s.hanging) > 0 {
			s.lendSupport()
		}
	}
}

func (s *supporter) sortMachines() {
	s.anchors, s.hanging = s.anchors[:0], s.hanging[:0]
	for entry := range s.machines.All() {
		machine := components.Machine.Get(entry)
		if !entry.HasComponent(components.Body) || !entry.HasComponent(components.Position) || !entry.HasComponent(components.Velocity) {
			if s.anchored(machine.Tile) {
				s.anchors = append(s.anchors, machine.Tile)
			}
			continue
		}

		body, position := components.Body.Get(entry), components.Position.GetValue(entry)
		machine.Tile, body.Held = position.Tile(), false
		switch {
		case components.Velocity.GetValue(entry) != gravity.Vec{} || position.Z%gravity.LevelHeight != 0:
			// It is on its way down, and nothing catches it.
		case s.anchored(machine.Tile):
			body.Held, s.anchors = true, append(s.anchors, machine.Tile)
		default:
			s.hanging = append(s.hanging, hangingMachine{machine.Tile, body})
		}
	}
}

// anchored reports whether terrain holds up a machine. The sides of the world do not.
func (s *supporter) anchored(tile fluidgrid.Pos) bool {
	if gravity.Supports(s.grid, tile) {
		return true
	}
	for d := range fluidgrid.Direction(4) {
		if beside := tile.Toward(d); s.grid.Tile(beside).Shape.Solid() && s.grid.Bounds().Contains(beside) {
			return true
		}
	}
	return false
}

// lendSupport spreads out from the anchors, so that two machines cannot hold each other up in mid-air.
func (s *supporter) lendSupport() {
	clear(s.held)
	for _, machine := range s.hanging {
		s.held[machine.tile] = false
	}
	for i := 0; i < len(s.anchors); i++ {
		for d := range fluidgrid.Direction(4) {
			beside := s.anchors[i].Toward(d)
			if held, hanging := s.held[beside]; hanging && !held {
				s.held[beside], s.anchors = true, append(s.anchors, beside)
			}
		}
	}
	for _, machine := range s.hanging {
		machine.body.Held = s.held[machine.tile]
	}
}
