package kernel

// shareMask is the low bits of an inflow, which hold the share of the cell that
// it renewed, in 1024ths. The rest is its velocity, to which they are only noise.
const shareMask = 511

// inflow describes the fluid that entered a cell along one axis, from behind or
// from ahead. perDepth is 1<<24 over the cell's depth.
func inflow(fromBehind, fromAhead, velocityBehind, velocityAhead, perDepth int32) int32 {
	behind := fromBehind > fromAhead
	speed := max(pick(behind, velocityBehind, -velocityAhead), 0)
	share := min(max(max(fromBehind, fromAhead), 0)*perDepth>>14, shareMask)
	return pick(share > 0, along(speed & ^shareMask + share, fromBehind-fromAhead), 0)
}

// pull returns 1024 times what an inflow adds to the velocity of a face beside
// it. Mixing by shares conserves momentum: a flood front keeps its speed, and a
// thin sheet barely moves a deep lake.
func pull(inflow, velocity int32) int32 { return abs(inflow) & shareMask * (inflow - velocity) }

// applyLane is Apply for one cell. A face's flow is one integer that the cell
// on one side loses and the other gains, which is why volume is exact.
func applyLane(north, row *Row, x int) (restless, wet bool) {
	fromWest, fromEast := row.FlowEast[x-1], -row.FlowEast[x]
	fromNorth, fromSouth := north.FlowSouth[x], -row.FlowSouth[x]

	level := row.Level[x] + fromWest + fromEast + fromNorth + fromSouth
	moved := abs(fromWest) + abs(fromEast) + abs(fromNorth) + abs(fromSouth)
	row.Level[x], row.Unrest[x] = level, max(row.Unrest[x], moved)

	depth := level - row.Bed[x]
	perDepth := quotient(1<<24, max(depth, 1))
	row.InflowEast[x] = inflow(fromWest, fromEast, row.VelocityEast[x-1], row.VelocityEast[x], perDepth)
	row.InflowSouth[x] = inflow(fromNorth, fromSouth, north.VelocitySouth[x], row.VelocitySouth[x], perDepth)

	return moved > 0, depth > 0
}
