// Package machine is what machines are made with. The built-in ones use nothing
// else, so a game's own can do all that they do.
//
// # By task
//
//   - Place one: [Build], [Spawn], [CheckSite], [BuildUnchecked], [Cover], [Move]. Find one: [At].
//   - Find those that nothing holds up: [NewStability].
//   - Give it a turn in each tick, and let it sleep: [NewRunner].
//   - Give it terrain of its own, such as a gate's leaf: [House], [Unhouse], [Maintain].
//   - Let out what it held, as it goes: [Spill]. Find where it is, or where its hose runs: [TileOf], [Route].
//   - Wire it up: [Link], [Unlink]. For power, give it a components.Drive, and see [Network].
//
// [Loads], [Signals] and [Power] are systems that systems.Install schedules.
package machine
