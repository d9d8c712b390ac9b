package ecs

import (
	"slices"

	"github.com/yohamta/donburi"
)

// hook is a callback, and the system that registered it as it started.
type hook[F any] struct {
	run    F
	system int // its stage's number; 0 for none
}

// OnRemove registers a function to run just before any of this world's
// simulated entities is removed, except by Restore. Call it in a System, so that forks have it too.
func (w *World) OnRemove(callback func(*donburi.Entry)) {
	w.onRemove = append(w.onRemove, hook[func(*donburi.Entry)]{callback, w.Schedule.starting})
}

// OnRestore registers a function to run after Restore, and after Load or Fork
// has filled a new world. A system that keeps a cache drops it there.
func (w *World) OnRestore(callback func()) {
	w.onRestore = append(w.onRestore, hook[func()]{callback, w.Schedule.starting})
}

// AwakeWhile makes Asleep false for as long as a function is true. It is for a
// system that would otherwise have to look for work in every tick just to call KeepAwake.
func (w *World) AwakeWhile(pending func() bool) {
	w.awakeWhile = append(w.awakeWhile, hook[func() bool]{pending, w.Schedule.starting})
}

func (w *World) dropHooks(system int) {
	w.onRemove, w.onRestore, w.awakeWhile = without(w.onRemove, system), without(w.onRestore, system), without(w.awakeWhile, system)
}

// without copies, so that a loop over the hooks is not disturbed.
func without[F any](hooks []hook[F], system int) []hook[F] {
	return slices.DeleteFunc(slices.Clone(hooks), func(h hook[F]) bool { return h.system == system })
}
