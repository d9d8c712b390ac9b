// Package ecs is the world of a game: a fluid grid, a donburi.World of
// entities, and a schedule of systems that steps them both.
//
// # By task
//
//   - Make a world and run it: [New], systems.Install, [World.Step].
//   - Add your own system: [Schedule.After], [Schedule.Before],
//     [Schedule.Replace], [Schedule.Disable]. See what each costs: [Schedule.Timings].
//   - Make entities: [World.Spawn], [World.Adopt], [World.AddBody], or the
//     Spawn functions of package systems. Remove them as usual, through donburi.
//   - Clean up after one: [World.OnRemove]. After a level: [World.Close].
//   - Find them: [World.Find], [NewQuery], [World.Bodies], [World.Body].
//   - Keep a cache for each, or one for all systems: [NewTable], [Shared].
//   - Run until nothing happens: [World.Asleep], [World.KeepAwake], [World.AwakeWhile].
//   - React to things: [Events], [Subscribe], [Emit].
//   - Make your components part of the state, or not: [Register], [Upgrade], [Cosmetic].
//   - Keep it: [World.Save], [Load].
//   - Roll back or undo: [World.Snapshot], [World.Restore], [World.OnRestore].
//   - Ask "what if?": [World.Fork].
//   - Detect a desync: [World.Hash]. Find it: [Diff].
//
// A World is for one goroutine at a time. Separate worlds, forks among them,
// can be made and stepped at once.
package ecs
