package kernel

// SubSteps is how many times a tick the kernel runs. With one, deep water is unstable.
const SubSteps = 2

// Gravity is the velocity that 1 mB of head adds in a sub-step: 9.81 tiles/s²
// at 20 ticks a second.
const Gravity = 26

// TileASubStep is a velocity.
const TileASubStep = 1 << 22

// Ledge is the greatest drop, in mB, that fluid takes as a sheet. Past it, fluid falls as a stream.
const Ledge = 1000

const (
	// maxSpeed is a quarter of a tile a sub-step, so that four faces cannot overdraw a cell.
	maxSpeed = 1 << 20
	// maxDepth caps the depth that flows, in mB, and with it the speed of waves.
	maxDepth = 12000
	// stiction is lost every sub-step. It outweighs 1 mB of head, so that a
	// levelled pool, uneven by its remainder, is exactly at rest.
	stiction = 40
	// shallow is the depth, in mB, under which the bed drags harder.
	shallow = 96
	// deepDrag is the part of the speed, in 4096ths, that deep fluid loses each sub-step.
	deepDrag = 1
)

// Fluid is how one fluid moves in one sub-step.
type Fluid struct {
	Gravity       int32 // the constant Gravity, or 0 for no momentum
	Seep          int32 // the sixteenths of a difference in depth that cross at once
	Film, Trickle int32 // the mB that must stand over a sill to start a flow, and to keep one going
}

// Side is what a face sees of the cell on one side of it.
type Side struct{ Level, Bed, Pull int32 }

// Face advances one face by a sub-step. It returns the new velocity and the mB
// that cross from near to far, at most a quarter of what stands over the sill.
func Face(f *Fluid, near, far Side, velocity int32) (newVelocity, flow int32) {
	sill := max(near.Bed, far.Bed)
	nearDepth, farDepth := max(near.Level-sill, 0), max(far.Level-sill, 0)
	drop := near.Level - far.Level

	// Advection may brake a flow or help it downhill. If it could drive fluid
	// uphill it would add energy at every step in the ground.
	pull := near.Pull + far.Pull
	harmless := along(drop, pull) > -1 || along(velocity, pull) < 0
	pushed := velocity + drop*f.Gravity + pick(harmless, along(abs(pull)>>10, pull), 0)

	depth := min(pick(pushed > 0, nearDepth, farDepth), maxDepth)
	speed := min(abs(pushed), maxSpeed)
	drag := max(shallow+deepDrag-depth, deepDrag)
	speed = max(speed-stiction-speed*drag>>12, 0)
	speed = pick(depth > pick(velocity == 0, f.Film, f.Trickle), speed, 0)

	// Seepage smooths the surface of a fluid with momentum, and is all that moves one without. It leaves the film.
	seepage := (max(nearDepth, f.Film) - max(farDepth, f.Film)) * f.Seep
	sixteenths := along(speed>>4*depth>>14, pushed) + seepage
	amount := min(abs(sixteenths)>>4, pick(sixteenths > 0, nearDepth, farDepth)>>2)
	return along(speed, pushed), along(amount, sixteenths)
}

// regularFace is Face for the common case. It holds back, unchanged, a face
// whose fluid nears a ceiling, goes over a ledge or is Irregular.
func regularFace(f *Fluid, near, far Side, nearBrim, farBrim, velocity int32) (newVelocity, flow int32, held bool) {
	newVelocity, flow = Face(f, near, far, velocity)

	sill, high := max(near.Bed, far.Bed), max(near.Level, far.Level)
	room := (min(nearBrim, farBrim) - high) >> 2
	ledge := sill-min(near.Level, far.Level) > Ledge
	held = high > sill && abs(flow) > pick(ledge, min(room, 0), room)

	return pick(held, velocity, newVelocity), pick(held, 0, flow), held
}

// advanceLane is Advance for one cell.
func advanceLane(f *Fluid, row, south *Row, x int) (heldEast, heldSouth, accelerated bool) {
	velocity, flow, heldEast := regularFace(f,
		Side{row.Level[x], row.Bed[x], row.PullEast[x]},
		Side{row.Level[x+1], row.Bed[x+1], row.PullWest[x+1]},
		row.Brim[x], row.Brim[x+1], row.VelocityEast[x])
	change := abs(velocity - row.VelocityEast[x])
	row.VelocityEast[x], row.FlowEast[x] = velocity, flow

	velocity, flow, heldSouth = regularFace(f,
		Side{row.Level[x], row.Bed[x], row.PullSouth[x]},
		Side{south.Level[x], south.Bed[x], south.PullNorth[x]},
		row.Brim[x], south.Brim[x], row.VelocitySouth[x])
	change = max(change, abs(velocity-row.VelocitySouth[x]))
	row.VelocitySouth[x], row.FlowSouth[x] = velocity, flow

	return heldEast, heldSouth, change > 0
}
