package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// save writes a file beside the path and renames it, so a crash leaves the old file or the new, whole.
func save(w *ecs.World, path string) error {
	var data bytes.Buffer
	if err := w.Save(&data); err != nil {
		return err
	}
	mode := os.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	return cannotWrite(path, atomicwriter.WriteFile(throughLinks(path), data.Bytes(), mode))
}

// checkWritable finds a bad path before a long run, and not after. It leaves the file as it is.
func checkWritable(path, sceneName string) error {
	if isSceneFile(path, sceneName) {
		return cannotWrite(path, errors.New("it is the scene's own file"))
	}
	file, err := atomicwriter.New(throughLinks(path), 0)
	if err == nil {
		err = file.Close()
	}
	return cannotWrite(path, err)
}

// isSceneFile is false of a save, which a run may go on from and then replace.
func isSceneFile(path, sceneName string) bool {
	target, _ := os.Stat(path) // nil if there is none
	source, _ := os.Stat(sceneName)
	if !os.SameFile(target, source) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	start, err := io.ReadAll(io.LimitReader(file, int64(len(fluidgrid.SaveMagic))))
	return err == nil && string(start) != fluidgrid.SaveMagic
}

func throughLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil && path != "" {
		return target
	}
	return path
}

func cannotWrite(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot save to %q: %w", path, err)
	}
	return nil
}
