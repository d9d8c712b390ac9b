package solver

import (
	"cmp"
	"math"
	"slices"
)

// Under a budget, time is cut into shifts. The stirring chunks that have no place
// in one are held: they do not step, and no fluid flows across their sides.

// Turn is a chunk's place in the queue, by the numbers of two shifts.
type Turn struct {
	_      struct{} `cbor:",toarray"`
	Chosen int64    // the last that it stepped in
	Served int64    // and the last in which its neighbours did too
}

type budgeter struct {
	held    chunkSet // in this tick, with the paused
	waiting []waiter
	room    int
	shift   int64
}

type waiter struct {
	rank  int64
	index int
}

// shiftTicks is long enough for a chunk to prove that it is at rest. It is even, so that no tick has both a new shift and a survey.
func (s *Solver) shiftTicks() int64 { return (s.linger + 4) &^ 1 }

// holdPaused forgets what the budget held in the last tick.
func (s *Solver) holdPaused() {
	if held := &s.budgeter.held; held.count+s.paused.count > 0 {
		held.copy(&s.paused)
	}
}

// holdBack chooses the other chunks that do not step in this tick.
func (s *Solver) holdBack() {
	b := &s.budgeter
	if s.regime.Budget == 0 {
		return
	}
	b.shift, b.room, b.waiting = (s.tick-1)/s.shiftTicks()+1, s.regime.Budget, b.waiting[:0]
	for index := range s.stirring.all() {
		if s.regime.Turns[index].Chosen == b.shift {
			b.room--
		} else {
			b.waiting = append(b.waiting, waiter{index: index})
		}
	}
	if b.room > 0 && len(b.waiting) > 0 {
		s.chooseShift()
	}
	for _, w := range b.waiting {
		if s.regime.Turns[w.index].Chosen != b.shift {
			b.held.add(w.index)
			s.own(w.index).stirredAt = s.tick
			s.markRim(w.index)
		}
	}
}

// chooseShift gives up to two thirds of the budget to what is nearest a focus, and the rest to what has waited longest.
func (s *Solver) chooseShift() {
	b, turns := &s.budgeter, s.regime.Turns
	if len(b.waiting) > b.room && len(s.regime.Focus) > 0 {
		b.sort(s.distanceToFocus)
		for i := 0; i < len(b.waiting) && b.room > max(s.regime.Budget/3, partners+1); i++ {
			s.choose(b.waiting[i].index)
		}
	}
	b.sort(func(index int) int64 { return turns[index].Served })
	for i := 0; i < len(b.waiting) && b.room > 0; i++ {
		index := b.waiting[i].index
		s.choose(index)
		for _, next := range s.partnersOf(index) {
			s.choose(next)
		}
	}
	for _, w := range b.waiting {
		beside := s.partnersOf(w.index)
		if !s.waits(w.index) && !slices.ContainsFunc(beside[:], s.waits) {
			turns[w.index].Served = b.shift
		}
	}
}

func (b *budgeter) sort(rank func(index int) int64) {
	for i := range b.waiting {
		b.waiting[i].rank = rank(b.waiting[i].index)
	}
	slices.SortFunc(b.waiting, func(x, y waiter) int { return cmp.Or(cmp.Compare(x.rank, y.rank), x.index-y.index) })
}

func (s *Solver) waits(index int) bool {
	return s.stirring.has(index) && s.regime.Turns[index].Chosen != s.budgeter.shift
}

// choose forgets the unrest of a chunk that has been held, since the leveller has not seen it meanwhile.
func (s *Solver) choose(index int) {
	if b, turn := &s.budgeter, &s.regime.Turns[index]; b.room > 0 && s.waits(index) {
		if turn.Chosen < b.shift-1 && s.stirring.count > s.regime.Budget {
			s.own(index).lowerUnrest()
		}
		b.room, turn.Chosen = b.room-1, b.shift
	}
}

func (c *chunk) lowerUnrest() {
	for _, sh := range c.sheets {
		for y := 1; y < len(sh.rows)-1; y++ {
			for x, unrest := range &sh.rows[y].Unrest {
				sh.rows[y].Unrest[x] = min(unrest, awaitingSurvey)
			}
		}
	}
}

const partners = 6

// partnersOf adds the two chunks that it can own a diagonal gap to.
func (s *Solver) partnersOf(index int) [partners]int {
	beside := s.chunksBeside(index)
	return [partners]int{beside[0], beside[1], beside[2], beside[3], s.chunkFrom(index, 1, 1), s.chunkFrom(index, -1, 1)}
}

func (s *Solver) distanceToFocus(index int) int64 {
	least, x, y := int64(math.MaxInt64), index%s.across*ChunkSide+ChunkSide/2, index/s.across*ChunkSide+ChunkSide/2
	for _, p := range s.regime.Focus {
		least = min(least, int64((p.X-x)*(p.X-x)+(p.Y-y)*(p.Y-y)))
	}
	return least
}

// heldBeside returns, by direction, whether a chunk's neighbours are held.
func (s *Solver) heldBeside(index int) (held [4]bool) {
	if s.budgeter.held.count > 0 {
		for d, next := range s.chunksBeside(index) {
			held[d] = s.budgeter.held.has(next)
		}
	}
	return held
}

func (s *Solver) isHeld(r ref) bool {
	return s.budgeter.held.count > 0 && r != outside && s.budgeter.held.has(s.chunkOf(r))
}

// markRim makes the kernel look along a chunk's sides when it next steps, since it will have missed what changed beyond them.
func (s *Solver) markRim(index int) {
	for _, sh := range s.own(index).sheets {
		for y := range sh.height() {
			sh.changed[y] |= 1 | 1<<(ChunkSide-1)
		}
		sh.changed[0], sh.changed[sh.height()-1] = math.MaxUint32, math.MaxUint32
	}
}
