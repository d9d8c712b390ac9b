package solver

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/kelindar/bitmap"
)

// chunkSet is a set of chunk indices. It keeps a count so that an empty set
// costs nothing to walk, however large the world.
type chunkSet struct {
	bits  bitmap.Bitmap
	count int
}

func newChunkSet(chunks int) chunkSet {
	var set chunkSet
	set.bits.Grow(uint32(chunks))
	return set
}

func (c *chunkSet) has(index int) bool { return c.bits.Contains(uint32(index)) }

func (c *chunkSet) add(index int) {
	if !c.has(index) {
		c.bits.Set(uint32(index))
		c.count++
	}
}

func (c *chunkSet) remove(index int) {
	if c.has(index) {
		c.bits.Remove(uint32(index))
		c.count--
	}
}

func (c *chunkSet) set(index int, member bool) {
	if member {
		c.add(index)
	} else {
		c.remove(index)
	}
}

func (c *chunkSet) clear() {
	if c.count > 0 {
		clear(c.bits) // Bitmap.Clear would drop the words as well
		c.count = 0
	}
}

func (c *chunkSet) clone() chunkSet { return chunkSet{slices.Clone(c.bits), c.count} }

// copy takes the members of a set of the same size.
func (c *chunkSet) copy(from *chunkSet) {
	copy(c.bits, from.bits)
	c.count = from.count
}

// all yields the members in order. The loop may remove the member it is given.
func (c *chunkSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; c.count > 0 && i < len(c.bits); i++ {
			for word := c.bits[i]; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
