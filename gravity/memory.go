package gravity

import "github.com/sluice/sluice/fluidgrid"

// Memory spares a body from looking at the grid while nothing near it changes. It never
// changes a result, so it need not be saved or reset. Keep one for each body, on one grid.
type Memory struct {
	revision  uint64 // 1 + the grid's, when this was true
	x, y      int16
	low, high int32 // in this column there is only air between these heights
	grounded  bool  // and they are the same, and on the ground
	pond      pond
}

// Coast is Move for a point that is lying still, falling straight through clear air, or
// riding a surface. For any other it does nothing and returns false. Move begins with
// it; calling it first only saves time in a loop over very many bodies.
func (m *Mover) Coast(b *Body, memory *Memory) bool {
	if b.Mode == Afloat {
		return m.ride(b, &memory.pond)
	}
	p, v := &b.Position, &b.Velocity
	column := fluidgrid.Pos{X: int(uint32(p.X) / TileWidth), Y: int(uint32(p.Y) / TileWidth)}
	if v.X|v.Y|b.Width|b.Height|b.Depth|int32(b.Mode)|int32(b.Fluid)|int32(b.Range) != 0 || v.Z > 0 || p.Z > memory.high ||
		column.X != int(memory.x) || column.Y != int(memory.y) || memory.revision != m.grid.Revision(column)+1 {
		return false
	}
	if memory.grounded || b.Held {
		return memory.grounded && v.Z == 0 && p.Z == memory.low && b.Resting
	}
	speed := m.rules.fall(max(v.Z, -m.rules.TerminalSpeed))
	if p.Z <= memory.low-speed {
		return false
	}
	p.Z, v.Z, b.Resting = p.Z+speed, speed, false
	return true
}

func (m *Mover) remember(b *Body, e *extent, memory *Memory) {
	if b.Velocity.X|b.Velocity.Y|b.Depth != 0 || b.Shape != (Shape{}) {
		return
	}
	tile := b.Position.Tile()
	revision, steady := m.grid.Revision(tile)+1, memory.revision
	*memory = Memory{
		revision: revision, x: int16(tile.X), y: int16(tile.Y), low: b.Position.Z, high: b.Position.Z, grounded: b.Resting && e.grounded(m.grid, b.Position),
	}
	// Looking all the way down is worth it only where the grid is holding still.
	if revision != steady || b.Velocity.Z >= 0 {
		return
	}
	if tile = m.grid.Ground(tile); m.grid.Tile(tile).Shape.Solid() {
		tile = tile.Above()
	}
	pool, _ := m.grid.Pool(tile)
	memory.low = max(int32(tile.Z)*LevelHeight, int32(pool.Surface)*unitsPerMB)
}
