package scene

import (
	"cmp"
	"fmt"

	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

type weatherKeys struct {
	Sky, Toward *string
	Wind        *int
}

func (keys weatherKeys) parse(w *ecs.World) (apply func() error, err error) {
	sky, skyErr := choice[fluidgrid.Sky]("sky", keys.Sky)
	toward, towardErr := choice[fluidgrid.Direction]("toward", keys.Toward)
	if keys.Wind != nil {
		err = inKey("wind", systems.CheckWind(*keys.Wind))
	}
	return func() (err error) {
		if sky != nil {
			err = w.Grid.SetSky(*sky)
		}
		if keys.Wind != nil {
			err = cmp.Or(err, systems.SetWind(w, *keys.Wind))
		}
		if toward != nil {
			err = cmp.Or(err, systems.TurnWind(w, *toward))
		}
		return err
	}, cmp.Or(err, skyErr, towardErr)
}

func weatherAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[weatherKeys](keys)
	apply, parseErr := k.parse(s.World)
	return apply, cmp.Or(err, parseErr)
}

type budgetKeys struct {
	Chunks *int
	Focus  [][]int
}

func (keys budgetKeys) parse(grid *fluidgrid.Grid) (apply func() error, err error) {
	var places []fluidgrid.Pos
	for _, numbers := range keys.Focus {
		p, posErr := parsePos("each tile", numbers)
		places, err = append(places, p), cmp.Or(err, inKey("focus", cmp.Or(posErr, grid.CheckPos(p))))
	}
	if len(places) > fluidgrid.MostFocuses {
		err = fmt.Errorf("focus has %d tiles, and may have at most %d", len(places), fluidgrid.MostFocuses)
	}
	if keys.Chunks != nil {
		err = cmp.Or(err, inKey("chunks", fluidgrid.CheckBudget(*keys.Chunks)))
	}
	return func() (err error) {
		if keys.Focus != nil {
			err = grid.SetFocus(places...)
		}
		if keys.Chunks != nil && err == nil {
			err = grid.SetBudget(*keys.Chunks)
		}
		return err
	}, err
}

func budgetAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[budgetKeys](keys)
	apply, parseErr := k.parse(s.World.Grid)
	return apply, cmp.Or(err, parseErr)
}

// applyTable does at once what a table of the file says. An error names the key as table.key.
func applyTable(table string) func(apply func() error, err error) error {
	return func(apply func() error, err error) error {
		if err == nil {
			err = apply()
		}
		if err != nil {
			return fmt.Errorf("%s.%w", table, err)
		}
		return nil
	}
}

func pauseAction(paused bool) Action {
	return func(s *Scene, keys Keys) (func() error, error) {
		k, err := Decode[struct{ Box [][]int }](keys)
		box, boxErr := parseBox(s.World.Grid, k.Box)
		return func() error { return s.World.Grid.SetPaused(box, paused) }, cmp.Or(err, boxErr)
	}
}

type strengthKeys struct{ Strength *float64 }

func (k strengthKeys) parse() (float64, error) {
	strength := float64(fluidgrid.UsualTsunami)
	setIfGiven(&strength, k.Strength)
	return strength, fluidgrid.CheckTsunami(strength)
}

func tsunamiAction(s *Scene, keys Keys) (func() error, error) {
	k, err := Decode[struct {
		strengthKeys
		At []int
	}](keys)
	tile, tileErr := parseTile(s.World.Grid, k.At)
	strength, strengthErr := k.parse()
	return func() error {
		_, err := s.World.Grid.Tsunami(tile, strength)
		return err
	}, cmp.Or(err, tileErr, strengthErr)
}

func calmAction(s *Scene, keys Keys) (func() error, error) {
	_, err := Decode[struct{}](keys)
	return func() error {
		systems.Calm(s.World)
		return nil
	}, err
}
