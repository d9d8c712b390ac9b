package fluidgrid

import "github.com/sluice/sluice/fluidgrid/internal/solver"

// Watch remembers what some calls looked at, so that they need not be made
// again until it changes. It is how an idle machine sleeps. The zero Watch has always changed.
type Watch struct{ seen solver.Watch }

// Watch runs look, and records in w the chunks that its calls on this grid read.
// The Tick, the Ledger, the Hash and Asleep are not recorded. It reports
// whether the calls changed the grid, or tried an edit that was refused.
func (g *Grid) Watch(w *Watch, look func()) (wrote bool) { return g.solver.Watch(&w.seen, look) }

// Changed reports whether the calls that a Watch recorded might now give other
// results. It is always true if they changed the grid, and with Config.StayAwake.
func (g *Grid) Changed(w *Watch) bool { return g.solver.Changed(&w.seen) }
