package machine

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

func TestChangingOneDriveSolvesOnlyItsOwnNetworkAgain(t *testing.T) {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 3, Y: 3, Z: 1}})
	if err != nil {
		t.Fatal(err)
	}
	var drives []*donburi.Entry
	for _, tile := range []fluidgrid.Pos{{}, {X: 1}, {X: 2}, {Y: 2}, {X: 1, Y: 2}} {
		entry, err := Build(w, tile, components.Drive, components.DriveData{Makes: 1, Ports: components.AllPorts})
		if err != nil {
			t.Fatal(err)
		}
		drives = append(drives, entry)
	}
	step := Power(w)
	networkAt := func(tile fluidgrid.Pos) *network {
		step()
		return powerOf(w).byTile[tile][0].network
	}
	other := networkAt(fluidgrid.Pos{Y: 2})
	for i, c := range []struct {
		change func()
		makes  int64
		solved bool
	}{
		{func() { components.Drive.Get(drives[1]).Makes = 5 }, 7, false},
		{func() { components.Drive.Get(drives[1]).Disengaged = true }, 1, true},
		{func() { components.Drive.Get(drives[1]).Disengaged = false }, 7, true},
		{drives[2].Remove, 6, true},
	} {
		before := networkAt(fluidgrid.Pos{})
		c.change()
		if own := networkAt(fluidgrid.Pos{}); own.makes != c.makes || (own != before) != c.solved || networkAt(fluidgrid.Pos{Y: 2}) != other {
			t.Errorf("after change %d its network makes %d; solved again: %v", i, own.makes, own != before)
		}
	}
}
