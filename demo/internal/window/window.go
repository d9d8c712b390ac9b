// Package window puts a sandbox on screen, with Ebitengine.
package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/sluice/sluice/demo/internal/picture"
	"github.com/sluice/sluice/demo/internal/sandbox"
)

// Input is read 60 times a second, and the world steps on every third.
const (
	updatesASecond = 60
	updatesATick   = 3
)

type game struct {
	box     *sandbox.Sandbox
	updates int
	stale   bool
}

// Run opens the window, and returns when it closes.
func Run(box *sandbox.Sandbox) error {
	ebiten.SetWindowTitle("Sluice")
	ebiten.SetWindowSize(picture.Width, picture.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(updatesASecond)
	return ebiten.RunGame(&game{box: box, stale: true})
}

func (g *game) Layout(_, _ int) (width, height int) { return picture.Width, picture.Height }

func (g *game) Draw(screen *ebiten.Image) {
	if g.stale {
		screen.WritePixels(g.box.Draw().Pix)
		g.stale = false
	}
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	g.readKeys()
	g.box.Point(image.Pt(ebiten.CursorPosition()))
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.box.Use(false)
	}

	if g.updates++; g.updates%updatesATick == 0 {
		if inpututil.MouseButtonPressDuration(ebiten.MouseButtonLeft) > 2*updatesATick {
			g.box.Use(true)
		}
		if !g.box.Paused {
			g.box.Step()
		}
		g.stale = true
	}
	return nil
}

func (g *game) readKeys() {
	box := g.box
	for tool := range sandbox.ToolCount {
		if inpututil.IsKeyJustPressed(ebiten.KeyDigit1 + ebiten.Key(tool)) {
			box.Tool = tool
		}
	}
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeySpace):
		box.Paused = !box.Paused
	case inpututil.IsKeyJustPressed(ebiten.KeyR):
		box.Restart()
	case inpututil.IsKeyJustPressed(ebiten.KeyTab):
		box.NextScene()
	case repeating(ebiten.KeyPeriod):
		box.Paused = true
		box.Step()
	case repeating(ebiten.KeyArrowUp):
		box.MoveSection(-1)
	case repeating(ebiten.KeyArrowDown):
		box.MoveSection(1)
	case repeating(ebiten.KeyPageUp):
		box.MoveLevel(1)
	case repeating(ebiten.KeyPageDown):
		box.MoveLevel(-1)
	}
}

// repeating reports a key when it goes down, and then once a tick if it is held.
func repeating(key ebiten.Key) bool {
	held := inpututil.KeyPressDuration(key)
	return inpututil.IsKeyJustPressed(key) || held > updatesASecond/3 && held%updatesATick == 0
}
