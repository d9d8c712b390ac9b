// Package walk is where creatures can go in a fluidgrid.Grid: over floors, ramps and stairs, through
// doors, and by swimming or flying. It needs no ECS, and never changes the grid.
//
// # By task
//
//   - Say how something moves: [Profile].
//   - Feed your own pathfinder: [Profile.Neighbours], [Estimate]. Hear when to plan again: [NewMonitor].
//   - Use ours: [NewFinder].
//   - Ask why not: [Profile.Check], [Profile.CheckStep], [Ramp].
//   - Draw the space over a ramp: [DownSlope].
package walk
