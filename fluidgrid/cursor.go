package fluidgrid

import (
	"iter"

	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// ChunkSide is the width of a chunk, in tiles, on both X and Y. A chunk is as tall as the grid.
const ChunkSide = solver.ChunkSide

// Cursor tells one reader, such as a renderer or a network sync, which chunks
// have changed. A grid can have any number, and each goes at its own pace.
type Cursor struct{ reader *solver.Reader }

// NewCursor returns a cursor to which every chunk is still new.
func (g *Grid) NewCursor() *Cursor { return &Cursor{g.solver.NewReader()} }

// Changed yields the box of each chunk whose terrain or fluid may have changed
// since this cursor last yielded it. Stopping early leaves the rest for next time.
func (c *Cursor) Changed() iter.Seq[Box] {
	return func(yield func(Box) bool) { c.reader.Unseen(yield) }
}

// Reshaped returns a box around the terrain that has changed, in a chunk that Changed has
// yielded, since it was last asked. The cursor keeps no such record until the first call.
func (c *Cursor) Reshaped(chunk Box) (box Box, ok bool) { return c.reader.TakeReshaped(chunk) }

// Close releases the cursor, which yields nothing more.
func (c *Cursor) Close() { c.reader.Close() }

// Revision returns a number that grows whenever the chunk of p's column
// changes, to check a cached fact about one place. It is 0 outside the grid.
// It is no part of the state: two equal grids may differ in it.
func (g *Grid) Revision(p Pos) uint64 {
	if uint(p.X) > uint(g.bounds.Max.X) || uint(p.Y) > uint(g.bounds.Max.Y) {
		return 0
	}
	return g.solver.Revision(p.X, p.Y)
}

// TerrainRevision is Revision for the terrain alone.
func (g *Grid) TerrainRevision(p Pos) uint64 {
	if !g.bounds.Contains(Pos{X: p.X, Y: p.Y}) {
		return 0
	}
	return g.solver.TerrainRevision(p.X, p.Y)
}

// Revisions returns numbers that grow with a change anywhere: any change, and one of terrain.
func (g *Grid) Revisions() (all, terrain uint64) { return g.solver.Revisions() }
