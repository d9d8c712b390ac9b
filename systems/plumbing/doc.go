// Package plumbing binds package fluidgrid/pipes to a world, in which each point and each pipe is an entity.
//
// Any entity with a component whose pointer is a pipes.Vessel can have inputs and
// outputs. Removing it spills what it held and removes its points, and removing a point removes its pipes.
//
// # By task
//
//   - Make points: [AddPoint], [SpawnConnector]. Find them: [Input], [Output], [Points], [Tile].
//   - Join them: [Connect], [Lay], [Route], [Disconnect].
//   - Ask why nothing flows: [Segment], [Segments]. Ask what is joined: [Joined]. Ask what a machine holds: [VesselOf].
//
// [Flow] is a system that systems.Install schedules.
package plumbing
