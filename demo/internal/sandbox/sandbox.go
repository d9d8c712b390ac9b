// Package sandbox is what the demo's window shows and does, with no window in
// it: it takes commands and clicks, and draws to an image.
package sandbox

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/sluice/sluice/demo/internal/picture"
	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/scene"
)

// Sandbox is a scene, and the state of the person playing with it.
type Sandbox struct {
	Scene  *scene.Scene
	Paused bool
	Tool   Tool

	name    string
	names   []string // what NextScene goes through
	load    func(name string) (*scene.Scene, error)
	painter *picture.Painter

	pointer  image.Point
	notice   string // the last thing that went wrong
	stepTime time.Duration
}

// New opens a sandbox on a scene.
func New(name string, load func(name string) (*scene.Scene, error)) (*Sandbox, error) {
	s := &Sandbox{load: load, names: scenes.Names(), Tool: Pour}
	if !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
	}
	return s, s.open(name)
}

func (s *Sandbox) open(name string) error {
	loaded, err := s.load(name)
	if err == nil {
		s.name, s.Scene, s.painter = name, loaded, picture.NewPainter(loaded.World)
	}
	return err
}

func (s *Sandbox) report(err error) {
	if s.notice = ""; err != nil {
		s.notice = err.Error()
	}
}

// Restart loads the scene again. If it cannot, the world stays and the error is shown.
func (s *Sandbox) Restart() { s.report(s.open(s.name)) }

// NextScene moves on to the next built-in scene.
func (s *Sandbox) NextScene() {
	s.report(s.open(s.names[(slices.Index(s.names, s.name)+1)%len(s.names)]))
}

// Step advances one tick, paused or not.
func (s *Sandbox) Step() {
	start := time.Now()
	s.Scene.World.Step()
	const smoothing = 16
	s.stepTime += (time.Since(start) - s.stepTime) / smoothing
}

// MoveSection moves the side view some rows south.
func (s *Sandbox) MoveSection(rows int) { s.painter.MoveSection(rows) }

// MoveLevel raises the level that the top view looks down from.
func (s *Sandbox) MoveLevel(levels int) { s.painter.MoveLevel(levels) }

// Point moves the pointer to a pixel of the picture.
func (s *Sandbox) Point(at image.Point) { s.pointer = at }

// Draw returns the picture, which is good until the next call.
func (s *Sandbox) Draw() *image.RGBA {
	w := s.Scene.World
	state := "running"
	if s.Paused {
		state = "paused"
	} else if w.Asleep() {
		state = "asleep"
	}
	captions := picture.Captions{
		Title:  s.Scene.Title,
		Status: fmt.Sprintf("tick %d   %s   %.2f ms a step", w.Tick(), state, s.stepTime.Seconds()*1000),
		Help:   "Space pause   . step   ↑↓ section   PgUp/PgDn level   R restart   Tab next scene",
		Tools:  toolNames, Tool: int(s.Tool),
		Detail: s.notice,
	}
	if target, ok := s.painter.Pick(s.pointer); ok && s.notice == "" {
		captions.Detail = describe(w.Grid, target.Tile)
	}
	return s.painter.Draw(captions)
}

func describe(grid *fluidgrid.Grid, tile fluidgrid.Pos) string {
	text := fmt.Sprintf("%v %v", tile, grid.Tile(tile).Shape)
	if fluid, mB := grid.Contents(tile); mB > 0 {
		text += fmt.Sprintf(", %d mB of %s", mB, grid.Fluid(fluid).Name)
	}
	return text
}
