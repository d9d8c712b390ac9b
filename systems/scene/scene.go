package scene

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems"
)

// MaxFileSize is the most bytes that a scene or a heightmap may have.
const MaxFileSize = 256 << 20

// Options adjusts how scenes are read. The zero value is ready to use.
type Options struct {
	// Config is what the world is made from. The scene sets its Size, Edges
	// and Seed, and its Preset if it has rules, and may add to its Fluids and Reactions.
	Config ecs.Config
	// Kinds adds to the built-in kinds of entity, or replaces them. Names are in lower case.
	Kinds map[string]Kind
	// Actions does the same for what an action can do.
	Actions map[string]Action
	// Tiers does the same for the tiers of pipe.
	Tiers []pipes.Tier
	// Setup, if it is not nil, runs on the new world after systems.Install, to
	// add the game's systems and register its components.
	Setup func(*ecs.World) error
	// KeepEvents stores events for Scene.Report, which must then be called now and again.
	KeepEvents bool
	// ReadFile fetches a file that the scene names. Nil reads from disk, relative to the scene.
	ReadFile func(name string) ([]byte, error)
}

// Scene is a world built from a file, with the built-in systems installed.
type Scene struct {
	Title string
	World *ecs.World

	*script
	drains []func([]EventReport) []EventReport // each appends the events of one type
}

func newScene(options Options) *Scene {
	return &Scene{script: &script{options: options, byName: map[string]int{}}}
}

// Load reads a scene file, or resumes a save. An error names the path.
func Load(path string, options Options) (*Scene, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	in := bufio.NewReader(file)
	if first, _ := in.Peek(1); string(first) == fluidgrid.SaveMagic[:1] {
		s, err := Resume(in, options)
		return s, inKey(path, err)
	}
	text, err := readLimited(path, in)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, options)
}

// Parse builds a scene from the text of a file. An error names the path, the
// line or key, and the cause, and leaves nothing behind in Config.Entities.
func Parse(path string, text []byte, options Options) (*Scene, error) {
	if options.ReadFile == nil {
		options.ReadFile = func(name string) ([]byte, error) {
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(path), name)
			}
			return readFile(name)
		}
	}
	s := newScene(options)
	if err := s.build(text); err != nil {
		if s.World != nil {
			s.World.Close()
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return readLimited(path, file)
}

func readLimited(path string, in io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, MaxFileSize>>20)
	}
	return data, err
}

func (s *Scene) build(text []byte) error {
	f, err := decodeFile(text)
	if err != nil {
		return err
	}
	ground, err := readGround(f, s.options.ReadFile)
	if err != nil {
		return err
	}
	config, err := f.configure(s.options.Config, ground.size)
	if err != nil {
		return err
	}
	if s.World, err = ecs.New(config); err != nil {
		return err
	}

	for _, stage := range []func() error{
		func() error { return ground.paint(s.World.Grid, f) },
		func() error { return s.install(s.World) },
		func() error { return each("entity", f.Entity, s.addEntity) },
		func() error { return each("link", f.Link, s.addLink) },
		func() error { return s.addTiers(f.Tier) },
		func() error { return each("pipe", f.Pipe, s.addPipe) },
		func() error { return ground.feedRivers(s.World) },
		func() error { return applyTable("weather")(f.Weather.parse(s.World)) },
		func() error { return applyTable("budget")(f.Budget.parse(s.World.Grid)) },
		func() error { return s.startScript(scriptFile{f.Title, s.named, f.Tier, f.Action, f.Probe}) },
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	s.World.Grid.RestartLedger()
	s.subscribe()
	return nil
}

// install gives the scene its world, and the world its systems.
func (s *Scene) install(w *ecs.World) error {
	s.World = w
	err := cmp.Or(systems.Install(w), w.Schedule.Before(ecs.StageLoads, StageActions, s.actionSystem))
	if err != nil || s.options.Setup == nil {
		return err
	}
	return s.options.Setup(w)
}

// each reads an array of tables, and says which of them an error is in.
func each[T any](table string, list []T, read func(T) error) error {
	for i, item := range list {
		if err := read(item); err != nil {
			return fmt.Errorf("[[%s]] %d: %w", table, i+1, err)
		}
	}
	return nil
}

// Entity returns the entity that the scene gave a name, unless it has been removed.
func (s *Scene) Entity(name string) (*donburi.Entry, bool) {
	i, ok := s.byName[name]
	if !ok {
		return nil, false
	}
	return s.World.Find(s.named[i].ID)
}
