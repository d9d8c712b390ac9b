package gravity

import "github.com/sluice/sluice/fluidgrid"

// State is what Move knows of a body, beyond its position and velocity. The
// zero State suits a new body. Call Resume on one that has been
// rewound, loaded, or copied to another grid.
type State struct {
	// Held, which the caller sets, means that something other than the ground
	// holds the body up while it is still.
	Held bool

	// Resting means that the body did not move in the last tick.
	Resting bool
	// Fluid is what the body is in, if Depth is over 0.
	Fluid fluidgrid.Fluid
	// Depth is how far the body's feet are below the surface, in mB: 1,000 is a level.
	Depth int32

	memory memory `cbor:"-"`
}

// memory spares a body from looking at the grid while nothing near it changes. It never changes a result.
type memory struct {
	revision uint64 // 1 + the grid's, when this was true
	position Vec
	clearTo  int32 // there is only air from the position down to here
	grounded bool  // it is standing still on the ground
}

// Undisturbed reports whether a body was Resting, and neither it nor the grid around it has changed since.
func (s *State) Undisturbed(grid *fluidgrid.Grid, position, velocity Vec) bool {
	return s.Resting && velocity == Vec{} && position == s.memory.position && s.memory.revision == grid.Revision(position.Tile())+1
}

// Resume makes a State forget the grid that it knew. Undisturbed is what that method returned when the State was copied.
func (s *State) Resume(grid *fluidgrid.Grid, position Vec, undisturbed bool) {
	if s.memory = (memory{}); undisturbed {
		s.memory = memory{revision: grid.Revision(position.Tile()) + 1, position: position, clearTo: position.Z}
	}
}

// Move advances a body by one tick: it gains speed, then travels, stopping at
// the first thing in its way. Nothing bounces: a hit takes away the speed into
// the surface, and friction takes the rest.
//
// The caller may write any position or velocity between ticks. A body outside
// the world or inside a solid tile is first moved to a free one.
func (r *Rules) Move(grid *fluidgrid.Grid, position, velocity *Vec, state *State) (hit Hit, struck bool) {
	if r.Coast(grid, position, velocity, state) {
		return Hit{}, false
	}
	before := *position
	start := freePosition(grid, before)
	grounded := start.Z%LevelHeight == 0 && velocity.Z <= 0 && Supports(grid, start.Tile())

	*position = start
	if !state.Held || *velocity != (Vec{}) {
		*velocity = r.accelerate(*velocity, grounded)
	}
	if *velocity != (Vec{}) {
		*position, hit, struck = sweep(grid, start, *velocity)
	}
	r.immerse(grid, start, *position, velocity, state)
	if struck {
		hit.Speed = velocity.Length()
		keep := func(speed int32, normal int) int32 { return speed * int32(1-normal*normal) }
		*velocity = Vec{keep(velocity.X, hit.Normal.X), keep(velocity.Y, hit.Normal.Y), keep(velocity.Z, hit.Normal.Z)}
	}
	state.Resting = *position == before && *velocity == Vec{} && !struck
	state.remember(grid, *position, *velocity, grounded)
	return hit, struck
}

// Coast is Move for a body that is lying still or falling straight through
// clear air. For any other it does nothing and returns false. Move begins with
// it; calling it first only saves time in a loop over very many bodies.
func (r *Rules) Coast(grid *fluidgrid.Grid, position, velocity *Vec, state *State) bool {
	m := &state.memory
	column := fluidgrid.Pos{X: int(uint32(position.X) / TileWidth), Y: int(uint32(position.Y) / TileWidth)}
	if velocity.X|velocity.Y != 0 || *position != m.position || m.revision != grid.Revision(column)+1 {
		return false
	}
	if m.grounded || velocity.Z > 0 || state.Held {
		return m.grounded && velocity.Z == 0
	}
	speed := r.fall(velocity.Z)
	if position.Z+speed <= m.clearTo {
		return false
	}
	position.Z += speed
	velocity.Z, m.position.Z, state.Resting = speed, position.Z, false
	return true
}

// fall returns the next upward velocity of a free body.
func (r *Rules) fall(velocity int32) int32 {
	return max(r.limit(velocity)-r.Gravity, -r.TerminalSpeed)
}

func (r *Rules) limit(speed int32) int32 { return clamp(speed, -r.TerminalSpeed, r.TerminalSpeed) }

func (r *Rules) accelerate(velocity Vec, grounded bool) Vec {
	level := Vec{X: r.limit(velocity.X), Y: r.limit(velocity.Y)}
	if !grounded {
		return Vec{level.X, level.Y, r.fall(velocity.Z)}
	}
	if level == (Vec{}) {
		return level
	}
	speed := int64(level.Length())
	left := max(speed-int64(r.Friction), 0)
	return Vec{X: scale(level.X, left, speed), Y: scale(level.Y, left, speed)}
}

// immerse finds how deep a body has ended up, and slows it by how far it went through fluid.
func (r *Rules) immerse(grid *fluidgrid.Grid, start, end Vec, velocity *Vec, state *State) {
	state.Fluid, state.Depth = 0, 0
	pool, ok := grid.Pool(end.Tile())
	floor, surface := int32(pool.Floor)*unitsPerMB, int32(pool.Surface)*unitsPerMB
	if !ok || end.Z >= surface {
		return
	}
	state.Fluid, state.Depth = pool.Fluid, int32(pool.Surface)-max(end.Z, floor)/unitsPerMB
	if *velocity == (Vec{}) {
		return
	}

	// Drag is in millionths, and capped so that nothing hangs in a very dense fluid.
	const whole, mostDrag = 1_000_000, 750_000
	drag := min(int64(r.Drag)*int64(grid.Fluid(pool.Fluid).Density), mostDrag)
	velocity.Z -= scale(clamp(end.Z, floor, surface)-clamp(start.Z, floor, surface), drag, whole)
	left := whole - drag*int64(min(state.Depth, fluidgrid.Full))/fluidgrid.Full
	velocity.X, velocity.Y = scale(velocity.X, left, whole), scale(velocity.Y, left, whole)
}

func (s *State) remember(grid *fluidgrid.Grid, position, velocity Vec, grounded bool) {
	tile := position.Tile()
	revision := grid.Revision(tile) + 1
	// Looking all the way down is worth it only where the grid is holding still.
	lookDown := revision == s.memory.revision && velocity.X|velocity.Y == 0 && velocity.Z < 0 && s.Depth == 0
	s.memory = memory{revision: revision, position: position, clearTo: position.Z, grounded: grounded && s.Resting}
	if !lookDown {
		return
	}
	if tile = grid.Ground(tile); grid.Tile(tile).Shape.Solid() {
		tile = tile.Above()
	}
	pool, _ := grid.Pool(tile)
	s.memory.clearTo = max(int32(tile.Z)*LevelHeight, int32(pool.Surface)*unitsPerMB)
}
