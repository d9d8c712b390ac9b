package machine

import (
	"bytes"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// Turn is one machine, in one tick.
type Turn struct {
	*components.MachineData
	Entry *donburi.Entry
}

// Outcome is how a turn went.
type Outcome struct {
	Status  components.Status
	Culprit fluidgrid.Pos
	// Again asks for a turn in the next tick, even if nothing has changed.
	Again bool
}

// Is returns an outcome for which the machine's own tile is responsible.
func (t Turn) Is(status components.Status) Outcome { return Because(status, t.Tile) }

// Because returns an outcome for which some tile is responsible.
func Because(status components.Status, culprit fluidgrid.Pos) Outcome {
	return Outcome{Status: status, Culprit: culprit}
}

// Runner gives the machines of one kind their turns, in the order of their IDs.
//
// After a turn that changes nothing, a machine sleeps until one of the runner's
// components or its components.Machine changes, or a part of the grid that the
// turn looked at. So a turn that goes by anything else, such as the tick, another
// entity or what a slice holds, must return Again. Config.StayAwake gives every
// machine every turn, to test that. One outside the world is Broken, and gets no turn.
type Runner[T comparable] struct {
	world     *ecs.World
	component *donburi.ComponentType[T]
	work      func(Turn, *T) Outcome
	machines  *ecs.Table[sleeper[T]]
	others    []otherComponent
	night     uint64 // grows whenever all must wake
}

// sleeper is what a machine's last turn found, and left as it was.
type sleeper[T comparable] struct {
	night   uint64 // 0 if it is awake
	machine components.MachineData
	data    T
	others  []byte // end to end
	watch   fluidgrid.Watch
}

// otherComponent is one whose type is not known, and so is compared by its memory.
type otherComponent struct {
	donburi.IComponentType
	size uintptr
}

func (c otherComponent) of(entry *donburi.Entry) []byte {
	return unsafe.Slice((*byte)(entry.Component(c.IComponentType)), c.size)
}

// NewRunner returns a runner for the machines that have a component, and any
// others that are given. Make it in a System, and return its Step.
func NewRunner[T comparable](w *ecs.World, component *donburi.ComponentType[T], work func(Turn, *T) Outcome, others ...donburi.IComponentType) *Runner[T] {
	types := append([]donburi.IComponentType{components.Machine, component}, others...)
	r := &Runner[T]{world: w, component: component, work: work, machines: ecs.NewTable[sleeper[T]](w, nil, types...), night: 1}
	for _, other := range others {
		r.others = append(r.others, otherComponent{other, other.Typ().Size()})
	}
	w.OnRestore(r.Wake)
	return r
}

// Wake gives every machine its next turn, for a change to something that they all go by.
func (r *Runner[T]) Wake() { r.night++ }

// Step gives a turn to each machine that is not asleep. One that changes the grid, or one of the runner's components as a timer does, keeps the world awake.
func (r *Runner[T]) Step() {
	for entry, s := range r.machines.All() {
		m, data := components.Machine.Get(entry), r.component.Get(entry)
		if s.night != r.night || !r.unchanged(s, entry, m, data) || r.world.Grid.Changed(&s.watch) {
			r.takeTurn(Turn{m, entry}, data, s)
		}
	}
}

func (r *Runner[T]) unchanged(s *sleeper[T], entry *donburi.Entry, m *components.MachineData, data *T) bool {
	return *m == s.machine && *data == s.data && r.othersUnchanged(s, entry)
}

func (r *Runner[T]) othersUnchanged(s *sleeper[T], entry *donburi.Entry) bool {
	rest, same := s.others, true
	for i := 0; same && i < len(r.others); i++ {
		rest, same = bytes.CutPrefix(rest, r.others[i].of(entry))
	}
	return same
}

func (r *Runner[T]) takeTurn(turn Turn, data *T, s *sleeper[T]) {
	s.night, s.machine, s.data, s.others = r.night, *turn.MachineData, *data, s.others[:0]
	for _, other := range r.others {
		s.others = append(s.others, other.of(turn.Entry)...)
	}
	outcome, archetype := turn.Is(components.Broken), turn.Entry.Archetype()
	wrote := r.world.Grid.Watch(&s.watch, func() {
		if r.world.Grid.Bounds().Contains(turn.Tile) {
			outcome = r.work(turn, data)
		}
		if (outcome.Status == components.Dry || outcome.Status == components.NoRoom) && r.world.Grid.Paused(outcome.Culprit) {
			outcome.Status = components.Paused
		}
	})
	turn.Status, turn.Culprit, turn.Signalled = outcome.Status, outcome.Culprit, turn.Signal > 0

	changed := !turn.Entry.Valid() || turn.Entry.Archetype() != archetype || *data != s.data || !r.othersUnchanged(s, turn.Entry)
	if wrote || changed {
		r.world.KeepAwake()
	}
	if outcome.Again || changed || *turn.MachineData != s.machine {
		s.night = 0
	}
}
