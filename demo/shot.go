package main

import (
	"bytes"
	"errors"
	"image/png"
	"os"

	"github.com/sluice/sluice/demo/internal/sandbox"
	"github.com/sluice/sluice/systems/scene"
)

func shotCommand(in invocation) error {
	ticks := in.flags.Uint32("ticks", 0, "steps to take first")
	out := in.flags.String("out", "", "the PNG file to write")
	name, load, err := in.load("", scene.Options{})
	if err != nil {
		return err
	}
	if *out == "" {
		return inputError{errors.New("give --out FILE.png")}
	}
	box, err := sandbox.New(name, load)
	if err != nil {
		return err
	}
	for range *ticks {
		box.Step()
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, box.Draw()); err != nil {
		return err
	}
	return os.WriteFile(*out, encoded.Bytes(), 0o644)
}
