package scene

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

// MaxFileSize is the most bytes that a scene or a heightmap may have.
const MaxFileSize = 256 << 20

// Options adjusts how scenes are read. The zero value is ready to use.
type Options struct {
	// Config is what the world is made from. The scene sets its Size, Edges and Seed.
	Config ecs.Config
	// Kinds adds to the built-in kinds of entity, or replaces them. Names are in lower case.
	Kinds map[string]Kind
	// Actions does the same for what an action can do.
	Actions map[string]Action
	// KeepEvents stores impacts and refusals for Scene.Report, which must then be called now and again.
	KeepEvents bool
	// ReadFile fetches a file that the scene names. Nil reads from disk, relative to the scene.
	ReadFile func(name string) ([]byte, error)
}

// Scene is a world built from a file, with the built-in systems installed.
type Scene struct {
	Title string
	World *ecs.World

	options  Options
	entities []namedEntity
	byName   map[string]int // into entities
	actions  []timedAction  // those still to come, in order
	probes   []probe

	impacts  *ecs.Subscription[components.Impact]
	refusals *ecs.Subscription[Refused]
}

type probe struct {
	name string
	box  fluidgrid.Box
}

// Load reads a scene file.
func Load(path string, options Options) (*Scene, error) {
	text, err := readLimited(path)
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
			return readLimited(name)
		}
	}
	s := &Scene{options: options, byName: map[string]int{}}
	if err := s.build(text); err != nil {
		if s.World != nil {
			s.World.Close()
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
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
	config := s.options.Config
	config.Size, config.Seed = ground.size, uint64(f.Seed)
	if config.Edges, err = f.Edges.parse(); err != nil {
		return err
	}
	if s.World, err = ecs.New(config); err != nil {
		return err
	}
	s.Title = f.Title

	for _, stage := range []func() error{
		func() error { return ground.paint(s.World.Grid, f) },
		func() error { return systems.Install(s.World) },
		func() error { return each("entity", f.Entity, s.addEntity) },
		func() error { return s.addActions(f.Action) },
		func() error { return s.addProbes(f.Probe) },
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	s.World.Grid.RestartLedger()
	if s.options.KeepEvents {
		s.impacts, s.refusals = ecs.Subscribe[components.Impact](s.World), ecs.Subscribe[Refused](s.World)
	}
	return nil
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

func (s *Scene) addProbes(probes []probeKeys) error {
	taken := map[string]bool{}
	return each("probe", probes, func(keys probeKeys) error {
		if keys.Name == "" || taken[keys.Name] {
			return fmt.Errorf("name %q is missing or used twice", keys.Name)
		}
		taken[keys.Name] = true
		box, err := parseBox(s.World.Grid, keys.Box)
		if err != nil {
			return fmt.Errorf("%q: %w", keys.Name, err)
		}
		s.probes = append(s.probes, probe{keys.Name, box})
		return nil
	})
}

// Entity returns the entity that the scene gave a name, unless it has been removed.
func (s *Scene) Entity(name string) (*donburi.Entry, bool) {
	i, ok := s.byName[name]
	if !ok {
		return nil, false
	}
	return s.World.Find(s.entities[i].id)
}
