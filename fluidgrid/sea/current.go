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
// with depth, and turned along coasts. The sea is water under the open sky that passes Grid.IsSea. Anywhere else, and
// outside the world, it is 0: the current of a river or a lake is its real flow, which Grid.Drift gives.
func Current(grid *fluidgrid.Grid, tile fluidgrid.Pos, wind Wind) (east, south int32) {
	pool, fluid := grid.Drift(tile)
	if !grid.IsSea(tile) || !isOpenWater(grid, tile, pool, fluid) {
		return 0, 0
	}
	eastward, southward := offshore(tile, wind)
	x := axis{eastward, toBank(grid, tile, pool, downstream(fluidgrid.East, eastward))}
	y := axis{southward, toBank(grid, tile, pool, downstream(fluidgrid.South, southward))}

	below, size := max(int(pool.Surface)-(tile.Z+1)*fluidgrid.Full, 0), grid.Size()
	weaken := func(speed, thickness int) int32 {
		return int32(min(thickness-1, 1) * speed * halfAtDepth / (halfAtDepth + below))
	}
	return weaken(x.turned(y), size.X), weaken(y.turned(x), size.Y)
}

// offshore returns the current at the surface, far from any coast.
func offshore(tile fluidgrid.Pos, wind Wind) (east, south int) {
	x, y := int64(2*tile.X+1)*turn/(4*gyreTiles), int64(2*tile.Y+1)*turn/(4*gyreTiles)
	way, drift := fluidgrid.Pos{}.Toward(wind.Toward), galeDrift*wind.strength()/StrongestWind
	return int(gyreSpeed*sine(x)*sine(y+turn/4)/1e6) + way.X*drift, int(-gyreSpeed*sine(x+turn/4)*sine(y)/1e6) + way.Y*drift
}

func downstream(forward fluidgrid.Direction, speed int) fluidgrid.Direction {
	if speed < 0 {
		return forward.Opposite()
	}
	return forward
}

// axis is the part of a current that runs east, or south.
type axis struct {
	speed int
	room  int // the tiles of water downstream, up to offing
}

// turned returns the speed that coasts leave it. What one takes from the other axis comes to this, unless there is a coast here too.
func (a axis) turned(other axis) int {
	gained := max(other.speed, -other.speed) * (offing - other.room) / offing
	if a.speed < 0 {
		gained = -gained
	}
	return (a.speed + gained) * a.room / offing
}
