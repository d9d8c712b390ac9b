package pipes

import (
	"cmp"

	"github.com/sluice/sluice/fluidgrid"
)

// Role is what a point does.
type Role uint8

// The roles.
const (
	Connector Role = iota // only joins others
	Input                 // takes fluid into its machine
	Output                // gives it out
)

// Point is where pipes meet. A machine's inputs on one segment count as one, and so do its outputs.
type Point[ID cmp.Ordered] struct {
	Role Role `cbor:",omitempty"`
	// Machine owns an input or an output.
	Machine ID `cbor:",omitempty"`
	// Place is where it was made. It, and then the ID, decides which goes first, so that the order of building does not.
	Place fluidgrid.Pos
	// Rota is the network's to write. Save it with the rest.
	Rota Rota `cbor:",omitzero"`
}

// Rota is how an input or an output has fared, so that none starves.
type Rota struct {
	Served   FluidSet `cbor:",omitempty"` // the fluids of which it has had its mB that would not divide
	Refusals uint8    `cbor:",omitempty"` // the deliveries in a row that it has taken nothing of, up to Patience

	// The first point of a segment keeps these for it.
	Round   int64           `cbor:",omitempty"` // the last in which it carried anything
	Fluid   fluidgrid.Fluid `cbor:",omitempty"` // and what
	Running bool            `cbor:",omitempty"` // that was its latest
}

// Patience is how many deliveries in a row a machine refuses before its segment stops counting as Flowing. It is still offered each.
const Patience = 8

// Pipe joins two points, both ways.
type Pipe[ID cmp.Ordered] struct {
	From, To ID
	Tier     Tier
}

// node is a point in the network.
type node[ID cmp.Ordered] struct {
	*Point[ID]
	id      ID
	links   []*link[ID]
	segment *segment[ID] // nil while it has no links
	slot    int          // in the segment's ends, if it is one
	seen    uint64       // by which walk
}

func byPlace[ID cmp.Ordered](a, b *node[ID]) int {
	p, q := a.Place, b.Place
	return cmp.Or(cmp.Compare(p.Z, q.Z), cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X), cmp.Compare(a.id, b.id))
}

// link is a pipe in the network.
type link[ID cmp.Ordered] struct {
	id    ID
	nodes [2]*node[ID]
	slots [2]int // in each one's links, so that a hub loses a pipe in constant time
}

func (l *link[ID]) sideOf(n *node[ID]) int {
	if l.nodes[0] == n {
		return 0
	}
	return 1
}

func (l *link[ID]) beyond(n *node[ID]) *node[ID] { return l.nodes[1-l.sideOf(n)] }

func (l *link[ID]) attach() {
	for side, n := range l.nodes {
		l.slots[side], n.links = len(n.links), append(n.links, l)
	}
}

func (l *link[ID]) detach() {
	for side, n := range l.nodes {
		last := n.links[len(n.links)-1]
		last.slots[last.sideOf(n)] = l.slots[side]
		n.links = swapOut(n.links, l.slots[side])
	}
}

// swapOut puts the last element in the place of another.
func swapOut[T any](list []*T, i int) []*T {
	last := len(list) - 1
	list[i] = list[last]
	list[last] = nil
	return list[:last]
}
