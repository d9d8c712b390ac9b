package scene

import (
	"cmp"
	"fmt"

	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

// Scooped is the ledger's cause for what a "scoop" action takes.
const Scooped fluidgrid.Cause = "scooped"

func fillAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[fillKeys](keys)
	box, p, parseErr := k.parse(s.World.Grid)
	return func() error { return p.apply(s.World.Grid, box, fluidgrid.Displace) }, cmp.Or(err, parseErr)
}

func pourAction(s *Scene, keys Keys) (func() error, error) {
	grid := s.World.Grid
	k, err := Decode[struct {
		At    []int
		Fluid string
	}](keys)
	tile, tileErr := parseTile(grid, k.At)
	fluid, fluidErr := grid.FluidNamed(cmp.Or(k.Fluid, "water"))
	return func() error {
		poured, err := grid.Pour(tile, fluid, fluidgrid.Full)
		if err == nil && poured == 0 {
			err = fmt.Errorf("there is no room at %v", tile)
		}
		return err
	}, cmp.Or(err, tileErr, fluidErr)
}

func scoopAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[struct{ At []int }](keys)
	tile, tileErr := parseTile(s.World.Grid, k.At)
	return func() error {
		bucket, err := systems.Scoop(s.World.Grid, tile, Scooped)
		if err == nil && bucket.MB == 0 {
			err = fmt.Errorf("there is less than a bucket at %v", tile)
		}
		return err
	}, cmp.Or(err, tileErr)
}

func releaseAction(s *Scene, keys Keys) (func() error, error) {
	grid := s.World.Grid
	k, err := Decode[struct {
		At     []int
		Gas    string
		Amount *int
	}](keys)
	tile, tileErr := parseTile(grid, k.At)
	gas, gasErr := grid.GasNamed(cmp.Or(k.Gas, "steam"))
	mB := fluidgrid.Full
	setIfGiven(&mB, k.Amount)
	return func() error {
		released, err := grid.Release(tile, gas, mB)
		if err == nil && released == 0 {
			err = fmt.Errorf("there is no room at %v", tile)
		}
		return err
	}, cmp.Or(err, tileErr, gasErr, inRange("amount", &mB, 1, fluidgrid.MaxGas))
}
