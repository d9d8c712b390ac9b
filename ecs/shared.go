package ecs

// Shared returns a world's one T, which build makes when it is first asked for.
// It is for a cache that several systems and calls use, such as an index. It is
// no part of the state, and a fork builds its own.
func Shared[T any](w *World, build func(*World) *T) *T {
	for _, value := range w.shared {
		if found, ok := value.(*T); ok {
			return found
		}
	}
	starting := w.Schedule.starting
	w.Schedule.starting = 0 // its callbacks outlast any system that happens to ask first
	value := build(w)
	w.Schedule.starting, w.shared = starting, append(w.shared, value)
	return value
}
