package solver

import "math/bits"

// portions deals out a total in proportion to weights that sum to whole. The
// shares are whole numbers that sum to the total, and any run of them is
// within 1 of its exact value.
type portions struct {
	total, whole  int64
	passed, dealt int64
}

func (p *portions) next(weight int64) int32 {
	p.passed += weight
	high, low := bits.Mul64(uint64(p.total), uint64(p.passed))
	due, _ := bits.Div64(high, low, uint64(p.whole))
	share := int64(due) - p.dealt
	p.dealt = int64(due)
	return int32(share)
}
