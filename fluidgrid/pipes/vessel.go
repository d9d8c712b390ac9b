package pipes

import (
	"cmp"

	"github.com/sluice/sluice/fluidgrid"
)

// Vessel is a machine as pipes see it. Its methods must not change the network.
// The pointers to Tank and Buffers are two.
type Vessel interface {
	// Stock says how it stands with one fluid. It must change nothing.
	Stock(fluid fluidgrid.Fluid) Stock
	// Receive hands it up to what it Wants. It returns how much it took, and the rest stays where it was.
	Receive(fluid fluidgrid.Fluid, mB int) (taken int)
	// Give takes from it up to what it Offers, which is a promise: that has been delivered already.
	Give(fluid fluidgrid.Fluid, mB int)
}

// Stock is a vessel's standing with one fluid, in mB.
type Stock struct {
	Holds  int // in all: this spills if the machine is removed
	Offers int // at its outputs
	Wants  int // at its inputs
	// Stores means that it offers what it has taken in. If it has an input and an output on one
	// segment, it then takes only what the others leave, and nothing from itself or its like.
	Stores bool
}

// DefaultCapacity is the mB that a Capacity of 0 stands for.
const DefaultCapacity = 1000

func room(capacity, mB int) int { return max(cmp.Or(capacity, DefaultCapacity)-mB, 0) }

// Tank holds one fluid at a time, and takes another once it is empty. With Shut it is a valve, and with Fluids a filter.
type Tank struct {
	Fluid    fluidgrid.Fluid // if MB is over 0
	MB       int
	Capacity int      // 0 means DefaultCapacity
	Fluids   FluidSet // that it takes in
	Shut     bool     // it neither takes nor gives
}

// Stock implements Vessel.
func (t *Tank) Stock(fluid fluidgrid.Fluid) (s Stock) {
	if t.MB > 0 && t.Fluid != fluid {
		return s
	}
	if s.Holds = t.MB; t.Shut {
		return s
	}
	if s.Offers, s.Stores = t.MB, true; t.Fluids.Allows(fluid) {
		s.Wants = room(t.Capacity, t.MB)
	}
	return s
}

// Receive implements Vessel.
func (t *Tank) Receive(fluid fluidgrid.Fluid, mB int) int {
	t.Fluid, t.MB = fluid, t.MB+mB
	return mB
}

// Give implements Vessel.
func (t *Tank) Give(_ fluidgrid.Fluid, mB int) { t.MB -= mB }

// Buffers is a machine's fixed stores. Several may be of one fluid, and the first fills and empties first.
type Buffers [8]Buffer

// Buffer is a store of one fluid. The zero Buffer is not in use.
type Buffer struct {
	Fluid    fluidgrid.Fluid `cbor:",omitempty"`
	MB       int             `cbor:",omitempty"`
	Capacity int             `cbor:",omitempty"` // 0 means DefaultCapacity
	In, Out  bool            `cbor:",omitempty"` // the machine's inputs fill it; its outputs empty it
}

// Room returns the mB that would fill it.
func (b *Buffer) Room() int { return room(b.Capacity, b.MB) }

func (b *Buffer) stock(fluid fluidgrid.Fluid) (s Stock) {
	if b.Fluid != fluid {
		return s
	}
	if s.Holds = max(b.MB, 0); b.Out {
		s.Offers = s.Holds
	}
	if b.In {
		s.Wants, s.Stores = b.Room(), b.Out
	}
	return s
}

// Stock implements Vessel.
func (b *Buffers) Stock(fluid fluidgrid.Fluid) (sum Stock) {
	for i := range b {
		s := b[i].stock(fluid)
		sum = Stock{sum.Holds + s.Holds, sum.Offers + s.Offers, sum.Wants + s.Wants, sum.Stores || s.Stores}
	}
	return sum
}

// Receive implements Vessel.
func (b *Buffers) Receive(fluid fluidgrid.Fluid, mB int) (taken int) {
	for i := 0; i < len(b) && taken < mB; i++ {
		part := min(b[i].stock(fluid).Wants, mB-taken)
		b[i].MB, taken = b[i].MB+part, taken+part
	}
	return taken
}

// Give implements Vessel.
func (b *Buffers) Give(fluid fluidgrid.Fluid, mB int) {
	for i := 0; i < len(b) && mB > 0; i++ {
		part := min(b[i].stock(fluid).Offers, mB)
		b[i].MB, mB = b[i].MB-part, mB-part
	}
}
