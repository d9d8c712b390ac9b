package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Edit is some tiles of one shape, on one level of one chunk, that have become another. Its fields are part of the save format.
type Edit struct {
	Box  space.Box
	Were space.Shape
	Tick int64
}

// AppendEdits lists what would change if a box were given a shape.
func (s *Solver) AppendEdits(edits []Edit, box space.Box, shape space.Shape) []Edit {
	for index, part := range s.chunksIn(box) {
		for z := box.Min.Z; z <= box.Max.Z; z++ {
			l := s.chunks[index].levels[z]
			if part.Min.Z, part.Max.Z = z, z; !l.uniform {
				edits = s.appendRuns(edits, part, shape)
			} else if were := l.tiles[0].Shape; were != shape {
				edits = append(edits, Edit{part, were, s.tick})
			}
		}
	}
	return edits
}

func (s *Solver) appendRuns(edits []Edit, part space.Box, shape space.Shape) []Edit {
	first := len(edits)
	for x, y := range part.Columns() {
		p := space.Pos{X: x, Y: y, Z: part.Min.Z}
		switch were, last := s.Tile(p).Shape, len(edits)-1; {
		case were == shape:
		case last >= first && edits[last].Were == were && edits[last].Box.Max == p.Toward(space.West):
			edits[last].Box.Max = p
		default:
			edits = append(edits, Edit{p.Box(), were, s.tick})
		}
	}
	return edits
}
