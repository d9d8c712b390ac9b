// Package pipes joins points into segments, and shares fluid out over each. It
// knows nothing of entities, terrain or drawing: package systems/plumbing binds it to a world.
//
// Pipes hold nothing, and their length and height do not matter. What a
// [Network] does follows from its points and pipes, and not from the order in which they were added.
//
// # By task
//
//   - Build: [New], [Network.Add], [Network.Connect], [Network.Disconnect], [Network.Remove].
//   - Choose a kind of pipe: [Wood], [Copper], [Iron], [Steel], or your own [Tier].
//   - Hold fluid: [Tank], [Buffers], or your own [Vessel].
//   - Run it: [Network.Step], [Network.Pending].
//   - Look at it: [Network.Segment], [Network.Segments], [Network.Joined], [Network.Pipes], [Network.Between].
package pipes
