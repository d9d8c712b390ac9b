package body_test

import (
	"fmt"
	"log"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/body"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func newWorld() *ecs.World {
	w, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 16, Y: 1, Z: 40}})
	check(err)
	check(systems.Install(w))
	return w
}

func settle(w *ecs.World) {
	for !w.Asleep() {
		w.Step()
	}
}

func ExampleHarm() {
	w := newWorld()
	nineLives := func(blow gravity.Blow) gravity.Wound {
		if blow.Cause == gravity.Fell && blow.Size < 10_000 {
			return gravity.Wound{Stun: 20}
		}
		return gravity.Harm(blow)
	}
	check(w.Schedule.Replace(ecs.StageHarm, body.Harm(nineLives)))

	cat, err := systems.SpawnCreature(w, fluidgrid.Pos{Z: 39}, 5000)
	check(err)
	dwarf, err := systems.SpawnCreature(w, fluidgrid.Pos{X: 3, Z: 39}, 0)
	check(err)
	settle(w)
	fmt.Println(components.Creature.Get(cat).Health, components.Creature.Get(dwarf).Health)
	// Output: unhurt burst
}

func ExampleThrow() {
	w := newWorld()
	dwarf, err := systems.SpawnCreature(w, fluidgrid.Pos{}, 0)
	check(err)
	boulder, err := systems.SpawnItem(w, fluidgrid.Pos{}, 100_000, fluidgrid.Granite)
	check(err)
	_, err = systems.SpawnCreature(w, fluidgrid.Pos{X: 12}, 0)
	check(err)

	check(body.PickUp(w, dwarf, boulder))
	check(body.Throw(w, boulder, fluidgrid.Pos{X: 12}))
	settle(w)
	for _, b := range body.Lookup(w).In(fluidgrid.Pos{X: 12}.Box(), nil) {
		if entry := w.Entities.Entry(b.Entity); entry.HasComponent(components.Creature) {
			fmt.Println(components.Creature.Get(entry).Health)
		}
	}
	// Output: dead
}

// A game's own character controller.
func ExampleOf() {
	w := newWorld()
	check(w.Grid.SetTile(fluidgrid.Pos{X: 9, Z: 1}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	entry, err := systems.SpawnCreature(w, fluidgrid.Pos{}, 0)
	check(err)
	hero, err := body.Of(w, entry)
	check(err)
	hero.Shape = gravity.Shape{Width: gravity.TileWidth, Height: 2 * gravity.LevelHeight}

	for range 100 {
		end, normals := gravity.Slide(w.Grid, hero.Shape, hero.Position, gravity.Vec{X: 20_000, Z: -5000})
		hero.Steer(end)
		if w.Step(); normals.X != 0 {
			fmt.Println("its head meets a wall at", end.Tile())
			break
		}
	}
	// Output: its head meets a wall at (8, 0, 0)
}
