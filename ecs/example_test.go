package ecs_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

// A system counts fuses down, and tells the rest of the game through an event of its own.
func Example() {
	type Bang struct{ ID components.ID }
	fuse := donburi.NewComponentType[int]()
	burnFuses := func(world *ecs.World) func() {
		lit := ecs.NewQuery(world, fuse)
		return func() {
			for entry := range lit.All() {
				if *fuse.Get(entry)--; fuse.GetValue(entry) == 0 {
					ecs.Emit(world, Bang{components.StableID.GetValue(entry)})
					entry.Remove()
				}
			}
		}
	}

	world, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 4, Y: 4, Z: 4}})
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Schedule.Add("fuses", burnFuses); err != nil {
		log.Fatal(err)
	}
	fuse.SetValue(world.Spawn(fuse), 3)
	fuse.SetValue(world.Spawn(fuse), 2)

	for range 5 {
		world.Step()
		for bang := range ecs.Events[Bang](world) {
			fmt.Println("tick", world.Tick(), "entity", bang.ID)
		}
	}
	// Output:
	// tick 2 entity 2
	// tick 3 entity 1
}

// Bag is a game's own component. It refers to other entities by their IDs.
var Bag = donburi.NewComponentType[[]components.ID]()

// setup is all that makes a world the game's. It serves new and loaded worlds alike.
func setup(world *ecs.World) error {
	return errors.Join(systems.Install(world), ecs.Register(world, "bag", 1, Bag))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// newMine returns a pond, a wall, and a miner who has a pick.
func newMine() *ecs.World {
	world, err := ecs.New(ecs.Config{Size: fluidgrid.Pos{X: 5, Y: 1, Z: 2}})
	check(err)
	check(setup(world))
	check(world.Grid.SetTile(fluidgrid.Pos{X: 2}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
	_, err = world.Grid.Pour(fluidgrid.Pos{}, fluidgrid.Water, 2000)
	check(err)
	miner, err := systems.SpawnCreature(world, fluidgrid.Pos{X: 4}, 0)
	check(err)
	pick := components.StableID.GetValue(world.Spawn(components.Item))
	donburi.Add(miner, Bag, &[]components.ID{pick})
	return world
}

func ExampleLoad() {
	var file bytes.Buffer
	check(newMine().Save(&file))

	world, err := ecs.Load(&file, ecs.Config{}, setup)
	check(err)
	miner, _ := world.Find(1)
	pick, ok := world.Find(Bag.GetValue(miner)[0])
	fmt.Println(ok, pick.HasComponent(components.Item))
	// Output: true true
}

// Version 1 of the bag was a list, and version 2 has gold as well.
func ExampleUpgrade() {
	var file bytes.Buffer
	check(newMine().Save(&file))

	type BagData struct {
		Items []components.ID
		Gold  int
	}
	bag := donburi.NewComponentType[BagData]()
	fromList := ecs.Upgrade(1, func(items []components.ID) BagData { return BagData{Items: items, Gold: 10} })
	world, err := ecs.Load(&file, ecs.Config{}, func(world *ecs.World) error {
		return errors.Join(systems.Install(world), ecs.Register(world, "bag", 2, bag, fromList))
	})
	check(err)
	miner, _ := world.Find(1)
	fmt.Printf("%+v\n", bag.GetValue(miner))
	// Output: {Items:[2] Gold:10}
}

// Rollback: another player's order for tick 5 arrives at tick 10.
func ExampleWorld_Restore() {
	world := newMine()
	var ring [8]ecs.Snapshot
	runTo := func(tick int64) {
		for world.Tick() < tick {
			check(world.Snapshot(&ring[world.Tick()%8]))
			world.Step()
		}
	}
	runTo(10)

	check(world.Restore(&ring[5%8]))
	check(world.Grid.SetTile(fluidgrid.Pos{X: 2}, fluidgrid.Tile{}))
	runTo(10)
	fmt.Println("tick", world.Tick(), "is wet past the wall:", world.Grid.Amount(fluidgrid.Pos{X: 3}, fluidgrid.Water) > 0)
	// Output: tick 10 is wet past the wall: true
}

// What floods if I dig here?
func ExampleWorld_Fork() {
	world := newMine()
	fork, err := world.Fork()
	check(err)
	answer := make(chan int32)
	go func() {
		check(fork.Grid.SetTile(fluidgrid.Pos{X: 2}, fluidgrid.Tile{}))
		for !fork.Asleep() {
			fork.Step()
		}
		miner, _ := fork.Find(1)
		answer <- components.Body.Get(miner).Depth
	}()
	world.Step() // the game goes on
	fmt.Println("the miner would stand in", <-answer, "mB")
	// Output: the miner would stand in 400 mB
}

func ExampleDiff() {
	ours, theirs := newMine(), newMine()
	miner, _ := theirs.Find(1)
	Bag.SetValue(miner, []components.ID{})
	if ours.Hash() != theirs.Hash() {
		fmt.Println(ecs.Diff(ours, theirs))
	}
	// Output: entity 1, component "bag": [2], against []
}
