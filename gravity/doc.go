// Package gravity is what falls in a fluidgrid.Grid: one body at a time, and terrain
// that has lost its support. It can be used without the ECS.
//
// Motion is in integers, so a fall is the same on every platform. A tile is
// 100,000 units wide and 150,000 high; speeds are in units a tick.
//
// # By task
//
//   - Move a body by a tick: [NewMover], [Mover.Move]. Change gravity: [DefaultRules].
//   - Send one flying: [Rules.Throw], [Knock], [Rules.Shoot].
//   - Move one yourself: [Sweep], [Slide], [Grounded], [Fits], [Body.Steer].
//   - Find where two run into each other: [Meet]. And what that does: [Harm].
//   - Go between tiles and positions: [BottomOf], [Vec.Tile], [Shape.Tiles].
//   - Ask whether a tile can be stood in: [Supports].
//   - Bring terrain down: [NewSurveyor], [Collapse].
package gravity
