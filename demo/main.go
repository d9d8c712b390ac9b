// Command demo shows Sluice in a window, or runs a scene without one.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sluice/sluice/demo/scenes"
)

const usage = `Usage:
  demo [SCENE]                  open a window
  demo run SCENE [flags]        run with no display, and report
  demo shot SCENE --out FILE    run with no display, and draw the window to a PNG

SCENE is a scene file, a save, or one of: %s.
`

// The exit statuses.
const (
	failed   = 1
	badInput = 2
)

// inputError is a fault in the arguments or the scene.
type inputError struct{ error }

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

func execute(args []string, stdout, stderr io.Writer) (status int) {
	command := windowCommand
	if len(args) > 0 {
		switch args[0] {
		case "run":
			command, args = runCommand, args[1:]
		case "shot":
			command, args = shotCommand, args[1:]
		case "help":
			args = []string{"--help"}
		}
	}
	flags := pflag.NewFlagSet("demo", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() {
		fmt.Fprintf(stdout, usage+"\nFlags:\n%s", strings.Join(scenes.Names(), ", "), flags.FlagUsages())
	}

	err := command(invocation{flags, args, stdout, stderr})
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	fmt.Fprintln(stderr, "demo:", err)
	if _, ok := errors.AsType[inputError](err); ok {
		return badInput
	}
	return failed
}
