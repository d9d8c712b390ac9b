package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestARunGoesOnFromItsSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "falls.save")
	demo("run", "falls", "--ticks", "10", "--save", path)
	demo("run", path, "--ticks", "20", "--save", path)
	_, straight, _ := demo("run", "falls", "--ticks", "100", "--json")
	if status, resumed, stderr := demo("run", path, "--ticks", "70", "--json"); status != 0 || resumed != straight {
		t.Errorf("status %d, %s\ngot  %s\nwant %s", status, stderr, resumed, straight)
	}
}

// A second link to the old file would change with it, were it written in place.
func TestASaveReplacesTheOldFileByRename(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "world.save"), filepath.Join(dir, "old")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil || os.Link(path, link) != nil {
		t.Skip("cannot make a hard link here")
	}
	demo("run", "nowhere", "--save", path)
	if kept, _ := os.ReadFile(path); string(kept) != "old" {
		t.Errorf("a run that failed left %q", kept)
	}
	demo("run", "falls", "--ticks", "1", "--save", path)
	old, _ := os.ReadFile(link)
	files, _ := os.ReadDir(dir)
	if status, _, stderr := demo("run", path, "--ticks", "1"); status != 0 || string(old) != "old" || len(files) != 2 {
		t.Errorf("status %d, %s; the old file holds %q, among %v", status, stderr, old, files)
	}
}

func TestABadSaveOrPlaceForOneIsNamed(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "world.save")
	demo("run", "falls", "--ticks", "1", "--save", path)
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	mine := writeScene(t, "size = [1, 1, 1]")
	for cause, args := range map[string][]string{
		"world.save: the save is damaged: it is truncated": {path},
		"own file":  {mine, "--save", mine},
		"missing":   {"falls", "--save", filepath.Join(dir, "missing", "x")},
		"directory": {"falls", "--save", dir},
		"empty":     {"falls", "--save", ""},
	} {
		if status, stdout, stderr := demo(append([]string{"run"}, args...)...); status != badInput || stdout != "" || !strings.Contains(stderr, cause) {
			t.Errorf("status %d and %q, want %q", status, stderr, cause)
		}
	}
}
