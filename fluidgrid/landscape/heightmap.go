package landscape

import (
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
)

// Heightmap is the ground of X by Y columns, row by row from the north-west.
type Heightmap struct {
	X, Y int
	// Heights are in mB. They are painted to the nearest level, and the rest only steers rivers.
	Heights []int32
	// Covers says what is on top of each. It is nil until CarveRivers.
	Covers []Cover
}

// Cover is a kind of ground.
type Cover uint8

// The covers. The last two are painted as the materials gravel and silt, if the grid has those.
const (
	Rock Cover = iota
	Riverbed
	Floodplain
)

// Material returns what a cover is painted as.
func (c Cover) Material(grid *fluidgrid.Grid) (material fluidgrid.Material, ok bool) {
	if c != Riverbed && c != Floodplain {
		return 0, false
	}
	material, err := grid.MaterialNamed([...]string{Riverbed: "gravel", Floodplain: "silt"}[c])
	return material, err == nil
}

func (h *Heightmap) area() fluidgrid.Box {
	return fluidgrid.Box{Max: fluidgrid.Pos{X: h.X - 1, Y: h.Y - 1}}
}

func (h *Heightmap) index(p fluidgrid.Pos) int32 { return int32(p.Y*h.X + p.X) }

func (h *Heightmap) column(i int32) fluidgrid.Pos {
	return fluidgrid.Pos{X: int(i) % h.X, Y: int(i) / h.X}
}

// level returns the walls in a column.
func (h *Heightmap) level(i int32) int {
	return (max(int(h.Heights[i]), 0) + fluidgrid.Full/2) / fluidgrid.Full
}

// beside yields the columns next to one.
func (h *Heightmap) beside(i int32, yield func(int32)) {
	for d, p := fluidgrid.East, h.column(i); d <= fluidgrid.North; d++ {
		if next := p.Toward(d); uint(next.X) < uint(h.X) && uint(next.Y) < uint(h.Y) {
			yield(h.index(next))
		}
	}
}

func (h *Heightmap) check() error {
	if err := fluidgrid.CheckSize(fluidgrid.Pos{X: h.X, Y: h.Y, Z: 1}); err != nil {
		return err
	}
	if len(h.Heights) != h.X*h.Y || h.Covers != nil && len(h.Covers) != len(h.Heights) {
		return fmt.Errorf("%w: a heightmap of %d×%d has %d heights and %d covers", fluidgrid.ErrInvalid, h.X, h.Y, len(h.Heights), len(h.Covers))
	}
	return nil
}

// Paint builds the ground in an empty grid of the same size, as far as that is tall. With
// ramps, it puts one at the foot of each step of one level, other than in a river.
func (h *Heightmap) Paint(grid *fluidgrid.Grid, ramps bool) error {
	if err := h.check(); err != nil {
		return err
	}
	if size := grid.Size(); size.X != h.X || size.Y != h.Y {
		return fmt.Errorf("%w: the heightmap is %d×%d, which does not match the size %v", fluidgrid.ErrInvalid, h.X, h.Y, size)
	}
	p := painter{Heightmap: h, grid: grid, ramps: ramps}
	for cover := range p.materials {
		p.materials[cover], _ = Cover(cover).Material(grid)
	}
	const side = fluidgrid.ChunkSide
	for y := 0; y < h.Y; y += side {
		for x := 0; x < h.X; x += side {
			p.paintChunk(fluidgrid.Box{Min: fluidgrid.Pos{X: x, Y: y}, Max: fluidgrid.Pos{X: x + side - 1, Y: y + side - 1}}.Intersect(h.area()))
		}
	}
	return p.err
}

type painter struct {
	*Heightmap
	grid      *fluidgrid.Grid
	ramps     bool
	materials [Floodplain + 1]fluidgrid.Material
	err       error
}

func (p *painter) set(box fluidgrid.Box, bottom, top int, tile fluidgrid.Tile) {
	if box.Min.Z, box.Max.Z = max(bottom, 0), min(top, p.grid.Size().Z)-1; !box.Empty() && p.err == nil {
		p.err = p.grid.SetBox(box, tile)
	}
}

// paintChunk lays the levels that are all rock in one go, since the grid stores those for nothing.
func (p *painter) paintChunk(chunk fluidgrid.Box) {
	rock, bedrock := fluidgrid.Tile{Shape: fluidgrid.Wall}, fluidgrid.MaxLevels
	for column := range chunk.Tiles {
		bedrock = min(bedrock, p.level(p.index(column)))
	}
	p.set(chunk, 0, bedrock, rock)
	for column := range chunk.Tiles {
		i, cover := p.index(column), Rock
		height := p.level(i)
		if p.set(column.Box(), bedrock, height, rock); p.Covers != nil && p.Covers[i] != Rock {
			cover = min(p.Covers[i], Floodplain)
			p.set(column.Box(), height-1, height, fluidgrid.Tile{Shape: fluidgrid.Wall, Material: p.materials[cover]})
		}
		if p.ramps && cover != Riverbed && p.atFootOfStep(i) {
			p.set(column.Box(), height, height+1, fluidgrid.Tile{Shape: fluidgrid.Ramp, Material: p.materials[cover]})
		}
	}
}

func (h *Heightmap) atFootOfStep(i int32) (found bool) {
	h.beside(i, func(next int32) { found = found || h.level(next) == h.level(i)+1 })
	return found
}

// reachedBySea returns the columns that join a sea edge by ground that is under some height.
func (h *Heightmap) reachedBySea(edges fluidgrid.Edges, under func(i int32) bool) []bool {
	reached, stack := make([]bool, h.X*h.Y), h.onEdges(edges, fluidgrid.SeaEdge)
	push := func(next int32) { stack = append(stack, next) }
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !reached[i] && under(i) {
			reached[i] = true
			h.beside(i, push)
		}
	}
	return reached
}

func (h *Heightmap) onEdges(edges fluidgrid.Edges, kind fluidgrid.Edge) (columns []int32) {
	area := h.area()
	for d, is := range edges.Are(kind, fluidgrid.Pos{X: h.X, Y: h.Y}) {
		side := [...]fluidgrid.Box{
			fluidgrid.East: {Min: fluidgrid.Pos{X: h.X - 1}, Max: area.Max}, fluidgrid.South: {Min: fluidgrid.Pos{Y: h.Y - 1}, Max: area.Max},
			fluidgrid.West: {Max: fluidgrid.Pos{Y: h.Y - 1}}, fluidgrid.North: {Max: fluidgrid.Pos{X: h.X - 1}},
		}[d]
		for p := range side.Tiles {
			if is {
				columns = append(columns, h.index(p))
			}
		}
	}
	return columns
}

// ReachedBySea returns, row by row, the columns of a grid that a sea standing at some height would cover from its sea edges, over open ground.
func ReachedBySea(grid *fluidgrid.Grid, height int) []bool {
	h := Heightmap{X: grid.Size().X, Y: grid.Size().Y}
	return h.reachedBySea(grid.Edges(), func(i int32) bool { return grid.OpenFloor(h.column(i)) < height })
}

// FillSea fills the columns that Grid.SeaReaches to the sea's level at once, as its edges would in time.
func FillSea(grid *fluidgrid.Grid) error {
	level := grid.Edges().SeaLevel
	for x, y := range grid.Bounds().Columns() {
		p := fluidgrid.Pos{X: x, Y: y, Z: (level - 1) / fluidgrid.Full}
		for open := grid.SeaReaches(p); open; p.Z-- {
			shape := grid.Tile(p).Shape
			overLevel := max((p.Z+1)*fluidgrid.Full-level, 0)
			if _, err := grid.Fill(p.Box(), fluidgrid.Water, shape.Capacity()-overLevel); err != nil {
				return err
			}
			open = !shape.ClosedBelow() && !grid.Tile(p.Below()).Shape.ClosedAbove()
		}
	}
	return nil
}
