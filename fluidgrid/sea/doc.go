// Package sea is the swell and the slow currents of open water. They are pure
// functions of a grid, a place, the tick and the wind, which move bodies and are drawn, but move no fluid.
//
//   - How high the surface heaves: [Swell], or [Amplitude] and [Wave] for a renderer.
//   - Which way the sea sets: [Current].
package sea
