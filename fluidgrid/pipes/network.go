package pipes

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/sluice/sluice/fluidgrid"
)

// Why a pipe is refused, for errors.Is. Each error goes on to name the points or the tiers.
var (
	ErrNoPoint     = errors.New("no such point")
	ErrNoPipe      = errors.New("no such pipe")
	ErrSamePoint   = errors.New("a point cannot be joined to itself")
	ErrJoined      = errors.New("a pipe already joins them")
	ErrUnlikeTiers = errors.New("unlike tiers")
)

// Network is points and the pipes between them, with IDs of the caller's choosing.
// A call that returns an error has changed nothing.
type Network[ID cmp.Ordered] struct {
	fluids   []fluidgrid.FluidDef
	vesselOf func(machine ID) Vessel
	nodes    map[ID]*node[ID]
	links    map[ID]*link[ID]

	working []*segment[ID] // those with inputs and outputs
	untidy  []*segment[ID] // those whose ends have changed since
	walks   [2]walk[ID]
	walked  uint64
}

// New returns an empty network for a table of fluids. It calls vesselOf in each
// round, for each machine that is on a segment; that may return nil.
func New[ID cmp.Ordered](fluids []fluidgrid.FluidDef, vesselOf func(machine ID) Vessel) *Network[ID] {
	return &Network[ID]{fluids: fluids, vesselOf: vesselOf, nodes: map[ID]*node[ID]{}, links: map[ID]*link[ID]{}}
}

// Add adds a point. The network keeps the pointer, and writes the Rota.
func (n *Network[ID]) Add(id ID, point *Point[ID]) error {
	if point == nil || point.Role > Output || n.nodes[id] != nil {
		return fmt.Errorf("%w: point %v is nil, has no such role, or has been added already", fluidgrid.ErrInvalid, id)
	}
	n.nodes[id] = &node[ID]{Point: point, id: id}
	return nil
}

// Remove takes away a point, and its pipes.
func (n *Network[ID]) Remove(id ID) error {
	point, err := n.find(id)
	if err != nil {
		return err
	}
	for len(point.links) > 0 {
		n.cut(point.links[len(point.links)-1])
	}
	delete(n.nodes, id)
	return nil
}

func (n *Network[ID]) find(id ID) (*node[ID], error) {
	if point := n.nodes[id]; point != nil {
		return point, nil
	}
	return nil, fmt.Errorf("%w: %v has been removed, or never was one", ErrNoPoint, id)
}

// Check returns the error that Connect would for a pipe.
func (n *Network[ID]) Check(pipe Pipe[ID]) error {
	from, fromErr := n.find(pipe.From)
	to, toErr := n.find(pipe.To)
	if err := cmp.Or(fromErr, toErr, pipe.Tier.Check()); err != nil {
		return err
	}
	if from == to {
		return fmt.Errorf("%w: %v", ErrSamePoint, from.id)
	}
	if _, joined := n.Between(pipe.From, pipe.To); joined {
		return fmt.Errorf("points %v and %v: %w", pipe.From, pipe.To, ErrJoined)
	}
	for _, s := range [...]*segment[ID]{from.segment, to.segment} {
		if s != nil && s.tier != pipe.Tier {
			return unlike(pipe.Tier, s.tier)
		}
	}
	return nil
}

// Connect adds a pipe. If that merges two segments, it costs the size of the smaller.
func (n *Network[ID]) Connect(id ID, pipe Pipe[ID]) error {
	if err := n.Check(pipe); err != nil {
		return err
	}
	if n.links[id] != nil {
		return fmt.Errorf("%w: pipe %v has been added already", fluidgrid.ErrInvalid, id)
	}
	l := &link[ID]{id: id, nodes: [2]*node[ID]{n.nodes[pipe.From], n.nodes[pipe.To]}}
	n.merge(l.nodes[0], l.nodes[1], pipe.Tier)
	l.attach()
	n.links[id] = l
	return nil
}

// Disconnect takes away a pipe. That costs the size of the smaller side or, in a loop, of the way round.
func (n *Network[ID]) Disconnect(id ID) error {
	l := n.links[id]
	if l == nil {
		return fmt.Errorf("%w: %v", ErrNoPipe, id)
	}
	n.cut(l)
	return nil
}

func (n *Network[ID]) cut(l *link[ID]) {
	delete(n.links, l.id)
	l.detach()
	n.split(l.nodes[0], l.nodes[1])
}

// Pipes yields each pipe at a point, and the point at its other end, in no set order. The loop must not change the network.
func (n *Network[ID]) Pipes(point ID) iter.Seq2[ID, ID] {
	return func(yield func(pipe, beyond ID) bool) {
		near := n.nodes[point]
		for i := 0; near != nil && i < len(near.links); i++ {
			if l := near.links[i]; !yield(l.id, l.beyond(near).id) {
				return
			}
		}
	}
}

// Between returns the pipe that runs straight from one point to another, either way.
func (n *Network[ID]) Between(a, b ID) (pipe ID, ok bool) {
	if x, y := n.nodes[a], n.nodes[b]; x != nil && y != nil && len(y.links) < len(x.links) {
		a, b = b, a
	}
	for pipe, beyond := range n.Pipes(a) {
		if beyond == b {
			return pipe, true
		}
	}
	return pipe, false
}

// Joined reports whether two points are in one segment.
func (n *Network[ID]) Joined(a, b ID) bool {
	x, y := n.nodes[a], n.nodes[b]
	return x != nil && y != nil && (x == y || x.segment != nil && x.segment == y.segment)
}
