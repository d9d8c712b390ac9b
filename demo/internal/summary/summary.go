// Package summary describes a scene in text, for a person at a terminal.
package summary

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sluice/sluice/systems/scene"
)

// longestList is how many probes, entities or events are listed before the rest are counted.
const longestList = 12

// Write prints a drawing of a scene and its report.
func Write(out io.Writer, s *scene.Scene) error {
	r := s.Report()
	state := "moving"
	if r.Asleep {
		state = "asleep"
	}
	var text strings.Builder
	if s.Title != "" {
		fmt.Fprintf(&text, "%s\n", printable(s.Title))
	}
	fmt.Fprintf(&text, "%s\ntick %d, %s, hash %s\n", Draw(s.World), r.Tick, state, r.Hash)

	for _, name := range slices.Sorted(maps.Keys(r.Fluids)) {
		if f := r.Fluids[name]; f.Added > 0 {
			fmt.Fprintf(&text, "%s: %d mB in the grid + %d held = %d added - %d removed\n", printable(name), f.Grid, f.Held, f.Added, f.Removed)
		}
	}
	list(&text, slices.Sorted(maps.Keys(r.Gases)), func(name string) string { return fmt.Sprintf("%s: %d mB in the air", name, r.Gases[name]) })
	list(&text, slices.Sorted(maps.Keys(r.Probes)), func(name string) string { return describeProbe(name, r.Probes[name]) })
	list(&text, slices.Sorted(maps.Keys(r.Entities)), func(name string) string { return describeEntity(name, r.Entities[name]) })
	list(&text, r.Events, describeEvent)
	_, err := io.WriteString(out, text.String())
	return err
}

func list[T any](text *strings.Builder, items []T, describe func(T) string) {
	for _, item := range items[:min(len(items), longestList)] {
		fmt.Fprintln(text, printable(describe(item)))
	}
	if len(items) > longestList {
		fmt.Fprintf(text, "and %d more (--json has them all)\n", len(items)-longestList)
	}
}

// printable keeps a scene's own text from controlling the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

func describeProbe(name string, fluids map[string]int64) string {
	var parts []string
	for _, fluid := range slices.Sorted(maps.Keys(fluids)) {
		parts = append(parts, fmt.Sprintf("%d mB of %s", fluids[fluid], fluid))
	}
	if parts == nil {
		parts = []string{"dry"}
	}
	return fmt.Sprintf("probe %s: %s", name, strings.Join(parts, ", "))
}

func describeEntity(name string, e scene.EntityReport) string {
	text := fmt.Sprintf("%s: at %v", name, e.Tile)
	if state := string(e.Health) + string(e.Status); state != "" {
		text += ", " + state
	}
	if e.Culprit != nil {
		text += fmt.Sprintf(" at %v", e.Culprit)
	}
	if e.Stunned {
		text += ", stunned"
	}
	if e.Carrier != "" {
		text += ", carried by " + e.Carrier
	}
	if e.Walk != "" {
		text += strings.TrimSuffix(fmt.Sprintf(", %s: %s", e.Walk, e.Reason), ": ")
	}
	if e.Signal > 0 {
		text += fmt.Sprintf(", signal %d", e.Signal)
	}
	for _, fluid := range slices.Sorted(maps.Keys(e.Holds)) {
		text += fmt.Sprintf(", holds %d mB of %s", e.Holds[fluid], fluid)
	}
	for _, side := range slices.Sorted(maps.Keys(e.Pipes)) {
		text += fmt.Sprintf(", %s: %s", side, e.Pipes[side])
	}
	if e.Depth > 0 {
		text += fmt.Sprintf(", %d mB deep", e.Depth)
	}
	return text
}

func describeEvent(e scene.EventReport) string {
	switch when := fmt.Sprintf("tick %d: ", e.Tick); e.Type {
	case "refused":
		return fmt.Sprintf("%s%s refused: %s", when, e.Action, e.Reason)
	case "cave_in":
		return fmt.Sprintf("%s%d tiles caved in, down to %v", when, e.Tiles, e.Tile)
	case "tsunami":
		return fmt.Sprintf("%sa tsunami at %v", when, e.Tile)
	case "harm":
		return fmt.Sprintf("%s%s is %s (%s)", when, e.Entity, e.Health, e.Reason)
	case "impact":
		return fmt.Sprintf("%s%s hit %sat %v, at %d units a tick", when, e.Entity, strings.TrimLeft(e.Struck+" ", " "), e.Tile, e.Speed)
	default:
		return fmt.Sprintf("%s%s: %s at %v", when, e.Entity, strings.ReplaceAll(e.Type, "_", " "), e.Tile)
	}
}
