package body

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/machine"
)

// motion moves a world's bodies, a block at a time. No body's move depends on another's, so the order does not matter.
type motion struct {
	world  *ecs.World
	mover  *gravity.Mover
	crowd  *crowd
	blocks []*block
	awake  []int

	flights  []flight
	passages []passage // in this tick
}

// block is a cache of what is known of one of the world's BodyBlocks.
type block struct {
	memories [ecs.BlockSize]gravity.Memory
	still    int // ticks

	// It is asleep if a move changed none of its bodies, which then had this digest, and looked at this much of the grid.
	asleep bool
	digest uint64
	watch  fluidgrid.Watch
}

// stillTicks is how often a still block tries to sleep, which costs it a slow tick.
const stillTicks = 16

func motionOf(w *ecs.World) *motion {
	return ecs.Shared(w, func(w *ecs.World) *motion {
		mover, _ := gravity.NewMover(w.Grid, w.Gravity()) // the world has checked its rules
		return &motion{world: w, mover: mover, crowd: crowdOf(w)}
	})
}

// Motion is the system that moves every body, stops those that run into a creature, and brings along what is carried.
func Motion(w *ecs.World) func() {
	m, carry := motionOf(w), carrying(w)
	w.AwakeWhile(m.pending)
	return func() {
		if m.flights, m.passages = m.flights[:0], m.passages[:0]; len(m.findAwake()) > 0 {
			m.crowd.setOut()
			m.moveAwake()
			m.passages = m.crowd.intercept(m.flights, m.passages)
			slices.SortFunc(m.passages, func(a, b passage) int { return cmp.Compare(a.id, b.id) })
		}
		carry()
	}
}

// digestOf stands in for comparing each body with a copy, which would read twice as much memory.
func digestOf(bodies *ecs.BodyBlock) uint64 {
	return xxh3.Hash(unsafe.Slice((*byte)(unsafe.Pointer(bodies)), unsafe.Sizeof(*bodies)))
}

func (m *motion) findAwake() []int {
	wind := machine.Wind(m.world)
	windTurned := wind != m.mover.Wind
	m.awake, m.mover.Wind = m.awake[:0], wind
	for n, bodies := range m.world.BodyBlocks() {
		if n == len(m.blocks) {
			m.blocks = append(m.blocks, new(block))
		}
		if b := m.blocks[n]; !b.asleep || windTurned || m.world.Grid.Changed(&b.watch) || b.digest != digestOf(bodies) {
			b.asleep, m.awake = false, append(m.awake, n)
		}
	}
	return m.awake
}

func (m *motion) moveAwake() {
	for _, n := range m.awake {
		b, bodies := m.blocks[n], m.world.BodyBlocks()[n]
		if b.still%stillTicks == 1 && m.trySleep(b, bodies) {
			b.still = 0
			continue
		}
		if b.still++; !m.move(b, bodies) {
			b.still = 0
		}
	}
}

// move reports whether all the bodies are resting.
func (m *motion) move(b *block, bodies *ecs.BodyBlock) (resting bool) {
	resting, crowded := true, len(m.crowd.members) > 0
	for i := range bodies {
		body := &bodies[i]
		if body.ID == 0 {
			continue
		}
		start, nth := body.Position, -1
		if !m.mover.Coast(&body.Body, &b.memories[i]) {
			if hit, struck := m.mover.Move(&body.Body, &b.memories[i]); struck {
				nth, m.passages = len(m.passages), append(m.passages, passage{body: body, id: body.ID, hit: hit})
			}
		}
		if resting = resting && body.Resting; crowded && (nth >= 0 || mayHit(body)) {
			m.flights = append(m.flights, flight{body, start, nth})
		}
	}
	return resting
}

// trySleep moves a copy of each body, and puts the block to sleep if none changes.
func (m *motion) trySleep(b *block, bodies *ecs.BodyBlock) bool {
	m.world.Grid.Watch(&b.watch, func() {
		b.asleep = !slices.ContainsFunc(bodies[:], func(body ecs.Body) bool { return body.ID != 0 && (isSteered(&body.Body) || !m.stays(body.Body)) })
	})
	b.digest = digestOf(bodies)
	return b.asleep
}

// stays reports whether a move would leave a body as it is, if one that is steered were steered again.
func (m *motion) stays(body gravity.Body) bool {
	moved := body
	if isSteered(&body) {
		body.Mode, moved.Mode = gravity.WasSteered, gravity.Steered
	}
	m.mover.Move(&moved, nil)
	return moved == body
}

func isSteered(b *gravity.Body) bool {
	return b.Mode == gravity.Steered || b.Mode == gravity.WasSteered
}

// pending reports whether any body has just moved, or is about to.
func (m *motion) pending() bool {
	return slices.ContainsFunc(m.findAwake(), func(n int) bool {
		return slices.ContainsFunc(m.world.BodyBlocks()[n][:], func(body ecs.Body) bool { return body.ID != 0 && (!body.Resting || !m.stays(body.Body)) })
	})
}
