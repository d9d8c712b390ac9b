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

// react makes every reaction happen whose fluids touch.
func (s *Solver) react() {
	s.reactPlunges()
	for _, m := range s.findMeetings() {
		if s.Paused(m.tile.X, m.tile.Y) || s.Paused(m.from.X, m.from.Y) {
			continue
		}
		if rule := &s.Reactions[m.reaction]; s.Amount(m.tile, rule.B.Fluid) >= rule.B.Least && s.hasEnoughA(m) {
			s.reactAt(m, 0)
		}
	}
}

func (s *Solver) hasEnoughA(m meeting) bool {
	a := s.Reactions[m.reaction].A
	mB := s.Amount(m.tile, a.Fluid)
	if m.from != m.tile {
		mB += s.Amount(m.from, a.Fluid)
	}
	return mB >= a.Least
}

// reactAt empties B's tile as an edit does, so that the fluid over it does not
// sink in, and puts back what is not used. Risen is more of B, which is in no tile.
func (s *Solver) reactAt(m meeting, risen int32) {
	rule, e := &s.Reactions[m.reaction], &s.editor
	r := Reacted{Reaction: m.reaction, Tile: m.tile, Vent: m.tile}
	held, _ := s.spanOf(m.tile)
	from := *s.at(held).span
	s.reshape(m.tile.Box(), func(index int, part space.Box) bool {
		if rule.Builds != (space.Tile{}) {
			s.paint(index, part, rule.Builds)
		}
		return true
	}, true)
	solid := s.Tile(m.tile).Shape.Capacity() == 0
	if above := m.tile.Above(); solid && (m.from == m.tile || risen > 0) && s.Bounds().Contains(above) && !s.Tile(above).Shape.ClosedBelow() {
		r.Vent = above
	} else if solid {
		r.Vent = m.from
	}

	if over := int64(risen) - int64(rule.B.Most); over > 0 && solid && r.Vent.Z > m.tile.Z { // it came down on what is now built
		risen -= int32(s.Pour(r.Vent, rule.B.Fluid, over))
	}
	if risen > 0 {
		e.addBlock(m.tile.X, m.tile.Y, heldParcel{parcel{int32(m.tile.Z), risen, rule.B.Fluid}, from})
	}
	r.UsedA, r.UsedB = e.use(rule.A), e.use(rule.B)
	r.UsedA += s.Take(m.from, rule.A.Fluid, int64(rule.A.Most)-r.UsedA)
	r.Crushed = s.rehouse(true)
	r.Made = s.Pour(r.Vent, rule.Makes, int64(rule.MakesMB)*r.UsedA/int64(rule.A.Most))
	s.reactor.done = append(s.reactor.done, r)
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
