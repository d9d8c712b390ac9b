package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/systems/scene"
)

// invocation is one run of a command, which adds its own flags and then calls load.
type invocation struct {
	flags          *pflag.FlagSet
	args           []string
	stdout, stderr io.Writer
}

// load parses the arguments, and returns a function that loads the scene that
// they name. If fallback is empty, they must name one.
func (in invocation) load(fallback string, options scene.Options) (name string, load func(name string) (*scene.Scene, error), err error) {
	workers := in.flags.Uint("workers", uint(runtime.GOMAXPROCS(0)), "goroutines for the fluid; never changes the result")
	switch err := in.flags.Parse(in.args); {
	case errors.Is(err, pflag.ErrHelp):
		return "", nil, err
	case err != nil:
		return "", nil, inputError{fmt.Errorf("%w (see --help)", err)}
	case in.flags.NArg() > 1:
		return "", nil, inputError{fmt.Errorf("give one scene, not %q (see --help)", in.flags.Args())}
	case in.flags.NArg() == 1:
		name = in.flags.Arg(0)
	case fallback == "":
		return "", nil, inputError{fmt.Errorf("give a scene: a file, or one of %s", strings.Join(scenes.Names(), ", "))}
	default:
		name = fallback
	}
	options.Config.Workers = int(*workers)
	return name, func(name string) (*scene.Scene, error) {
		s, err := loadScene(name, options)
		if err != nil {
			return nil, inputError{err}
		}
		return s, nil
	}, nil
}

// loadScene prefers a file to a built-in scene of the same name.
func loadScene(name string, options scene.Options) (*scene.Scene, error) {
	info, err := os.Stat(name)
	switch {
	case (err != nil || info.IsDir()) && slices.Contains(scenes.Names(), strings.ToLower(name)):
		return scenes.Load(strings.ToLower(name), options)
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: no such file, and the built-in scenes are %s", name, strings.Join(scenes.Names(), ", "))
	default:
		return scene.Load(name, options)
	}
}
