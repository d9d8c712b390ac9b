package solver

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Plunge is a reaction's fluid B that has just been put into a lighter A. A
// pool is always in layers, so it is at the bottom already; but it must react
// where it went in. Its fields are part of the save format.
type Plunge struct {
	Tile  space.Pos
	Fluid space.Fluid
	MB    int32
}

// notePlunge is told of fluid that is about to join a pool at a height.
func (s *Solver) notePlunge(r ref, fluid space.Fluid, amount, height int32) {
	if c := s.at(r); amount > 0 && s.sinksIn[fluid]&c.fluids() != 0 {
		if _, surface := s.band(c, fluid); surface < tileBottom(height) {
			s.plunges = append(s.plunges, Plunge{r.tileAt(height), fluid, amount})
		}
	}
}

// Plunges returns those that have yet to react: in order, and one for each tile and fluid. The caller must not change them.
func (s *Solver) Plunges() []Plunge {
	slices.SortFunc(s.plunges, func(a, b Plunge) int {
		return cmp.Or(cmp.Compare(space.Order(a.Tile), space.Order(b.Tile)), cmp.Compare(a.Fluid, b.Fluid))
	})
	merged := s.plunges[:0]
	for _, p := range s.plunges {
		if last := len(merged) - 1; last >= 0 && merged[last].Tile == p.Tile && merged[last].Fluid == p.Fluid {
			merged[last].MB = min(merged[last].MB+p.MB, s.sky())
		} else {
			merged = append(merged, p)
		}
	}
	s.plunges = merged
	return merged
}

// LoadPlunges takes what Plunges returned, and does not trust it.
func (s *Solver) LoadPlunges(plunges []Plunge) error {
	for _, p := range plunges {
		if !s.Bounds().Contains(p.Tile) || p.Tile.Z == 0 || !s.canLie(p.Fluid) || p.MB <= 0 || p.MB > s.sky() {
			return errors.New("fluid has gone into a pool where it cannot have")
		}
	}
	s.plunges = plunges
	return nil
}

// reactPlunges takes each back up to where it went in, if it can react there.
func (s *Solver) reactPlunges() {
	// What a reaction pushes aside may plunge in its turn, and waits for the next call.
	due := s.Plunges()
	s.plunges, s.reactor.plunges = s.reactor.plunges[:0], due
	for _, p := range due {
		s.reactPlunge(p)
	}
}

func (s *Solver) reactPlunge(p Plunge) {
	m := meeting{tile: p.Tile, from: p.Tile.Below()}
	r, ok := s.spanOf(m.from)
	if !ok || s.isPaused(r) || s.Tile(m.tile).Shape.ClosedBelow() {
		return
	}
	bed, surface := s.band(s.at(r), p.Fluid)
	risen := min(p.MB, surface-bed)
	for m.reaction = range s.Reactions {
		if rule := &s.Reactions[m.reaction]; rule.B.Fluid == p.Fluid && int(risen) >= rule.B.Least && s.hasEnoughA(m) {
			s.changePool(r, p.Fluid, -risen)
			s.reactAt(m, risen)
			return
		}
	}
}
