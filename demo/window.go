package main

import (
	"fmt"

	"github.com/sluice/sluice/demo/internal/sandbox"
	"github.com/sluice/sluice/demo/internal/window"
	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/systems/scene"
)

func windowCommand(in invocation) error {
	name, load, err := in.load(scenes.Default, scene.Options{})
	if err != nil {
		return err
	}
	box, err := sandbox.New(name, load)
	if err != nil {
		return err
	}
	if err := window.Run(box); err != nil {
		return fmt.Errorf("cannot open a window (%w); with no display, use: demo run %s", err, name)
	}
	return nil
}
