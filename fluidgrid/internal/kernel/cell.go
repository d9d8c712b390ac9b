package kernel

// share returns the part of a cell that an inflow renewed, in 1024ths, up to a
// half. perDepth is 1<<24 over the cell's depth.
func share(inflow, perDepth int32) int32 { return min(max(inflow, 0)*perDepth>>14, 511) }

// Pull returns what Apply would have made a cell's pull on one face, had some
// mB come in by the opposite one. Lag is that face's velocity less this one's.
func Pull(inflow, depth, lag int32) int32 { return share(inflow, perDepthOf(depth)) * lag }

func perDepthOf(depth int32) int32 { return quotient(1<<24, max(depth, 1)) }

// applyLane is Apply for one cell. A face's flow is one integer that the cell
// on one side loses and the other gains, which is why volume is exact.
func applyLane(north, row *Row, x int) (moved, wet bool) {
	fromWest, fromEast := row.FlowEast[x-1], -row.FlowEast[x]
	fromNorth, fromSouth := north.FlowSouth[x], -row.FlowSouth[x]

	level := row.Level[x] + fromWest + fromEast + fromNorth + fromSouth
	unrest := abs(fromWest) + abs(fromEast) + abs(fromNorth) + abs(fromSouth)
	row.Level[x], row.Unrest[x] = level, max(row.Unrest[x], unrest)

	depth := level - row.Bed[x]
	perDepth := perDepthOf(depth)

	// Advection: fluid that enters by one face draws the opposite face towards
	// its own velocity. Mixing by shares conserves momentum, so a flood front
	// keeps its speed, and a thin sheet barely moves a deep lake.
	lag := row.VelocityEast[x-1] - row.VelocityEast[x]
	row.PullEast[x], row.PullWest[x] = share(fromWest, perDepth)*lag, share(fromEast, perDepth)*-lag
	lag = north.VelocitySouth[x] - row.VelocitySouth[x]
	row.PullSouth[x], row.PullNorth[x] = share(fromNorth, perDepth)*lag, share(fromSouth, perDepth)*-lag

	return unrest > 0, depth > 0
}
