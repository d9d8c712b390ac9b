package fluidgrid

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/air"
	"github.com/sluice/sluice/fluidgrid/internal/solver"
)

// Snapshot is a grid at one moment, for rollback and undo. It never changes,
// so it can be restored any number of times, and shared between goroutines.
type Snapshot struct {
	config *Config
	solver *solver.Snapshot
	books  []book
	puffs  []air.Puff

	edits      []Edit
	keepsEdits bool
}

// Snapshot copies no tiles: the grid copies each chunk when it next writes to
// it. So the time and the memory follow what changes from one snapshot to the next.
func (g *Grid) Snapshot() *Snapshot {
	return &Snapshot{g.config, g.solver.Snapshot(), cloneBooks(g.books), slices.Clone(g.air.Puffs()), slices.Clone(g.edits), g.keepsEdits}
}

// Restore puts the grid in the state of a snapshot, earlier or later, and
// tells its cursors which chunks that changed. The snapshot may be of another
// grid with the same size, edges, seed and tables.
func (g *Grid) Restore(snapshot *Snapshot) error {
	if err := g.CheckSnapshot(snapshot); err != nil {
		return err
	}
	g.solver.Restore(snapshot.solver)
	g.setAir(snapshot.puffs)
	g.books, g.reacted, g.edits = cloneBooks(snapshot.books), nil, append(g.edits[:0], snapshot.edits...)
	g.keepsEdits = snapshot.keepsEdits
	return nil
}

// CheckSnapshot returns the error that Restore would.
func (g *Grid) CheckSnapshot(snapshot *Snapshot) error {
	if snapshot == nil || snapshot.solver == nil {
		return fmt.Errorf("%w: the snapshot is empty", ErrInvalid)
	}
	if d := diffConfigs(snapshot.config, g.config); d != nil {
		return fmt.Errorf("%w: the snapshot is of a grid with %s, not %s", ErrInvalid, d.A, d.B)
	}
	return nil
}

// Fork returns an independent copy, which another goroutine may step while
// this grid goes on. They share each chunk until one writes to it. The copy
// has no cursors, and uses one worker so as not to compete with the game.
func (g *Grid) Fork() *Grid {
	fork := *g
	fork.solver, fork.books, fork.air, fork.reacted = g.solver.Fork(), cloneBooks(g.books), air.Air{}, nil
	fork.edits = slices.Clone(g.edits)
	fork.air.Set(g.air.Puffs())
	return &fork
}

func cloneBooks(books []book) []book {
	books = slices.Clone(books)
	for i := range books {
		books[i].lines = slices.Clone(books[i].lines)
	}
	return books
}
