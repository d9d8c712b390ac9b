package systems

import (
	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/machine"
)

// supporter decides which free-standing machines are held up from the side.
type supporter struct {
	world    *ecs.World
	machines *ecs.Query

	anchors []fluidgrid.Pos // the tiles of supported machines
	hanging []hangingMachine
	held    map[fluidgrid.Pos]bool // by the tiles of hanging machines
}

// hangingMachine is still, and has no terrain to hold it up.
type hangingMachine struct {
	tile fluidgrid.Pos
	body *gravity.Data
}

func machineSupport(w *ecs.World) func() {
	s := supporter{world: w, machines: ecs.NewQuery(w, components.Machine, components.Body, components.Position, components.Velocity), held: map[fluidgrid.Pos]bool{}}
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
		m := components.Machine.Get(entry)
		body, position := components.Body.Get(entry), components.Position.GetValue(entry)
		m.Tile, body.Held = position.Tile(), false
		switch {
		case components.Velocity.GetValue(entry) != gravity.Vec{} || position.Z%gravity.LevelHeight != 0:
			// It is on its way down, and nothing catches it.
		case s.anchored(m.Tile):
			body.Held, s.anchors = true, append(s.anchors, m.Tile)
		default:
			s.hanging = append(s.hanging, hangingMachine{m.Tile, body})
		}
	}
}

// anchored reports whether terrain or a built machine holds up a free-standing one. The sides of the world do not.
func (s *supporter) anchored(tile fluidgrid.Pos) bool {
	if gravity.Supports(s.world.Grid, tile) {
		return true
	}
	for d := range fluidgrid.Direction(4) {
		beside := tile.Toward(d)
		shape := s.world.Grid.Tile(beside).Shape
		if _, built := machine.At(s.world, beside); built || (shape.Solid() || shape.IsRamp()) && s.world.Grid.Bounds().Contains(beside) {
			return true
		}
	}
	return false
}

// lendSupport spreads out from the anchors, so that two machines cannot hold each other up in mid-air.
func (s *supporter) lendSupport() {
	clear(s.held)
	for _, m := range s.hanging {
		s.held[m.tile] = false
	}
	for i := 0; i < len(s.anchors); i++ {
		for d := range fluidgrid.Direction(4) {
			beside := s.anchors[i].Toward(d)
			if held, hanging := s.held[beside]; hanging && !held {
				s.held[beside], s.anchors = true, append(s.anchors, beside)
			}
		}
	}
	for _, m := range s.hanging {
		m.body.Held = s.held[m.tile]
	}
}
