package components

import "github.com/sluice/sluice/fluidgrid"

// CaveIn is the event of terrain falling. There is at most one in a tick.
type CaveIn struct {
	Tick  int64
	Tiles int
	Box   fluidgrid.Box // around where they were, and where they came to rest
}

// Destroyed is the event of an entity that the world has removed: a built machine that has
// come apart, or an item or a free-standing machine that a cave-in has crushed.
type Destroyed struct {
	Tick  int64
	ID    ID
	Tile  fluidgrid.Pos
	Parts [3]ID // the items that it came apart into; zeros if it was crushed
}
