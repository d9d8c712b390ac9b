package kernel

// kinetic returns v²/2g, in mB, for the fluid that enters a cell along one axis.
// A thin sheet entering a deep pool shares its momentum with the whole depth,
// so the speed is at most the inflow over that depth. perDepth is 1<<24 / depth.
func kinetic(inflow, inVelocity, perDepth int32) int32 {
	speed := max(min(inVelocity>>10, inflow*perDepth>>12), 0) // 1<<12 is a tile a sub-step
	return speed * speed * 319 >> 16
}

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
	row.KineticEast[x] = kinetic(max(fromWest, fromEast), max(row.VelocityEast[x-1], -row.VelocityEast[x]), perDepth)
	row.KineticSouth[x] = kinetic(max(fromNorth, fromSouth), max(north.VelocitySouth[x], -row.VelocitySouth[x]), perDepth)

	return moved > 0, depth > 0
}
