// Package scenes holds the built-in scenes, for the demo, the tests and the benchmarks alike.
package scenes

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/sluice/sluice/systems/scene"
)

// Default is the scene that the demo opens on.
const Default = "valley"

//go:embed *.toml
var files embed.FS

// Names returns the names of the built-in scenes, in alphabetical order.
func Names() []string {
	names, _ := fs.Glob(files, "*.toml") // the pattern is well formed
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".toml")
	}
	return names
}

// Load builds a built-in scene. It sets options.ReadFile.
func Load(name string, options scene.Options) (*scene.Scene, error) {
	text, err := files.ReadFile(name + ".toml")
	if err != nil {
		return nil, fmt.Errorf("no built-in scene is called %q: use one of %s", name, strings.Join(Names(), ", "))
	}
	options.ReadFile = generateHeightmap
	return scene.Parse(name, text, options)
}
