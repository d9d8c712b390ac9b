// Package scene builds a world from a TOML file: terrain, fluid, entities,
// timed actions, and probes that measure the result. docs/scenes.md has the format.
//
// # By task
//
//   - Read a scene: [Load], [Parse]. Then step its World.
//   - Go on from a save: [Resume], or [Load]. Try something on a copy: [Scene.Fork].
//   - See what happened: [Scene.Report].
//   - Add your own kinds of entity and action: [Options].
package scene
