// Package air keeps the light gases of a grid, as a sorted list of the tiles that have any.
package air

import (
	"cmp"
	"encoding/binary"
	"errors"
	"iter"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// MaxMB is the most of one gas that a tile holds. More is lost.
const MaxMB = 1_000_000_000

// Puff is all of one gas in one tile.
type Puff struct {
	key uint64 // the tile's order, and then a byte for the gas
	MB  int32
}

func keyOf(p space.Pos, gas space.Gas) uint64 { return space.Order(p)<<8 | uint64(gas) }

// Tile returns where the puff is.
func (p Puff) Tile() space.Pos { return space.Unpack(p.key >> 8) }

// Gas returns what it is.
func (p Puff) Gas() space.Gas { return space.Gas(p.key) }

// Air is all the gas in a grid. The zero Air has none.
type Air struct {
	puffs    []Puff // by key
	released []Puff // still to be merged into those
	spare    []Puff
	moving   [ways][]Puff
}

// Release adds a positive amount of gas to a tile.
func (a *Air) Release(p space.Pos, gas space.Gas, mB int32) {
	a.released = append(a.released, Puff{keyOf(p, gas), mB})
}

// Empty reports whether there is no gas.
func (a *Air) Empty() bool { return len(a.puffs)+len(a.released) == 0 }

// Puffs returns all the gas, from the bottom up. It is good until the next change.
func (a *Air) Puffs() []Puff {
	if len(a.released) > 0 {
		slices.SortFunc(a.released, func(x, y Puff) int { return cmp.Compare(x.key, y.key) })
		a.merge(a.released)
		a.released = a.released[:0]
	}
	return a.puffs
}

// In yields the gas in a box of the grid.
func (a *Air) In(box space.Box) iter.Seq[Puff] {
	return func(yield func(Puff) bool) {
		puffs := a.Puffs()
		first, _ := slices.BinarySearchFunc(puffs, keyOf(box.Min, 0), func(p Puff, key uint64) int { return cmp.Compare(p.key, key) })
		for _, p := range puffs[first:] {
			if p.key>>8 > space.Order(box.Max) || box.Contains(p.Tile()) && !yield(p) {
				return
			}
		}
	}
}

// merge adds some puffs, which are in order.
func (a *Air) merge(more []Puff) {
	merged, puffs := a.spare[:0], a.puffs
	for len(puffs)+len(more) > 0 {
		if len(puffs) == 0 || len(more) > 0 && more[0].key < puffs[0].key {
			puffs, more = more, puffs
		}
		if last := len(merged) - 1; last >= 0 && merged[last].key == puffs[0].key {
			merged[last].MB = min(merged[last].MB+puffs[0].MB, MaxMB)
		} else {
			merged = append(merged, puffs[0])
		}
		puffs = puffs[1:]
	}
	a.puffs, a.spare = merged, a.puffs
}

// Set replaces all the gas with a copy of what Puffs returned.
func (a *Air) Set(puffs []Puff) { a.puffs, a.released = append(a.puffs[:0], puffs...), a.released[:0] }

// Encode returns each puff as two varints: its key's difference from the last, and its mB.
func (a *Air) Encode() (encoded []byte) {
	var last uint64
	for _, p := range a.Puffs() {
		encoded, last = binary.AppendUvarint(binary.AppendUvarint(encoded, p.key-last), uint64(p.MB)), p.key
	}
	return encoded
}

// Decode reads what Encode wrote into an empty Air, and does not trust it.
func (a *Air) Decode(encoded []byte, bounds space.Box, gases int) error {
	for last := uint64(0); len(encoded) > 0; {
		step, n := binary.Uvarint(encoded)
		mB, m := binary.Uvarint(encoded[max(n, 0):])
		p := Puff{last + step, int32(mB)}
		if n <= 0 || m <= 0 || mB < 1 || mB > MaxMB || len(a.puffs) > 0 && p.key <= last ||
			p.key != keyOf(p.Tile(), p.Gas()) || !bounds.Contains(p.Tile()) || int(p.Gas()) >= gases {
			return errors.New("its gas is cut short, out of order or out of range")
		}
		a.puffs, last, encoded = append(a.puffs, p), p.key, encoded[n+m:]
	}
	return nil
}
