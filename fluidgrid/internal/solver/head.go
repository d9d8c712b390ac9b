package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Head returns the height, in mB above z = 0, that the fluid lying in a tile would climb to. It is 0 if none lies there.
func (s *Solver) Head(p space.Pos) int {
	s.See(p)
	r, ok := s.spanOf(p)
	if !ok {
		return 0
	}
	c := s.at(r)
	if !c.wet() || c.level() <= int32(p.Z)*full {
		return 0
	}
	if !c.sealed {
		return int(c.level())
	}

	s.SeeAll()
	s.rebuildJunctions()
	member := s.junctions.members.at(s, r)
	j := member.junction
	head, lowest := s.readOpenings(j)
	if s.pressesFromTop(j, head) {
		head = tileTop(head) - full
	} else if j.balance(head, lowest) { // some of it is spent on the way
		head = min(int32(j.nodes[j.nodeOf[member.index]].head/fine), head)
	}
	return int(max(head, c.ceiling))
}
