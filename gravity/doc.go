// Package gravity moves one body through a fluidgrid.Grid: it falls, reaches
// terminal velocity, is slowed by fluid, and hits things. It can be used
// without the ECS, and never changes the grid.
//
// Everything is in integers, so a fall is the same on every platform. A tile
// is 100,000 units wide and 150,000 high; speeds are in units a tick. A body
// is a point at its feet, and bodies pass through each other.
//
// # By task
//
//   - Move a body by a tick: [Rules.Move].
//   - Go between tiles and positions: [BottomOf], [Vec.Tile].
//   - Ask whether a tile can be stood in: [Supports].
//   - Change gravity: [DefaultRules].
package gravity
