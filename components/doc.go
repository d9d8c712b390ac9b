// Package components is the plain data of Sluice's entities, as donburi
// component types. Read and write them as any other:
//
//	components.Velocity.Get(entry).Z = 60_000
//
// Package systems spawns entities with these components, and acts on them.
package components
