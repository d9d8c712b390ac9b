package fluidgrid

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Edit is some tiles on one level whose shape has changed: their Box, the shape that they all Were, and the grid's Tick then.
type Edit = solver.Edit

// KeepEdits says whether Build, SetBox and SetTile list what they change, and returns
// the last answer. The list is for rules that follow from digging, such as cave-ins,
// so turn it off to paint terrain that must stay as it is. An ecs.World turns it on in its first step.
// Saves, snapshots and forks keep the answer.
func (g *Grid) KeepEdits(keep bool) (was bool) {
	was, g.keepsEdits = g.keepsEdits, keep
	return was
}

// Edits returns the list, oldest first, which is good until the next call that changes the grid. It is part
// of the state. An edit stays in it until ForgetEdits, or until the second step after it.
func (g *Grid) Edits() []Edit { return g.edits }

// ForgetEdits empties the list.
func (g *Grid) ForgetEdits() { g.edits = g.edits[:0] }

func (g *Grid) expireEdits() {
	if len(g.edits) > 0 {
		g.edits = slices.DeleteFunc(g.edits, func(e Edit) bool { return e.Tick < g.Tick() })
	}
}

func (g *Grid) appendEdits(buffer []byte) []byte {
	for _, e := range g.edits {
		buffer = binary.AppendUvarint(binary.AppendUvarint(buffer, space.Order(e.Box.Min)), space.Order(e.Box.Max))
		buffer = binary.AppendVarint(append(buffer, byte(e.Were)), e.Tick)
	}
	return buffer
}

func (g *Grid) loadEdits(edits []Edit) error {
	for _, e := range edits {
		if g.CheckBox(e.Box) != nil || e.Were > space.LastShape || e.Box.Min.Z != e.Box.Max.Z || e.Box.Max.X-e.Box.Min.X >= ChunkSide || e.Box.Max.Y-e.Box.Min.Y >= ChunkSide {
			return fmt.Errorf("its edit %+v is impossible", e)
		}
	}
	g.edits = edits
	return nil
}
