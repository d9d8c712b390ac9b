package sandbox_test

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/sluice/sluice/demo/internal/picture"
	"github.com/sluice/sluice/demo/internal/sandbox"
	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/scene"
)

func builtIn(name string) (*scene.Scene, error) { return scenes.Load(name, scene.Options{}) }

func open(t testing.TB, name string, load func(string) (*scene.Scene, error)) *sandbox.Sandbox {
	t.Helper()
	box, err := sandbox.New(name, load)
	if err != nil {
		t.Fatal(err)
	}
	return box
}

func fromText(text string) (*scene.Scene, error) {
	return scene.Parse("test", []byte(text), scene.Options{})
}

func TestEachToolActsWhereItIsPointed(t *testing.T) {
	box := open(t, "size = [9, 9, 6]\nfill = [{box = [[0, 0, 0], [8, 8, 1]], tile = 'wall'}]", fromText)
	w, column := box.Scene.World, fluidgrid.Pos{X: 4, Y: 4, Z: 5}
	box.Point(image.Pt(picture.Width/2, picture.Height*7/20)) // the middle of the top view
	use := func(tool sandbox.Tool) {
		box.Tool = tool
		box.Use(false)
		for range 30 {
			box.Step()
		}
	}

	if use(sandbox.Build); w.Grid.Ground(column).Z != 2 {
		t.Errorf("after building, the ground is at %v", w.Grid.Ground(column))
	}
	use(sandbox.Dig)
	if use(sandbox.Dig); w.Grid.Ground(column).Z != 0 {
		t.Errorf("after digging, the ground is at %v", w.Grid.Ground(column))
	}
	use(sandbox.Pour)
	use(sandbox.Drop)
	bodies := slices.Collect(w.Bodies())
	if len(bodies) != 1 || bodies[0].Depth != fluidgrid.Full || bodies[0].Position.Tile() != (fluidgrid.Pos{X: 4, Y: 4, Z: 1}) {
		t.Errorf("after pouring and dropping, the bodies are %+v", bodies)
	}
}

func TestDrawingOnlyChangesGivesTheSamePictureAsDrawingAfresh(t *testing.T) {
	often, once := open(t, scenes.Default, builtIn), open(t, scenes.Default, builtIn)
	for tick := range 120 {
		if tick%20 == 0 {
			often.Draw()
		}
		often.Scene.World.Step()
		once.Scene.World.Step()
	}
	if !bytes.Equal(often.Draw().Pix, once.Draw().Pix) {
		t.Error("the pictures differ")
	}
}

func TestWorldsOfAnyProportionsDrawAndTakeClicks(t *testing.T) {
	for _, size := range []string{"[1, 1, 1]", "[3000, 1, 2]", "[1, 3000, 2]", "[2, 2, 3000]", "[1, 1, 3000]", "[3000, 2, 1]"} {
		box := open(t, "size = "+size, fromText)
		blank := slices.Clone(box.Draw().Pix)
		box.MoveLevel(-1)
		box.MoveSection(-5000)
		for y := range picture.Height {
			box.Point(image.Pt(picture.Width/2-1, y))
			box.Use(false)
		}
		if box.Scene.World.Grid.Ledger(fluidgrid.Water).Grid == 0 || bytes.Equal(box.Draw().Pix, blank) {
			t.Errorf("%s: nothing was poured, or nothing shows", size)
		}
	}
}

func TestAFailedRestartKeepsTheWorld(t *testing.T) {
	broken := false
	box := open(t, "falls", func(name string) (*scene.Scene, error) {
		if broken {
			return nil, errors.New("broken")
		}
		return builtIn(name)
	})
	box.Step()
	broken = true
	if box.Restart(); box.Scene.World.Tick() != 1 {
		t.Error("the world was lost")
	}
}

// One operation is a step and a frame of the default scene.
func BenchmarkFrame(b *testing.B) {
	box := open(b, scenes.Default, builtIn)
	for b.Loop() {
		box.Step()
		box.Draw()
	}
}
