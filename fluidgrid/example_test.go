package fluidgrid_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/sluice/sluice/fluidgrid"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Two shafts, joined by a tunnel 200 tiles long, find one level.
func Example() {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 202, Y: 1, Z: 10}})
	check(err)
	rock := fluidgrid.Box{Min: fluidgrid.Pos{X: 1, Z: 1}, Max: fluidgrid.Pos{X: 200, Z: 9}}
	check(grid.SetBox(rock, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	_, err = grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 200, Z: 9}}, fluidgrid.Water, fluidgrid.Full)
	check(err)

	for !grid.Asleep() {
		grid.Step()
	}
	west, _ := grid.Pool(fluidgrid.Pos{X: 0})
	east, _ := grid.Pool(fluidgrid.Pos{X: 201})
	fmt.Println(west.Surface, east.Surface)
	// Output: 5000 5000
}

func ExampleGrid_Build() {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 2, Y: 1, Z: 1}})
	check(err)
	_, err = grid.Fill(grid.Bounds(), fluidgrid.Water, 700)
	check(err)

	corner, wall := fluidgrid.Pos{}, fluidgrid.Tile{Shape: fluidgrid.Wall}
	fmt.Println("refused:", errors.Is(grid.SetTile(corner, wall), fluidgrid.ErrNoRoom))
	lost, err := grid.Build(corner.Box(), wall, fluidgrid.Force)
	fmt.Println("lost:", lost, err)
	// Output:
	// refused: true
	// lost: 400 <nil>
}

func ExampleGrid_Ledger() {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 4}})
	check(err)
	_, err = grid.Push(fluidgrid.Pos{Z: 1}, fluidgrid.Water, 5000, "spring") // no higher than its own level
	check(err)
	_, err = grid.Take(fluidgrid.Pos{}, fluidgrid.Water, 250, "drunk")
	check(err)

	fmt.Printf("%+v\n", grid.Ledger(fluidgrid.Water))
	// Output: {Grid:1750 Held:0 Added:2000 Removed:250 Causes:[{Cause:drunk Added:0 Removed:250} {Cause:spring Added:2000 Removed:0}]}
}

func ExampleGrid_NewCursor() {
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 64, Y: 32, Z: 4}})
	check(err)
	cursor := grid.NewCursor()
	defer cursor.Close()
	redraw := func() {
		for chunk := range cursor.Changed() {
			fmt.Println("draw", chunk)
		}
	}

	redraw()
	check(grid.SetTile(fluidgrid.Pos{X: 40}, fluidgrid.Tile{Shape: fluidgrid.Ramp}))
	redraw()
	// Output:
	// draw (0, 0, 0) to (31, 31, 3)
	// draw (32, 0, 0) to (63, 31, 3)
	// draw (32, 0, 0) to (63, 31, 3)
}

func ExampleDefaultFluids() {
	fluids := fluidgrid.DefaultFluids()
	fluids[fluidgrid.Magma].FallTicks = 10
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 8}, Fluids: fluids})
	check(err)
	_, err = grid.Pour(fluidgrid.Pos{Z: 7}, fluidgrid.Magma, 1000)
	check(err)

	for range 20 {
		grid.Step()
	}
	fmt.Println(grid.Amount(fluidgrid.Pos{Z: 5}, fluidgrid.Magma))
	// Output: 1000
}

// Under the fortress rules, water climbs to one level below the tile that feeds it.
func ExamplePreset() {
	for _, preset := range []fluidgrid.Preset{fluidgrid.Natural, fluidgrid.Fortress} {
		grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 3, Y: 1, Z: 6}, Preset: preset})
		check(err)
		check(grid.SetBox(fluidgrid.Box{Min: fluidgrid.Pos{X: 1, Z: 1}, Max: fluidgrid.Pos{X: 1, Z: 5}}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
		_, err = grid.Pour(fluidgrid.Pos{Z: 5}, fluidgrid.Water, 6000)
		check(err)
		_, err = grid.Fill(fluidgrid.Box{Min: fluidgrid.Pos{X: 1}, Max: fluidgrid.Pos{X: 2}}, fluidgrid.Water, 800)
		check(err)
		for !grid.Asleep() {
			grid.Step()
		}
		fmt.Println(grid.Head(fluidgrid.Pos{}), "and", grid.Head(fluidgrid.Pos{X: 2}), "mB")
	}
	// Output:
	// 3300 and 3300 mB
	// 3600 and 3000 mB
}

// A game adds molten iron, which water quenches into a block.
func ExampleReaction() {
	fluids := append(fluidgrid.DefaultFluids(), fluidgrid.FluidDef{
		Name: "molten iron", Density: 7000, Viscosity: 4, Film: 150, Temperature: fluidgrid.Hot,
	})
	iron := fluidgrid.Fluid(len(fluids) - 1)
	reactions := append(fluidgrid.DefaultReactions(), fluidgrid.Reaction{
		A:        fluidgrid.Reagent{Fluid: fluidgrid.Water, Least: 200, Most: 200},
		B:        fluidgrid.Reagent{Fluid: iron, Least: 1000, Most: 1000},
		Builds:   fluidgrid.Tile{Shape: fluidgrid.Wall, Material: fluidgrid.Iron},
		Releases: fluidgrid.Steam, ReleasesMB: 500,
	})
	grid, err := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 1, Y: 1, Z: 4}, Fluids: fluids, Reactions: reactions})
	check(err)

	mould := fluidgrid.Pos{}
	for _, fluid := range []fluidgrid.Fluid{iron, fluidgrid.Water} {
		_, err = grid.Pour(mould, fluid, 1000)
		check(err)
	}
	grid.Step()
	over := mould.Above()
	fmt.Println(grid.Tile(mould).Shape, "under", grid.Amount(over, fluidgrid.Water), "mB of water and", grid.GasAmount(over, fluidgrid.Steam), "of steam")
	// Output: wall under 800 mB of water and 500 of steam
}

func ExampleGrid_SetSky() {
	grid, _ := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 4, Y: 4, Z: 2}})
	_ = grid.SetSky(fluidgrid.Rain)
	for range 2 * fluidgrid.WeatherTicks {
		grid.Step()
	}
	fmt.Println(grid.Amount(fluidgrid.Pos{}, fluidgrid.Water), "mB")
	// Output: 250 mB
}

func ExampleGrid_Tsunami() {
	grid, _ := fluidgrid.New(fluidgrid.Config{
		Size:  fluidgrid.Pos{X: 64, Y: 64, Z: 16},
		Edges: fluidgrid.Edges{East: fluidgrid.SeaEdge, SeaLevel: 8 * fluidgrid.Full},
	})
	_, _ = grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 63, Y: 63, Z: 7}}, fluidgrid.Water, fluidgrid.Full)
	middle := fluidgrid.Pos{X: 32, Y: 32}
	_, _ = grid.Tsunami(middle, fluidgrid.UsualTsunami)
	crest, _ := grid.Pool(middle)
	fmt.Println(crest.Surface)
	// Output: 10000
}

func ExampleGrid_SetBudget() {
	grid, _ := fluidgrid.New(fluidgrid.Config{Size: fluidgrid.Pos{X: 512, Y: 512, Z: 8}})
	_, _ = grid.Fill(fluidgrid.Box{Max: fluidgrid.Pos{X: 99, Y: 511, Z: 3}}, fluidgrid.Water, fluidgrid.Full)
	player, faraway := fluidgrid.Pos{X: 100, Y: 40}, fluidgrid.Box{Min: fluidgrid.Pos{Y: 256}, Max: fluidgrid.Pos{X: 511, Y: 511}}

	_ = grid.SetBudget(24) // moving chunks a step
	_ = grid.SetFocus(player)
	_ = grid.SetPaused(faraway, true)

	grid.Step()
	stats := grid.Stats()
	fmt.Println(stats.Awake-stats.Held, "moving,", stats.Held, "waiting,", stats.Paused, "paused")
	// Output: 24 moving, 8 waiting, 128 paused
}
