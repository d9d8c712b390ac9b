package solver

import (
	"cmp"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Reacted is one reaction that has happened. Its amounts are in mB.
type Reacted struct {
	Reaction           int
	Tile, Vent         space.Pos // B's, and the one that the products appear in
	UsedA, UsedB, Made int64
	Crushed            Amounts // what was left over, and had no room
}

// react makes every reaction happen whose fluids touch, and returns those that did.
func (s *Solver) react() []Reacted {
	done := s.reactor.done[:0]
	for _, m := range s.findMeetings() {
		if s.canReact(m) {
			done = append(done, s.reactAt(m))
		}
	}
	s.reactor.done = done
	return done
}

func (s *Solver) canReact(m meeting) bool {
	rule := &s.Reactions[m.reaction]
	return s.Amount(m.tile, rule.B.Fluid) >= rule.B.Least && s.Amount(m.tile, rule.A.Fluid)+s.amountBeyond(m) >= rule.A.Least
}

func (s *Solver) amountBeyond(m meeting) int {
	if m.from == m.tile {
		return 0
	}
	return s.Amount(m.from, s.Reactions[m.reaction].A.Fluid)
}

// reactAt empties B's tile as an edit does, so that the fluid over it does not sink in, and puts back what is not used.
func (s *Solver) reactAt(m meeting) Reacted {
	rule := &s.Reactions[m.reaction]
	s.reshape(m.tile.Box(), func(index int, part space.Box) bool {
		if rule.Builds != (space.Tile{}) {
			s.paint(index, part, rule.Builds)
		}
		return true
	}, true)

	r := Reacted{Reaction: m.reaction, Tile: m.tile, Vent: m.tile, UsedA: s.editor.use(rule.A), UsedB: s.editor.use(rule.B)}
	r.UsedA += s.Take(m.from, rule.A.Fluid, int64(rule.A.Most)-r.UsedA)
	r.Crushed = s.rehouse(true)
	if s.Tile(m.tile).Shape.Capacity() == 0 {
		r.Vent = m.from
		if above := m.tile.Above(); m.from == m.tile && s.Bounds().Contains(above) {
			r.Vent = above
		}
	}
	r.Made = s.Pour(r.Vent, rule.Makes, int64(rule.MakesMB)*r.UsedA/int64(rule.A.Most))
	return r
}

// use takes a reagent out of the fluid that an edit has lifted, and returns how much.
func (e *editor) use(reagent space.Reagent) (used int64) {
	for i := range e.blocks {
		if b := &e.blocks[i]; b.fluid == reagent.Fluid {
			taken := min(b.amount, int64(reagent.Most)-used)
			b.amount, used = b.amount-taken, used+taken
		}
	}
	return used
}

// compareMeetings goes from the top down, so that no reaction lowers the fluid of a later one.
func compareMeetings(a, b meeting) int {
	return cmp.Or(
		cmp.Compare(space.Order(b.tile), space.Order(a.tile)),
		cmp.Compare(a.reaction, b.reaction),
		cmp.Compare(space.Order(b.from), space.Order(a.from)),
	)
}
