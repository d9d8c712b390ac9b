package main

import (
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/systems/scene"
)

func demo(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	return execute(args, &out, &errs), out.String(), errs.String()
}

func writeScene(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRunReportsAtTheRightTicks(t *testing.T) {
	path := writeScene(t, `size = [1, 1, 3]
entity = [{name = "rock", kind = "item", at = [0, 0, 1]}]
action = [{tick = 30, do = "remove", entity = "rock"}]`)
	for flags, want := range map[string][]int64{
		"--ticks 0":                 {0},
		"--ticks 10 --every 5":      {5, 10},
		"--ticks 11 --every 5":      {5, 10, 11},
		"--until-asleep --every 15": {15, 30},
		"--until-asleep --ticks 4":  {4},
	} {
		status, stdout, stderr := demo(append([]string{"run", path, "--json"}, strings.Fields(flags)...)...)
		var ticks []int64
		impacts := 0
		for line := range strings.Lines(stdout) {
			var r scene.Report
			if err := json.Unmarshal([]byte(line), &r); err != nil {
				t.Fatal(err)
			}
			ticks, impacts = append(ticks, r.Tick), impacts+len(r.Events)
		}
		if status != 0 || !slices.Equal(ticks, want) || (impacts == 1) != (slices.Max(want) >= 8) {
			t.Errorf("%s: status %d, %d impacts, reports at %v, want %v\n%s", flags, status, impacts, ticks, want, stderr)
		}
	}
}

func TestRunDrawsForAPersonAndKeepsControlCodesAsText(t *testing.T) {
	_, stdout, _ := demo("run", writeScene(t, `title = "a\u001b[2Jb"
side = "~#.\n~~~"
probe = [{name = "arm", box = [[2, 0, 0], [2, 0, 1]]}]`), "--until-asleep")
	for _, want := range []string{`"a\x1b[2Jb"`, "4#4\n~~~\n", "asleep", "probe arm: 1500 mB of water"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
}

func TestBadInputExitsWithTwoAndOneMessage(t *testing.T) {
	for cause, args := range map[string][]string{
		"mine.toml: line 1": {"run", writeScene(t, "rulez = 1")},
		"built-in scenes":   {"run", "nowhere"},
		"give a scene":      {"run"},
		"give one scene":    {"run", "falls", "valley"},
		`"-3"`:              {"run", "falls", "--ticks", "-3"},
		"--tocks":           {"run", "falls", "--tocks", "3"},
		"workers is 9999":   {"run", "falls", "--workers", "9999"},
		"--out":             {"shot", "falls"},
		"no such file":      {"missing.toml"},
	} {
		status, stdout, stderr := demo(args...)
		if status != badInput || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, cause) {
			t.Errorf("%v: status %d and %q, want a message with %q", args, status, stderr, cause)
		}
	}
}

func TestShotWritesAPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "falls.png")
	if status, _, stderr := demo("shot", "falls", "--ticks", "30", "--out", path); status != 0 {
		t.Fatal(stderr)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if header, err := png.DecodeConfig(strings.NewReader(string(data))); err != nil || header.Width < 640 {
		t.Errorf("got %+v, %v", header, err)
	}
}
