package sea

import "github.com/sluice/sluice/fluidgrid"

// Wind is what drives the swell and the drift. The zero Wind is a calm.
type Wind struct {
	Strength int                 // from 0 to StrongestWind; any other counts as the nearer of those
	Toward   fluidgrid.Direction // modulo 4
}

// StrongestWind is a gale.
const StrongestWind = 100

func (w Wind) strength() int { return min(max(w.Strength, 0), StrongestWind) }

// HighestSwell is the most mB that a swell stands over the level, or under it.
const HighestSwell = 800

const (
	calmSwell = 80 // on the sea with no wind, and on a lake in a gale
	// A swell has its full height in water this deep, and this many tiles from a bank.
	deep, offing = 4 * fluidgrid.Full, 6
	// Units is the width of a tile, in the places that Wave takes.
	Units = 100_000
)

// Swell returns the mB by which the surface stands off its level, at a place in Units, for the pool that is at or under some level there.
// It is never further off than HighestSwell. Outside the world it is 0.
func Swell(grid *fluidgrid.Grid, east, south int32, level int, tick int64, wind Wind) int {
	if east < 0 || south < 0 {
		return 0
	}
	return Amplitude(grid, fluidgrid.Pos{X: int(east / Units), Y: int(south / Units), Z: level}, wind) * Wave(east, south, tick, wind) / 1000
}

// Amplitude returns the most mB of swell on the pool that a tile is in or over. It is 0 under a roof,
// beside a bank, outside the world, and for any fluid but water. What does not pass Grid.IsSea has a tenth as much in a gale, and none in a calm.
func Amplitude(grid *fluidgrid.Grid, tile fluidgrid.Pos, wind Wind) int {
	pool, fluid := grid.Drift(tile)
	height := calmSwell * wind.strength() / StrongestWind
	if grid.IsSea(tile) {
		height = calmSwell + (HighestSwell-calmSwell)*wind.strength()/StrongestWind
	}
	if height == 0 || !isOpenWater(grid, tile, pool, fluid) {
		return 0
	}
	clearance := offing
	for d := range fluidgrid.Direction(4) {
		clearance = min(clearance, toBank(grid, tile, pool, d))
	}
	return height * min(int(pool.Surface-pool.Floor), deep) / deep * clearance / offing
}

func isOpenWater(grid *fluidgrid.Grid, tile fluidgrid.Pos, pool fluidgrid.Drift, fluid fluidgrid.Fluid) bool {
	return pool.Surface > 0 && fluid == fluidgrid.Water && grid.OpenFloor(tile) == int(pool.Floor)
}

// toBank returns the tiles of water, up to offing, from the surface of a pool one way. Only a side that is a wall is a bank.
func toBank(grid *fluidgrid.Grid, from fluidgrid.Pos, pool fluidgrid.Drift, d fluidgrid.Direction) int {
	from.Z = int(max(pool.Surface-fluidgrid.Full/2, pool.Floor) / fluidgrid.Full)
	for tiles := range offing {
		if from = from.Toward(d); !grid.Bounds().Contains(from) && !grid.Edges().Are(fluidgrid.WallEdge, grid.Size())[d] {
			break
		}
		if next, _ := grid.Drift(from); next.Surface == 0 {
			return tiles
		}
	}
	return offing
}

// trains are the waves that make up a swell: their share in thousandths, their crests in 1,024 tiles
// downwind and across, and their period in ticks. Each goes at the speed of its length in deep water.
var trains = [...]struct{ share, along, across, period int64 }{{550, 43, 6, 78}, {300, 71, -37, 57}, {150, 97, 89, 44}}

// Wave returns the shape of the swell, from -1,000 to 1,000, at a place in Units. It runs downwind, and is defined for any place and tick.
func Wave(east, south int32, tick int64, wind Wind) int {
	way := fluidgrid.Pos{}.Toward(wind.Toward)
	along, across := int64(east)*int64(way.X)+int64(south)*int64(way.Y), int64(south)*int64(way.X)-int64(east)*int64(way.Y)
	var sum int64
	for _, t := range trains {
		sum += t.share * sine((along*t.along+across*t.across)*turn/(1024*Units)-tick%t.period*turn/t.period)
	}
	return int(sum / 1000)
}

// turn is the angle of a whole circle.
const turn = 1 << 12

// sine is Bhaskara's, from -1,000 to 1,000.
func sine(angle int64) int64 {
	const half = turn / 2
	x := angle & (half - 1)
	value := 16_000 * x * (half - x) / (5*half*half - 4*x*(half-x))
	if angle&half != 0 {
		return -value
	}
	return value
}
