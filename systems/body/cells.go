package body

import (
	"math/bits"

	"github.com/sluice/sluice/fluidgrid"
)

// cells is a spatial hash of some numbered things. A cell is eight levels of one column.
type cells struct {
	heads []int32 // by bucket: 1 + a thing
	links []cellLink
}

type cellLink struct {
	cell           uint64 // 0 if the thing is in none
	previous, next int32
}

const cellLevels = 3 // as a shift

// cellOf folds tiles that are far outside the world on to others, which only adds to the candidates.
func cellOf(x, y, level int) uint64 {
	return 1<<48 | uint64(uint16(x)) | uint64(uint16(y))<<16 | uint64(uint16(level))<<32
}

// bucket keeps a row of columns together in memory.
func (c *cells) bucket(cell uint64) *int32 {
	return &c.heads[(cell+(cell>>16)*0x9e3779b97f4a7c15>>32)&uint64(len(c.heads)-1)]
}

// reset empties it, with room for some things.
func (c *cells) reset(things int) {
	c.heads = append(c.heads[:0], make([]int32, 2<<bits.Len(uint(things)))...)
	c.links = append(c.links[:0], make([]cellLink, things)...)
}

func (c *cells) put(thing int, tile fluidgrid.Pos) {
	if cell := cellOf(tile.X, tile.Y, tile.Z>>cellLevels); c.links[thing].cell != cell {
		c.remove(thing)
		head := c.bucket(cell)
		if c.links[thing] = (cellLink{cell: cell, next: *head}); *head != 0 {
			c.links[*head-1].previous = int32(thing + 1)
		}
		*head = int32(thing + 1)
	}
}

func (c *cells) remove(thing int) {
	l := c.links[thing]
	switch {
	case l.cell == 0:
		return
	case l.previous == 0:
		*c.bucket(l.cell) = l.next
	default:
		c.links[l.previous-1].next = l.next
	}
	if c.links[thing].cell = 0; l.next != 0 {
		c.links[l.next-1].previous = l.previous
	}
}

// shared reports whether a thing may have company in its cell.
func (c *cells) shared(thing int) bool { return c.links[thing].previous|c.links[thing].next != 0 }

// anyWith tries a few of the things that may be in a thing's cell, itself among them.
func (c *cells) anyWith(thing int, test func(other int) bool) bool {
	const few = 8
	for next, tried := *c.bucket(c.links[thing].cell), 0; next != 0 && tried < few; next, tried = c.links[next-1].next, tried+1 {
		if test(int(next - 1)) {
			return true
		}
	}
	return false
}

// near visits, once each and in no set order, at least the things that are between two corners. It costs the smaller of the box and their number.
func (c *cells) near(least, most fluidgrid.Pos, visit func(thing int)) {
	low, high := least.Z>>cellLevels, most.Z>>cellLevels
	if int64(most.X-least.X+1)*int64(most.Y-least.Y+1)*int64(high-low+1) > int64(len(c.links)) {
		for thing := range c.links {
			if c.links[thing].cell != 0 {
				visit(thing)
			}
		}
		return
	}
	for level := low; level <= high; level++ {
		for y := least.Y; y <= most.Y; y++ {
			for x := least.X; x <= most.X; x++ {
				cell := cellOf(x, y, level)
				for next := *c.bucket(cell); next != 0; next = c.links[next-1].next {
					if c.links[next-1].cell == cell {
						visit(int(next - 1))
					}
				}
			}
		}
	}
}
