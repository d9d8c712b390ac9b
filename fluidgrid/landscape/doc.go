// Package landscape makes land for a fluidgrid.Grid: it generates heights, carves rivers
// into any heightmap, and paints the result. It is all in integers, so a seed gives the same land everywhere.
//
// # By task
//
//   - Get a heightmap: [Generate], or fill in a [Heightmap]. Shape your own with [Noise] and [Ease].
//   - Give it rivers: [Heightmap.CarveRivers].
//   - Put it in a grid: [Heightmap.Paint], [FillSea].
package landscape
