package landscape

import "github.com/sluice/sluice/fluidgrid"

// Generate returns land of size.X by size.Y columns that falls, by hills and valleys, from
// about size.Z levels in the west to nothing in the east. A sea on its east edge gives it a coast.
func Generate(size fluidgrid.Pos, seed uint64) (*Heightmap, error) {
	if err := fluidgrid.CheckSize(size); err != nil {
		return nil, err
	}
	h := &Heightmap{X: size.X, Y: size.Y, Heights: make([]int32, 0, size.X*size.Y)}
	for x, y := range h.area().Columns() {
		noise := func(period, octave int) int {
			return Noise(x, y, period, uint32(seed)^uint32(seed>>32)+uint32(octave)*0x9E37)
		}
		inland := 1000 - 1000*x/size.X
		ridges := 1000 - 2*min(noise(61, 1), 1000-noise(61, 1))
		relief := (5*ridges + 3*noise(29, 2) + 2*noise(13, 3) + noise(6, 4)) / 11
		h.Heights = append(h.Heights, int32(size.Z*(550*inland+relief*(100+350*inland/1000))/1000))
	}
	return h, nil
}

// Ease rises smoothly from 0 to 1,000 as n goes from 0 to a positive span.
func Ease(n, span int) int {
	t := min(max(1000*n/max(span, 1), 0), 1000)
	return t * t / 1000 * (3000 - 2*t) / 1000
}

// Noise varies smoothly between 0 and 1,000, about once in a period, over coordinates that are not negative.
func Noise(x, y, period int, seed uint32) int {
	period = max(period, 1)
	corner := func(dx, dy int) int {
		h := (uint32(x/period+dx)*0x9E3779B1 ^ uint32(y/period+dy)*0x85EBCA77 ^ seed*0xC2B2AE3D) * 0x27D4EB2F
		return int((h ^ h>>15) * 0x2C1B3C6D >> 16 % 1001)
	}
	mix := func(a, b, n int) int { return a + (b-a)*Ease(n%period, period)/1000 }
	return mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
}
