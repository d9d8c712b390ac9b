// Package console is the operator's commands, as text, for a game's own console.
package console

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/survey"
)

// Help lists the commands.
const Help = "inspect, volume, stats, tsunami [strength], calm"

// Run carries out a line for someone at a tile, and returns the answer. It may begin with a slash, and be in any letter case.
func Run(w *ecs.World, line string, at fluidgrid.Pos) (string, error) {
	words := strings.Fields(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(line)), "/"))
	switch command := strings.Join(words, " "); {
	case command == "inspect":
		return inspect(w, at)
	case command == "volume":
		return volume(w.Grid, at)
	case command == "stats":
		return stats(w), nil
	case command == "calm":
		systems.Calm(w)
		return "calmed", nil
	case len(words) > 0 && len(words) < 3 && words[0] == "tsunami":
		return tsunami(w, at, words[1:])
	default:
		return "", fmt.Errorf("%w: there is no command %q: use %s", fluidgrid.ErrInvalid, line, Help)
	}
}

func inspect(w *ecs.World, at fluidgrid.Pos) (string, error) {
	r, err := survey.Inspect(w, at)
	switch {
	case err != nil:
		return "", err
	case r.Depth() == 0:
		return fmt.Sprintf("%v: dry, head %d mB", at, r.Head), nil
	}
	const ticksASecond = 20
	speed := func(units int32) float64 { return float64(units) * ticksASecond / gravity.TileWidth }
	return fmt.Sprintf("%v: %s, surface %d mB, depth %d mB, current %.2f east and %.2f south in tiles a second, swell %+d mB, head %d mB",
		at, w.Grid.Fluid(r.Fluid).Name, r.Surface, r.Depth(), speed(r.East), speed(r.South), r.Swell, r.Head), nil
}

func volume(grid *fluidgrid.Grid, at fluidgrid.Pos) (string, error) {
	if err := grid.CheckPos(at); err != nil {
		return "", err
	}
	_, mB := grid.Contents(at)
	lines := []string{fmt.Sprintf("%v: %d mB, shown as %d/7 or %d/8; chunks awake: %d", at, mB, fluidgrid.Sevenths(mB), fluidgrid.Eighths(mB), grid.Stats().Awake)}
	for i, def := range grid.Fluids() {
		if l := grid.Ledger(fluidgrid.Fluid(i)); l.Added > 0 {
			lines = append(lines, fmt.Sprintf("%s: %d mB here, %d in the grid, %d held", def.Name, grid.Amount(at, fluidgrid.Fluid(i)), l.Grid, l.Held))
		}
	}
	return strings.Join(lines, "\n"), nil
}

func stats(w *ecs.World) string {
	s := w.Grid.Stats()
	var systems, stages []string
	for _, timing := range w.Schedule.Timings() {
		systems = append(systems, fmt.Sprint(timing.Name, " ", timing.Last.Round(time.Microsecond)))
	}
	for stage, spent := range s.Times {
		stages = append(stages, fmt.Sprint(fluidgrid.Stage(stage), " ", spent.Round(time.Microsecond)))
	}
	return fmt.Sprintf("chunks: %d, with %d awake and %d paused; the last step took %d, and held %d back\nsystems: %s\nfluid: %s",
		s.Chunks, s.Awake, s.Paused, s.Stepped, s.Held, strings.Join(systems, ", "), strings.Join(stages, ", "))
}

func tsunami(w *ecs.World, at fluidgrid.Pos, words []string) (_ string, err error) {
	strength := float64(fluidgrid.UsualTsunami)
	if len(words) > 0 {
		if strength, err = strconv.ParseFloat(words[0], 64); err != nil {
			return "", fmt.Errorf("%w: strength is %q, and must be a number from %v to %v", fluidgrid.ErrInvalid, words[0], fluidgrid.WeakestTsunami, fluidgrid.StrongestTsunami)
		}
	}
	mB, err := w.Grid.Tsunami(at, strength)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("a tsunami of strength %v at %v has moved %d mB", strength, at, mB), nil
}
