// Package fluidgrid is a dense 3D grid of terrain and fluid, with exact volume,
// waves, pressure at any distance, and sleep. It can be used without the ECS.
//
// X runs east, Y south and Z up. Fluid is counted in whole millibuckets (mB),
// 1,000 to a tile, and heights are in mB above z = 0. One step is one tick, and
// the figures assume 20 ticks a second.
//
// # By task
//
//   - Make a grid and run it: [New], [Grid.Step], [Grid.Asleep].
//   - Choose how fluid behaves: [Preset], [FluidDef], [Reaction].
//   - Read the terrain: [Grid.Tile], [Grid.Ground].
//   - Dig and build: [Grid.SetTile], [Grid.SetBox], [Grid.Build], [Grid.SetColumn]. Edits wake
//     whatever they affect. List them: [Grid.KeepEdits].
//   - Add fluid: [Grid.Fill], [Grid.Pour], [Grid.Spill], [Grid.Push].
//   - Remove or move it: [Grid.Take], [Grid.Scoop], [Grid.Draw], [Grid.Clear], [Grid.Transfer].
//   - Read it: [Grid.Amount], [Grid.Contents], [Grid.Pool], [Grid.Volume],
//     [Grid.Pools], [Grid.Head], [Grid.Current], [Grid.Drift].
//   - Search it: [NewOverlay], and package fluidgrid/walk.
//   - Give it weather and waves: [Grid.SetSky], [Grid.Tsunami], [Grid.Calm], and packages fluidgrid/sea and fluidgrid/landscape.
//   - Run a world too big to run at once: [Grid.SetBudget], [Grid.SetFocus], [Grid.SetPaused], [Grid.Stats].
//   - Let out gas, and find it: [Grid.Release], [Grid.Puffs], [Grid.GasAmount].
//   - Account for it: [Grid.Ledger], [Grid.BookHeld].
//   - Redraw only what changed: [Grid.NewCursor]. Redo only what might have: [Grid.Watch].
//   - Keep it: [Grid.Save], [Load]. Rewind it: [Grid.Snapshot], [Grid.Restore].
//     Try something on a copy: [Grid.Fork].
//   - Compare two runs: [Grid.Hash], and then [Diff].
//
// A call that returns an error has changed nothing. A Grid is for one
// goroutine at a time; separate grids, forks among them, can run at once.
package fluidgrid
