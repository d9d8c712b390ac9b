package sea

import "github.com/sluice/sluice/fluidgrid"

// Speeds are in Units a tick.
const (
	gyreSpeed   = 1500 // 0.3 tiles a second
	galeDrift   = 2500
	gyreTiles   = 64                 // across one
	halfAtDepth = 4 * fluidgrid.Full // the current is half as strong this far down
)

// Current returns the Units a tick at which the sea sets east and south in a tile: gyres and the wind's drift, weaker
// with depth, and turned along coasts. Anywhere else it is 0, since the current there is the real flow: see Grid.Drift.
func Current(grid *fluidgrid.Grid, tile fluidgrid.Pos, wind Wind) (east, south int32) {
	pool, _ := grid.Drift(tile)
	if pool.Surface == 0 || !grid.IsSea(pool.Floor, pool.Surface) {
		return 0, 0
	}
	x, y := int64(2*tile.X+1)*turn/(4*gyreTiles), int64(2*tile.Y+1)*turn/(4*gyreTiles)
	way, drift := fluidgrid.Pos{}.Toward(wind.Toward), galeDrift*wind.strength()/StrongestWind
	eastward := int(gyreSpeed*sine(x)*sine(y+turn/4)/1e6) + way.X*drift
	southward := int(-gyreSpeed*sine(x+turn/4)*sine(y)/1e6) + way.Y*drift

	// What a coast takes from one way goes to the other, unless there is a coast there too.
	unblocked := func(speed int, forward fluidgrid.Direction) int {
		if speed < 0 {
			forward = forward.Opposite()
		}
		return speed * toBank(grid, tile, pool, forward) / offing
	}
	turned := func(own, other int, forward, aside fluidgrid.Direction) int {
		lost := max(other, -other) - max(unblocked(other, aside), -unblocked(other, aside))
		if own < 0 {
			lost = -lost
		}
		return unblocked(own+lost, forward)
	}
	below, size := max(int(pool.Surface)-(tile.Z+1)*fluidgrid.Full, 0), grid.Size()
	weaken := func(speed, thickness int) int32 {
		return int32(min(thickness-1, 1) * speed * halfAtDepth / (halfAtDepth + below))
	}
	return weaken(turned(eastward, southward, fluidgrid.East, fluidgrid.South), size.X), weaken(turned(southward, eastward, fluidgrid.South, fluidgrid.East), size.Y)
}
