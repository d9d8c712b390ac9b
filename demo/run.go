package main

import (
	"encoding/json"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/sluice/sluice/demo/internal/summary"
	"github.com/sluice/sluice/systems/scene"
)

// The steps taken when --ticks is left out, without and with --until-asleep.
const (
	defaultTicks  = 1000
	patienceTicks = 100_000
)

func runCommand(in invocation) error {
	ticks := in.flags.Uint32("ticks", defaultTicks, "steps to take; with --until-asleep, the default is 100000")
	untilAsleep := in.flags.Bool("until-asleep", false, "stop once nothing moves and no action is pending")
	every := in.flags.Uint32("every", 0, "also report after every so many steps")
	asJSON := in.flags.Bool("json", false, "print one JSON object a line")
	saveTo := in.flags.String("save", "", "write the world to this file at the end; run the file to go on from there")
	name, load, err := in.load("", scene.Options{KeepEvents: true})
	if err != nil {
		return err
	}
	saving := in.flags.Changed("save")
	if saving {
		if err := checkWritable(*saveTo, name); err != nil {
			return inputError{err}
		}
	}
	s, err := load(name)
	if err != nil {
		return err
	}
	if *untilAsleep && !in.flags.Changed("ticks") {
		*ticks = patienceTicks
	}

	report := func() error { return summary.Write(in.stdout, s) }
	if *asJSON {
		report = func() error { return json.NewEncoder(in.stdout).Encode(s.Report()) }
	}
	progress := newProgress(in.stderr, int64(*ticks), !*asJSON)
	for left := *ticks; left > 0; left-- {
		s.World.Step()
		if left == 1 || *untilAsleep && s.Pending() == 0 && s.World.Asleep() {
			break
		}
		progress.step()
		if *every > 0 && s.World.Tick()%int64(*every) == 0 {
			progress.clear()
			if err := report(); err != nil {
				return err
			}
		}
	}
	progress.clear()
	if saving {
		if err := save(s.World, *saveTo); err != nil {
			return err
		}
	}
	return report()
}

// progress is a bar on a terminal, and nothing elsewhere. Failing to draw it is no reason to stop.
type progress struct{ bar *progressbar.ProgressBar }

func newProgress(out io.Writer, steps int64, wanted bool) progress {
	if file, ok := out.(*os.File); !wanted || !ok || !term.IsTerminal(int(file.Fd())) {
		return progress{}
	}
	return progress{progressbar.NewOptions64(steps,
		progressbar.OptionSetWriter(out), progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond))}
}

func (p progress) step() {
	if p.bar != nil {
		_ = p.bar.Add(1)
	}
}

func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
