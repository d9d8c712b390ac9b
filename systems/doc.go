// Package systems is Sluice's built-in behaviour: fluid, falling bodies and
// machines. It uses only what the other packages export, so a game can write
// or replace any of it.
//
// # By task
//
//   - Schedule it all: [Install].
//   - Make bodies: [SpawnCreature], [SpawnItem], [SpawnMachine]. Send one somewhere: [WalkTo].
//   - Throw, carry, hurt and find them: package systems/body. Dig ramps: package systems/dig.
//   - Add, move and remove fluid: [SpawnSource], [SpawnDrain], [SpawnScrewPump],
//     [SpawnPitcherPump], [SpawnSiphon].
//   - Carry it: [SpawnBucket], [FillBucket], [EmptyBucket], [SpawnWell], [SpawnDispenser].
//   - Pipe it: [SpawnWaterPump], [SpawnTank], [SetTank], [SpawnBoiler], [SpawnOutlet], and package systems/plumbing.
//   - Hold it back: [SpawnBarrier], [SpawnSluiceGate].
//   - Make power and pass it on: [SpawnWaterWheel], [SpawnWindmill], [SetWind], [SpawnGear], [SpawnAxle].
//   - Go outdoors: [SpawnRivers], [SpawnSpring], [SpawnBoat], [SpawnFault], [Calm]. Map it: package systems/survey.
//   - Sense and control: [SpawnLever], [SpawnPlate], [SpawnGauge], [SpawnLevelController].
//   - Wire machines up, find them, and write your own: package systems/machine.
//   - Load a world from a file: package systems/scene.
package systems
