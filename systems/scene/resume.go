package scene

import (
	"io"

	"github.com/sluice/sluice/ecs"
)

// Resume reads what World.Save wrote, and goes on with the scene: its title,
// names, probes and pending actions are in the save. The options must have the
// Kinds, Actions and Setup that the scene was loaded with. Errors are as for ecs.Load.
func Resume(in io.Reader, options Options) (*Scene, error) {
	s := newScene(options)
	_, err := ecs.Load(in, options.Config, func(w *ecs.World) error {
		if err := s.install(w); err != nil {
			return err
		}
		return s.resumeScript()
	})
	if err != nil {
		return nil, err
	}
	s.subscribe()
	return s, nil
}

// Fork returns the scene on a fork of its world, with the same actions to come. See ecs.World.Fork.
func (s *Scene) Fork() (*Scene, error) {
	world, err := s.World.Fork()
	if err != nil {
		return nil, err
	}
	fork := s.on(world)
	fork.subscribe()
	return fork, nil
}

// on returns the scene as it is on its own world, or on a fork of that.
func (s *Scene) on(w *ecs.World) *Scene {
	if w == s.World {
		return s
	}
	return &Scene{Title: s.Title, World: w, script: s.script}
}
