package machine

import (
	"cmp"
	"iter"

	"github.com/sluice/sluice/fluidgrid"
)

// Route yields the tiles of a hose or a pipe, both ends included: straight up or down to a level, along X, along Y, and straight to the end.
func Route(start, end fluidgrid.Pos, level int) iter.Seq[fluidgrid.Pos] {
	return func(yield func(fluidgrid.Pos) bool) {
		p := start
		walk := func(axis *int, to int) bool {
			for ; *axis != to; *axis += cmp.Compare(to, *axis) {
				if !yield(p) {
					return false
				}
			}
			return true
		}
		if walk(&p.Z, level) && walk(&p.X, end.X) && walk(&p.Y, end.Y) && walk(&p.Z, end.Z) {
			yield(p)
		}
	}
}
