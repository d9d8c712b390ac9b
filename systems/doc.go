// Package systems is Sluice's built-in behaviour: fluid, falling bodies and
// machines. It uses only what the other packages export, so a game can write
// or replace any of it.
//
// # By task
//
//   - Schedule it all: [Install].
//   - Make bodies: [SpawnCreature], [SpawnItem], [SpawnMachine].
//   - Make machines that move fluid: [SpawnSource], [SpawnScrewPump].
//   - Load a world from a file: package systems/scene.
package systems
