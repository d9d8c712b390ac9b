package solver

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// junction is a connected set of sealed spans. Nothing moves inside it: what
// enters by some openings leaves by others in the same tick.
//
// Junctions are a cache of the spans' sealed flags. Everything in one that can
// reach a result is sorted, so it does not matter when or from where it was built.
type junction struct {
	fluid    space.Fluid
	members  []ref
	highest  int32 // of the members' ceilings
	openings []opening
	chunks   []int   // those that hold its openings
	nodes    []node  // the parts between its necks, each with one head
	nodeOf   []int32 // by member
	necks    []neck

	fresh, dissolved bool
	beyond           []int // the other chunks in which it last looked for room, under the top-tile rule
}

// opening is a face between a junction and a span that is not in it.
type opening struct {
	free, member ref // free may be outside
	sill, top    int32
	node         int32
	sharing      int64 // how many of the junction's openings the free span has

	// Read anew each tick.
	head            int32
	inArea, outArea int32 // the mB of height through which fluid could enter, and leave
	supply          int32
	flow            int64 // into the junction: in mB/fine while it is planned, and then in mB
}

type membership struct {
	junction *junction
	index    int32
}

type junctions struct {
	list, spare []*junction
	members     spanTable[membership]
	toggled     []ref // spans sealed or unsealed since the junctions were last checked
	replaced    []ref // sheets that a restore has changed since then
	loose       []ref // spans that may be sealed and in no junction

	// Buffers.
	sealing, unsealing []pressedSpan
	stack              []ref
	presses            []press
	necks              neckFinder
}

// pressed returns what cell.pressed does for the members of a junction, which may be nil.
func (j *junction) pressed() uint32 {
	if j == nil {
		return 0
	}
	return 1 << j.fluid
}

// dissolveOutdated breaks up the junctions that spans have joined or left. A
// span that is drawn on and refilled every tick has done neither, and costs nothing.
func (s *Solver) dissolveOutdated() {
	all := &s.junctions
	for _, r := range all.replaced {
		s.recheckSeals(s.chunkOf(r), int(r.sheet))
	}
	all.replaced = all.replaced[:0]

	var buffer [usualContacts]contact
	for _, r := range all.toggled {
		if s.at(r).pressed() == all.members.at(s, r).junction.pressed() {
			continue
		}
		s.dissolveAt(r)
		all.loose = append(all.loose, r)
		for _, next := range s.contacts(buffer[:0], r) {
			s.dissolveAt(next.to)
		}
	}
	all.toggled = all.toggled[:0]
}

// recheckSeals finds the spans of a replaced sheet that have joined a junction or left one.
func (s *Solver) recheckSeals(index, n int) {
	all, sh := &s.junctions, s.chunks[index].sheets[n]
	for i := range sh.spans {
		r := s.refIn(index, n, i)
		if all.members.at(s, r).junction.pressed() != sh.cell(i).pressed() {
			all.toggled = append(all.toggled, r)
		}
	}
}

// dissolveAt breaks up the junction that a span is in, if any, to be built again before it next runs.
func (s *Solver) dissolveAt(r ref) {
	j := s.junctions.members.at(s, r).junction
	if j == nil {
		return
	}
	j.dissolved = true
	for _, member := range j.members {
		*s.junctions.members.at(s, member) = membership{}
	}
	s.junctions.loose = append(s.junctions.loose, j.members...)
}

// rebuildJunctions puts every sealed span in a junction.
func (s *Solver) rebuildJunctions() {
	all := &s.junctions
	if s.dissolveOutdated(); len(all.loose) == 0 {
		return
	}
	all.dropDissolved()
	for _, r := range all.loose {
		if s.at(r).sealed && all.members.at(s, r).junction == nil {
			all.list = append(all.list, s.buildJunction(r))
		}
	}
	all.loose = all.loose[:0]
	slices.SortFunc(all.list, func(a, b *junction) int { return a.first().compare(b.first()) })
}

func (all *junctions) dropDissolved() {
	all.list = slices.DeleteFunc(all.list, func(j *junction) bool {
		if j.dissolved {
			all.spare = append(all.spare, j)
		}
		return j.dissolved
	})
}

// first returns a member that does not depend on how the junction was found, if it has openings.
func (j *junction) first() ref {
	if len(j.openings) == 0 {
		return j.members[0]
	}
	return j.openings[0].member
}

func (all *junctions) blank() *junction {
	if len(all.spare) == 0 {
		return &junction{}
	}
	j := all.spare[len(all.spare)-1]
	all.spare = all.spare[:len(all.spare)-1]
	*j = junction{
		members: j.members[:0], openings: j.openings[:0], chunks: j.chunks[:0], nodes: j.nodes[:0], necks: j.necks[:0],
		nodeOf: j.nodeOf[:0], beyond: j.beyond[:0],
	}
	return j
}

func (s *Solver) buildJunction(start ref) *junction {
	j, finder := s.junctions.blank(), &s.junctions.necks
	j.fluid, j.fresh = s.at(start).topFluid(), true
	finder.reset()
	s.enrol(j, start)

	var buffer [usualContacts]contact
	for i := 0; i < len(j.members); i++ { //nolint:intrange // the list grows as it is walked
		r := j.members[i]
		own := s.at(r)
		j.highest = max(j.highest, own.ceiling)
		finder.heights = append(finder.heights, own.ceiling-own.floor)

		for _, c := range s.contacts(buffer[:0], r) {
			if s.at(c.to).pressed() != own.pressed() {
				j.openings = append(j.openings, opening{free: c.to, member: r, sill: c.sill, top: c.top, node: int32(i)})
			} else if index := s.enrol(j, c.to); c.direction <= space.South {
				finder.joints = append(finder.joints, joint{from: int32(i), to: index, axis: c.direction, aperture: c.top - c.sill})
			}
		}
		for d := range space.Direction(4) {
			if s.drainsAt(int(r.x), int(r.y), d) {
				j.openings = append(j.openings, opening{free: outside, member: r, sill: own.floor, top: own.ceiling, node: int32(i)})
			}
		}
	}
	s.orderOpenings(j)
	finder.split(j)
	return j
}

// enrol makes a span a member, if it is not yet one, and returns its index.
func (s *Solver) enrol(j *junction, r ref) int32 {
	m := s.junctions.members.at(s, r)
	if m.junction == nil {
		*m = membership{j, int32(len(j.members))}
		j.members = append(j.members, r)
	}
	return m.index
}

func (s *Solver) orderOpenings(j *junction) {
	slices.SortFunc(j.openings, func(a, b opening) int { return cmp.Or(a.free.compare(b.free), a.member.compare(b.member)) })
	for first, end := 0, 0; first < len(j.openings); first = end {
		free := j.openings[first].free
		for end++; free != outside && end < len(j.openings) && j.openings[end].free == free; {
			end++
		}
		for i := first; i < end; i++ {
			j.openings[i].sharing = int64(end - first)
		}
		if free != outside {
			j.chunks = append(j.chunks, s.chunkOf(free))
		}
	}
	slices.Sort(j.chunks)
	j.chunks = slices.Compact(j.chunks)
}
