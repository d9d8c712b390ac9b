package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/sluice/sluice"

// fenced returns the first block of a language in some Markdown, and what follows it.
func fenced(markdown, language string) (block, rest string) {
	_, rest, _ = strings.Cut(markdown, "```"+language+"\n")
	block, rest, _ = strings.Cut(rest, "```")
	return block, rest
}

func goTool(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "DISPLAY=", "GOWORK=off")
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, stderr.String())
	}
	return string(out)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestTheReadmesProgramRunsInAnotherModuleWithNoGraphics(t *testing.T) {
	if testing.Short() {
		t.Skip("builds another module")
	}
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	program, rest := fenced(read(t, "../README.md"), "go")
	want, _ := fenced(rest, "text")
	if lines := strings.Count(program, "\n"); lines >= 40 {
		t.Errorf("the program has %d lines", lines)
	}

	// The game starts from our own requirements, so that the test needs no network.
	game := t.TempDir()
	for name, text := range map[string]string{"main.go": program, "go.mod": read(t, "../go.mod"), "go.sum": read(t, "../go.sum")} {
		if err := os.WriteFile(filepath.Join(game, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	goTool(t, game, "mod", "edit", "-module=game", "-require="+module+"@v0.0.0", "-replace="+module+"="+checkout)
	if got := goTool(t, game, "run", "."); got != want {
		t.Errorf("it prints %q, and the README says %q", got, want)
	}
	if imports := goTool(t, game, "list", "-deps", ".", module+"/systems/scene"); strings.Contains(imports, "ebiten") {
		t.Errorf("it imports Ebitengine:\n%s", imports)
	}
}

func TestTheGuidesCodeIsFromCompiledExamples(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var examples string
	for _, dir := range []string{"fluidgrid", "systems/machine", "systems/plumbing", "systems/body", "systems/dig", "fluidgrid/walk", "fluidgrid/landscape", "fluidgrid/sea", "systems/survey"} {
		examples += words(read(t, "../"+dir+"/example_test.go"))
	}
	for _, guide := range []string{"machines", "extending", "pipes", "bodies", "terrain", "open-water"} {
		for block, rest := fenced(read(t, "../docs/"+guide+".md"), "go"); block != ""; block, rest = fenced(rest, "go") {
			if !strings.Contains(examples, words(block)) {
				t.Errorf("%s.md has code that no example does:\n%s", guide, block)
			}
		}
	}
}
