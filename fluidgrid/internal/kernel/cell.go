package kernel

// maxShare keeps the sum of the pulls on a face within an int32.
const maxShare = 383

// MaxPull bounds a cell's pull on one face.
const MaxPull = 1<<30 - 1

// share returns the part of a cell that an inflow renewed, in 1024ths. perDepth is 1<<24 over the cell's depth.
func share(inflow, perDepth int32) int32 { return min(max(inflow, 0)*perDepth>>14, maxShare) }

// Pull returns what Apply would have added to a cell's pull on one face, had
// some mB come in with a velocity that is greater than the face's by lag.
func Pull(inflow, depth, lag int32) int32 { return share(inflow, perDepthOf(depth)) * lag }

func perDepthOf(depth int32) int32 { return quotient(1<<24, max(depth, 1)) }

// pulls is advection along one axis: fluid that enters by one face draws the
// opposite face towards its own velocity. Mixing by shares conserves momentum,
// so a flood front keeps its speed, and a thin sheet barely moves a deep lake.
// What is gained from the other axis brings none, and brakes the outflow;
// without that a bend would make momentum for nothing, and could drive a loop for ever.
func pulls(fromBehind, fromAhead, fromAside, behind, ahead, perDepth int32) (onAhead, onBehind int32) {
	lag, aside := behind-ahead, share(fromAside, perDepth)
	return share(fromBehind, perDepth)*lag - aside*max(ahead, 0), -(share(fromAhead, perDepth)*lag + aside*min(behind, 0))
}

// applyLane is Apply for one cell. A face's flow is one integer that the cell
// on one side loses and the other gains, which is why volume is exact.
func applyLane(north, row *Row, x int) (moved, wet bool) {
	fromWest, fromEast := row.FlowEast[x-1], -row.FlowEast[x]
	fromNorth, fromSouth := north.FlowSouth[x], -row.FlowSouth[x]

	gainX, gainY := fromWest+fromEast, fromNorth+fromSouth
	level := row.Level[x] + gainX + gainY
	unrest := abs(fromWest) + abs(fromEast) + abs(fromNorth) + abs(fromSouth)
	row.Level[x], row.Unrest[x] = level, max(row.Unrest[x], unrest)

	depth := level - row.Bed[x]
	perDepth := perDepthOf(depth)
	row.PullEast[x], row.PullWest[x] = pulls(fromWest, fromEast, gainY, row.VelocityEast[x-1], row.VelocityEast[x], perDepth)
	row.PullSouth[x], row.PullNorth[x] = pulls(fromNorth, fromSouth, gainX, north.VelocitySouth[x], row.VelocitySouth[x], perDepth)

	return unrest > 0, depth > 0
}
