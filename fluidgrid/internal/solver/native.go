package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// electNativeFluids keeps the kernel on whichever fluid most of a sheet's pools
// are, so that a puddle of magma cannot keep a later flood off the fast path.
func (s *Solver) electNativeFluids() {
	for index := range s.stirring.all() {
		for _, sh := range s.own(index).sheets {
			if fluid, foreign := sh.commonestForeign(); foreign > 0 && foreign > sh.nativePools() {
				sh.setNative(fluid)
			}
		}
	}
}

// commonestForeign returns the fluid that most often makes up a whole pool, other than the sheet's own.
func (s *sheet) commonestForeign() (commonest space.Fluid, pools int) {
	if len(s.extras) == 0 {
		return 0, 0
	}
	var counts [space.MaxFluids]int
	for i := range s.extras {
		if layers := s.extras[i].layers; len(layers) == 1 {
			counts[layers[0].fluid]++
		}
	}
	for fluid, count := range counts {
		if count > pools {
			commonest, pools = space.Fluid(fluid), count
		}
	}
	return commonest, pools
}

func (s *sheet) nativePools() (count int) {
	for i := range s.spans {
		if c := s.cell(i); c.wet() && len(c.extra().layers) == 0 {
			count++
		}
	}
	return count
}

func (s *sheet) setNative(fluid space.Fluid) {
	for i := range s.spans {
		c := s.cell(i)
		switch layers := c.extra().layers; {
		case len(layers) == 0 && c.wet():
			e := c.needExtra()
			e.layers = append(e.layers, c.asLayer())
		case len(layers) == 1 && layers[0].fluid == fluid:
			c.extra().layers = layers[:0]
		}
		c.refresh()
	}
	s.fluid = fluid
}
