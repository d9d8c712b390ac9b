package solver

import "time"

// Tally is what a step added to the grid and took from it, in mB.
type Tally struct {
	Drained, ToSea              Amounts
	FromSea, Rained, Evaporated int64 // of water
}

// Stage is a part of a step.
type Stage uint8

// The stages, in order.
const (
	Weather Stage = iota
	Streams
	Reactions
	Flow
	Junctions
	Levelling
	stages
)

// String returns the name in lower case.
func (s Stage) String() string {
	return [...]string{"weather", "streams", "reactions", "flow", "junctions", "levelling", "no stage"}[min(s, stages)]
}

// Stats is the work of the last step, in chunks. It is no part of the state.
type Stats struct {
	Chunks, Awake, Paused int
	Stepped               int // of those that were awake, and those beside them
	Held                  int // that were awake, and had to wait for the budget
	Times                 [stages]time.Duration
}

// Stats returns them.
func (s *Solver) Stats() Stats {
	stats := s.stats
	stats.Chunks, stats.Awake, stats.Paused = len(s.chunks), s.stirring.count, s.paused.count
	return stats
}

// stopwatch charges the time since its last lap to a stage.
type stopwatch struct {
	start   time.Time
	elapsed time.Duration
}

func (s *Solver) lap(w *stopwatch, stage Stage) {
	elapsed := time.Since(w.start)
	s.stats.Times[stage], w.elapsed = s.stats.Times[stage]+elapsed-w.elapsed, elapsed
}
