package solver

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// neck is a face inside a junction that is narrow enough to hold back its flow.
type neck struct {
	from, to int32 // nodes
	area     int32
}

// joint is a face between two members of a junction, by their indices.
type joint struct {
	from, to int32
	axis     space.Direction // east or south
	aperture int32
	section  int64 // the area of the whole passage here, in mB of height by tiles of width
}

// neckFinder splits a junction wherever the passage is narrower than the
// openings on both sides of it. With one head throughout, such a place would
// have no effect.
type neckFinder struct {
	heights []int32 // of the members
	joints  []joint

	runs  [2]groups // by axis: members in an unbroken line, weighted by height
	parts groups    // members that share a head, weighted by the area of their openings
	nodes []int32   // by the root of a part: 1 + its node
}

func (f *neckFinder) reset() { f.heights, f.joints = f.heights[:0], f.joints[:0] }

// split fills in a junction's nodes and necks. Each opening's node holds its member's index until then.
func (f *neckFinder) split(j *junction) {
	f.measureSections()
	f.parts.reset(len(j.members))
	var open int64
	for _, o := range j.openings {
		f.parts.weights[o.node] += int64(o.top - o.sill)
		open += int64(o.top - o.sill)
	}

	// Join the members, widest passage first. Half of all the openings is too wide to be a neck.
	narrow := slices.DeleteFunc(f.joints, func(t joint) bool {
		if 2*t.section >= open {
			f.parts.join(t.from, t.to)
		}
		return 2*t.section >= open
	})
	slices.SortFunc(narrow, func(a, b joint) int {
		if a.section != b.section {
			return cmp.Compare(b.section, a.section)
		}
		return cmp.Or(j.members[a.from].compare(j.members[b.from]), j.members[a.to].compare(j.members[b.to]))
	})
	for _, t := range narrow {
		if t.section >= min(f.parts.weight(t.from), f.parts.weight(t.to)) {
			f.parts.join(t.from, t.to)
		}
	}

	f.nodes = append(f.nodes[:0], make([]int32, len(j.members))...)
	for i := range j.openings {
		j.openings[i].node = f.nodeOf(j, j.openings[i].node)
	}
	for _, t := range narrow {
		if f.parts.root(t.from) != f.parts.root(t.to) {
			j.necks = append(j.necks, neck{f.nodeOf(j, t.from), f.nodeOf(j, t.to), t.aperture})
		}
	}
	for member := range int32(len(j.members)) {
		j.nodeOf = append(j.nodeOf, f.nodeOf(j, member))
	}
}

func (f *neckFinder) nodeOf(j *junction, member int32) int32 {
	root := f.parts.root(member)
	if f.nodes[root] == 0 {
		j.nodes = append(j.nodes, node{})
		f.nodes[root] = int32(len(j.nodes))
	}
	return f.nodes[root] - 1
}

// measureSections takes the passage at each joint to be the run of members that lies across it.
func (f *neckFinder) measureSections() {
	for axis := range f.runs {
		f.runs[axis].reset(len(f.heights))
		for i, height := range f.heights {
			f.runs[axis].weights[i] = int64(height)
		}
	}
	for _, t := range f.joints {
		f.runs[t.axis].join(t.from, t.to)
	}
	for i := range f.joints {
		t := &f.joints[i]
		across := &f.runs[1-t.axis]
		t.section = min(across.weight(t.from), across.weight(t.to))
		if lower := min(f.heights[t.from], f.heights[t.to]); t.aperture < lower { // the spans are offset
			t.section = t.section * int64(t.aperture) / int64(lower)
		}
	}
}

// groups is a union-find in which each group has the sum of its members' weights.
type groups struct {
	parents []int32
	weights []int64
}

func (g *groups) reset(count int) {
	g.parents, g.weights = g.parents[:0], append(g.weights[:0], make([]int64, count)...)
	for i := range int32(count) {
		g.parents = append(g.parents, i)
	}
}

func (g *groups) root(i int32) int32 {
	for g.parents[i] != i {
		g.parents[i] = g.parents[g.parents[i]]
		i = g.parents[i]
	}
	return i
}

func (g *groups) weight(i int32) int64 { return g.weights[g.root(i)] }

func (g *groups) join(a, b int32) {
	a, b = g.root(a), g.root(b)
	if a, b = min(a, b), max(a, b); a != b {
		g.parents[b] = a
		g.weights[a] += g.weights[b]
	}
}
