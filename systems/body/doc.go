// Package body is what happens to creatures, items and free-standing machines in a
// world: they move, hit things and each other, float, drown, burn, and carry things.
//
// # By task
//
//   - Send one flying: [Throw], [Knock], [Shoot]. Move one yourself: [Of], and gravity.Body.Steer.
//   - Carry things: [PickUp], [Drop], [DropAll].
//   - Find them: [Lookup].
//   - Change what hurts: [Harm].
//
// [Motion], [Impacts], [Vitals] and [Harm] are systems that systems.Install schedules.
package body
