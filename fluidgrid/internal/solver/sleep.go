package solver

// A chunk sleeps when stepping it would change nothing: neither it nor any of
// its neighbours has moved. So sleep is only a saving, and StayAwake gives the
// same results.

// Asleep reports whether everything is at rest and level.
func (s *Solver) Asleep() bool {
	return s.stirring.count == 0 && s.uneven.count == 0 && len(s.plunges) == 0 && !s.tendShore(false)
}

// sleepless reports whether this tick steps even what is still.
func (s *Solver) sleepless() bool { return s.StayAwake || s.tick <= s.awakeUntil }

// stir records that something moved in a chunk, which wakes it and its neighbours.
func (s *Solver) stir(index int) {
	s.own(index).stirredAt = s.tick
	s.stirring.add(index)
	s.uneven.add(index)
	s.noteChange(index)
}

// findAwake fills awake with the chunks that must step.
func (s *Solver) findAwake(awake *chunkSet) {
	held := &s.budgeter.held
	if awake.clear(); s.sleepless() {
		for index := range s.chunks {
			awake.set(index, !held.has(index))
		}
		return
	}
	for index := range s.stirring.all() {
		if held.count > 0 && held.has(index) {
			continue
		}
		for near := range s.around(index) {
			awake.set(near, held.count == 0 || !held.has(near))
		}
	}
}

func (s *Solver) retireStillChunks() {
	for index := range s.stirring.all() {
		if s.tick-s.chunks[index].stirredAt >= s.linger {
			s.stirring.remove(index)
		}
	}
}
