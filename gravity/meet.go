package gravity

import "github.com/sluice/sluice/fluidgrid"

// Path is where a shape went in one tick.
type Path struct {
	Shape
	Start, End Vec
}

// Meeting is one path running into another.
type Meeting struct {
	Position Vec           // of the first, as it touches
	Normal   fluidgrid.Pos // out of the second
	When     int64         // in millionths of the tick
}

// Meet finds where a shape runs into another, which may be moving too. It does
// not if they touch as they start, or if only the other is closing on it.
func Meet(own, other Path) (meeting Meeting, met bool) {
	const tick = 1_000_000
	open := Vec{X: highest, Y: highest}
	ours, theirs := own.extent(open), other.extent(open)
	// These are where the first must be, from the second, for them to touch.
	low, high := theirs.low.Sub(ours.high).Sub(Vec{1, 1, 1}), theirs.high.Sub(ours.low).Add(Vec{1, 1, 1})
	start, travel := own.Start.Sub(other.Start), own.End.Sub(own.Start)
	closing := travel.Sub(other.End.Sub(other.Start))

	enters, leaves, by := int64(-1), int64(tick), axis(-1)
	for along := range axis(3) {
		near, far, speed := int64(low.along(along)-start.along(along)), int64(high.along(along)-start.along(along)), int64(closing.along(along))
		if speed < 0 {
			near, far, speed = -far, -near, -speed
		}
		if near > speed || far < 0 {
			return Meeting{}, false
		}
		if near > 0 && near*tick/speed > enters {
			enters, by = near*tick/speed, along
		}
		if speed > 0 {
			leaves = min(leaves, far*tick/speed)
		}
	}
	if by < 0 || enters > leaves || int64(travel.along(by))*int64(closing.along(by)) <= 0 {
		return Meeting{}, false
	}

	// It goes on as far as where the other ends up, so as not to hit it again in the next tick.
	way, face := clamp(travel.along(by), -1, 1), low.along(by)
	if way < 0 {
		face = high.along(by)
	}
	length := int64(abs(travel.along(by)))
	gone := min(max(int64(way*(other.End.along(by)+face-own.Start.along(by))), 0), length)
	position := own.Start.Add(Vec{scale(travel.X, gone, length), scale(travel.Y, gone, length), scale(travel.Z, gone, length)})
	return Meeting{position, by.unit(int(-way)), enters}, true
}
