package systems_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/plumbing"
)

func (w world) tank(tile fluidgrid.Pos, mB int) *donburi.Entry {
	w.t.Helper()
	return w.spawned(systems.SpawnTank(w.World, tile, pipes.Tank{Capacity: systems.LargestTank, MB: mB}))
}

func (w world) made(id components.ID, err error) components.ID {
	w.t.Helper()
	w.ok(err)
	return id
}

func (w world) pipe(from, to *donburi.Entry, tier pipes.Tier) {
	w.t.Helper()
	w.made(plumbing.Connect(w.World, plumbing.Output(w.World, from), plumbing.Input(w.World, to), tier))
}

func (w world) lay(from, to *donburi.Entry, via ...fluidgrid.Pos) []components.ID {
	w.t.Helper()
	run, err := plumbing.Lay(w.World, plumbing.Output(w.World, from), plumbing.Input(w.World, to), pipes.Steel(), via...)
	w.ok(err)
	return run
}

func (w world) count(types ...donburi.IComponentType) int {
	return len(slices.Collect(ecs.NewQuery(w.World, types...).All()))
}

func held(entry *donburi.Entry) int { return components.Tank.Get(entry).MB }

func TestAWaterPumpEmptiesASmallPoolAtItsRate(t *testing.T) {
	for _, preset := range []fluidgrid.Preset{fluidgrid.Natural, fluidgrid.Fortress} {
		w := worldOf(t, ecs.Config{Size: fluidgrid.Pos{X: 8, Y: 6, Z: 3}, Preset: preset})
		w.ok(w.Grid.SetBox(fluidgrid.Box{Min: at(5, 0), Max: fluidgrid.Pos{X: 7, Y: 5}}, fluidgrid.Tile{Shape: fluidgrid.Wall}))
		w.set(at(2, 0), fluidgrid.Wall)
		w.pour(at(0, 0), 20_011)
		pump, tank := w.spawned(systems.SpawnWaterPump(w.World, at(5, 1), components.WaterPumpData{})), w.tank(at(7, 1), 0)
		w.settle(5000)
		w.expectStatus(pump, components.NoRoom, at(5, 1))

		w.pipe(pump, tank, pipes.Steel())
		w.run(10)
		before := held(tank)
		for range 100 {
			w.expectStatus(pump, components.Working, at(5, 1))
		}
		w.expect("what came in 100 ticks", held(tank)-before, 4000, 4000)
		w.settle(1000)
		w.expect("the tank", held(tank), 20_011, 20_011)
		w.expectStatus(pump, components.Dry, at(5, 0))
		w.checkLedger()
	}
}

func TestAWaterPumpSaysWhyItIsIdle(t *testing.T) {
	w := sideView(t,
		".....",
		"&#.#~",
	)
	pump := w.spawned(systems.SpawnWaterPump(w.World, at(1, 1), components.WaterPumpData{}))
	w.expectStatus(pump, components.WrongFluid, at(0, 0))
	lever := w.lever(at(3, 1), pump)
	lever.On, components.WaterPump.Get(pump).Fluid = true, fluidgrid.Magma
	w.expectStatus(pump, components.Closed, at(1, 1))
	lever.On = false
	w.expectStatus(pump, components.Working, at(1, 1))
	components.WaterPump.Get(pump).Rate = -1
	w.expectStatus(pump, components.Broken, at(1, 1))
	w.expectStatus(w.spawned(systems.SpawnWaterPump(w.World, at(2, 0), components.WaterPumpData{})), components.Dry, at(2, 0))
}

func TestAnOutletPoursSteadilyUntilItIsShutOrFull(t *testing.T) {
	w := sideView(t, "..#...")
	tank, outlet := w.tank(at(4, 0), 9000), w.spawned(systems.SpawnOutlet(w.World, at(0, 0)))
	w.expectStatus(outlet, components.Dry, at(0, 0))
	w.pipe(tank, outlet, pipes.Wood())
	for w.run(3); w.Tick() < 44; {
		w.expectStatus(outlet, components.Working, at(0, 0))
		w.expect("what it has poured", w.water(0, 0, 1, 0), int(w.Tick()-4)*10, int(w.Tick()-4)*10)
	}
	lever := w.lever(at(5, 0), outlet)
	lever.On = true
	w.settle(500)
	w.expect("what it poured before it was shut", w.water(0, 0, 1, 0), 400, 400)
	lever.On = false
	w.settle(1000)
	w.expectStatus(outlet, components.NoRoom, at(0, 0))
	w.expect("the room", w.water(0, 0, 1, 0), 2000, 2000)
	w.checkLedger()
}

func TestABoilerMakesSteamThatOnlySteelCarries(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 6, Y: 1, Z: 6})
	boiler, vent := w.spawned(systems.SpawnBoiler(w.World, at(2, 0), components.BoilerData{})), w.spawned(systems.SpawnOutlet(w.World, at(4, 0)))
	w.expectStatus(boiler, components.Dry, at(2, 0))
	w.pipe(w.tank(at(0, 0), 7), boiler, pipes.Wood())
	w.pipe(boiler, vent, pipes.Iron())
	w.settle(50)
	w.expectStatus(boiler, components.NoRoom, at(2, 0))
	out := plumbing.Output(w.World, boiler)
	if segment, err := plumbing.Segment(w.World, out); err != nil || segment.State != pipes.Barred || segment.Fluid != fluidgrid.PipedSteam {
		t.Errorf("the iron pipe is %+v (%v)", segment, err)
	}

	w.ok(plumbing.Disconnect(w.World, plumbing.Input(w.World, vent), out))
	w.pipe(boiler, vent, pipes.Steel())
	for w.run(5); w.Tick() < 200; {
		w.expectStatus(boiler, components.Working, at(2, 0))
	}
	w.expect("the gas over the outlet", w.Grid.GasAmount(at(4, 1), fluidgrid.Steam), 1, 1000)
	w.settle(1000)
	want := []fluidgrid.LedgerLine{{Cause: systems.Boiled, Added: 7 * 1670}, {Cause: fluidgrid.Vented, Removed: 7 * 1670}}
	if steam, water := w.Grid.Ledger(fluidgrid.PipedSteam), w.Grid.Ledger(fluidgrid.Water); !slices.Equal(steam.Causes, want) || water.Removed != 7 || water.Held != 0 {
		t.Errorf("the ledgers are %+v and %+v", steam, water)
	}
}

func TestAValveFollowsItsSignalAndAFilterItsFluids(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 8, Y: 1, Z: 1})
	filter := w.spawned(systems.SpawnTank(w.World, at(2, 0), pipes.Tank{Capacity: 200, Fluids: pipes.Only(fluidgrid.Magma)}))
	water, end := w.tank(at(0, 0), 500), w.tank(at(3, 0), 0)
	w.pipe(water, filter, pipes.Steel())
	w.pipe(w.spawned(systems.SpawnTank(w.World, at(1, 0), pipes.Tank{Fluid: fluidgrid.Magma, MB: 900})), filter, pipes.Steel())
	w.pipe(filter, end, pipes.Steel())
	lever := w.lever(at(7, 0), filter)
	lever.On = true
	w.settle(10)
	w.expectStatus(filter, components.Closed, at(2, 0))
	w.expect("what passed while it was shut", held(end)+held(filter), 0, 0)
	lever.On = false
	w.settle(100)
	w.expect("the magma that passed", held(end), 900, 900)
	w.expect("the water that stayed", held(water), 500, 500)
}

func TestATankFallsWholeAndItsPipesStillWork(t *testing.T) {
	w := sideView(t, "...", "._.", "...", "...", "...")
	high, low := w.tank(at(1, 3), 5000), w.tank(at(0, 0), 0)
	w.pipe(high, low, pipes.Wood())
	w.run(10)
	w.set(at(1, 3), fluidgrid.Open)
	w.settle(600)
	if tile, _ := plumbing.Tile(w.World, plumbing.Output(w.World, high)); tile != at(1, 0) || held(low) != 5000 {
		t.Errorf("its output is at %v, and %d mB came from it", tile, held(low))
	}
}

func TestARunGoesByItsStopsAndARefusedOneLeavesNothing(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 4, Y: 1, Z: 3})
	a, b := w.tank(at(0, 0), 10), w.tank(at(3, 0), 0)
	out, in, before := plumbing.Output(w.World, a), plumbing.Input(w.World, b), w.Hash()
	for _, bad := range []struct {
		to   components.ID
		via  fluidgrid.Pos
		want error
	}{{in, at(1, 9), fluidgrid.ErrOutside}, {out, at(1, 1), pipes.ErrSamePoint}, {idOf(b), at(1, 1), pipes.ErrNoPoint}} {
		if _, err := plumbing.Lay(w.World, out, bad.to, pipes.Wood(), bad.via); !errors.Is(err, bad.want) || w.Hash() != before {
			t.Errorf("%+v gives %v", bad, err)
		}
	}
	var tiles []fluidgrid.Pos
	for _, connector := range w.lay(a, b, at(1, 1)) {
		tile, _ := plumbing.Tile(w.World, connector)
		tiles = append(tiles, tile)
	}
	if want := []fluidgrid.Pos{at(0, 1), at(1, 1), at(2, 1), at(3, 1)}; !slices.Equal(tiles, want) || !plumbing.Joined(w.World, out, in) {
		t.Errorf("it goes by %v, want %v", tiles, want)
	}
	if _, err := plumbing.AddPoint(w.World, w.Spawn(), pipes.Input); !errors.Is(err, fluidgrid.ErrInvalid) {
		t.Errorf("a point on an entity that holds nothing gives %v", err)
	}
}

// https://github.com/pylonmc/pylon/issues/356
func TestALineInUseCanBeTakenApartInAnyOrderAndBuiltAgain(t *testing.T) {
	w, random := newWorld(t, fluidgrid.Pos{X: 6, Y: 1, Z: 400}), rand.New(rand.NewPCG(3, 5))
	for round := range 300 {
		from, to := w.tank(at(0, 0), 1000), w.tank(at(5, 0), 0)
		w.lay(from, to)
		w.run(10)
		w.expect("what a new line carries", held(to), 400, 400)
		var parts []components.ID
		for entry := range ecs.NewQuery(w.World).All() {
			parts = append(parts, idOf(entry))
		}
		for _, i := range random.Perm(len(parts)) {
			if entry, ok := w.Find(parts[i]); ok && entry.HasComponent(components.Pipe) && round%2 == 0 {
				w.ok(plumbing.Disconnect(w.World, components.Pipe.Get(entry).To, components.Pipe.Get(entry).From))
			} else if ok {
				w.Entities.Remove(entry.Entity())
			}
			w.run(random.IntN(3))
			w.checkPipes()
			w.checkLedger()
		}
		w.expect("the entities", w.count(), 0, 0)
		w.expect("the water on the floor", w.water(0, 0, 5, 399), 1000*(round+1), 1000*(round+1))
	}
}

// checkPipes fails if any pipe or point has outlived what it was joined to.
func (w *world) checkPipes() {
	for entry := range ecs.NewQuery(w.World, components.Pipe).All() {
		if pipe := components.Pipe.Get(entry); !plumbing.Joined(w.World, pipe.From, pipe.To) {
			w.t.Fatal("a pipe joins nothing: ", *pipe)
		}
	}
	for entry := range ecs.NewQuery(w.World, components.Point).All() {
		point := components.Point.Get(entry)
		if _, owned := w.Find(point.Machine); !owned && point.Role != pipes.Connector {
			w.t.Fatal("a point has no machine: ", *point)
		}
	}
}

// https://direct.factorio.com/blog/post/fff-416
func TestThroughputIsTheSameInAnyOrderOfBuilding(t *testing.T) {
	random, tier := rand.New(rand.NewPCG(4, 16)), pipes.Tier{Name: "main", Rate: 2000}
	for range 100 {
		w := newWorld(t, fluidgrid.Pos{X: 5, Y: 1, Z: 1})
		var tanks [4]*donburi.Entry
		for _, x := range random.Perm(4) {
			tanks[x] = w.tank(at(x, 0), map[int]int{0: 1_000_000}[x])
		}
		hub, slow := w.made(plumbing.SpawnConnector(w.World, at(4, 0))), w.made(plumbing.SpawnConnector(w.World, at(4, 0)))
		w.made(plumbing.Connect(w.World, slow, plumbing.Input(w.World, tanks[0]), pipes.Wood()))
		for _, x := range random.Perm(4) {
			point := plumbing.Input(w.World, tanks[x])
			if x == 0 {
				point = plumbing.Output(w.World, tanks[x])
			}
			w.made(plumbing.Connect(w.World, point, hub, tier))
		}
		if _, err := plumbing.Connect(w.World, hub, slow, tier); !errors.Is(err, pipes.ErrUnlikeTiers) {
			t.Fatalf("joining a slow segment gives %v", err)
		}
		w.run(100)
		if got := [...]int{held(tanks[1]), held(tanks[2]), held(tanks[3])}; got != [...]int{3334, 3333, 3333} {
			t.Fatalf("they got %v", got)
		}
	}
}

func TestTheWorldIsAwakeUntilTheLastRoundUnlessPipesAreOff(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 2, Y: 1, Z: 1})
	from, to := w.tank(at(0, 0), 0), w.tank(at(1, 0), 0)
	w.made(plumbing.Connect(w.World, plumbing.Output(w.World, from), plumbing.Input(w.World, to), pipes.Tier{Name: "straw", Rate: 1}))
	w.settle(5)
	components.Tank.Set(from, &pipes.Tank{MB: 3}) // which moves the component
	w.ok(w.Grid.BookHeld(fluidgrid.Water, 3, "given"))
	w.ok(w.Schedule.Disable(ecs.StagePipes))
	w.settle(5)
	w.ok(w.Schedule.Enable(ecs.StagePipes))
	w.settle(90) // three seconds, and one that finds nothing
	w.expect("what came", held(to), 3, 3)
}

func TestAGamesCallbackMayRemoveTheEndsOfAPipeThatIsGoing(t *testing.T) {
	w := newWorld(t, fluidgrid.Pos{X: 9, Y: 1, Z: 1})
	run, bystander := w.lay(w.tank(at(0, 0), 0), w.tank(at(8, 0), 0)), w.made(plumbing.SpawnConnector(w.World, at(0, 0)))
	w.OnRemove(func(entry *donburi.Entry) {
		edit(entry, components.Pipe, func(pipe *pipes.Pipe[components.ID]) {
			for _, id := range []components.ID{pipe.From, pipe.To} {
				if end, ok := w.Find(id); ok && components.Point.Get(end).Role == pipes.Connector {
					end.Remove()
				}
			}
		})
	})
	middle, _ := w.Find(run[3])
	middle.Remove()
	if _, ok := w.Find(bystander); !ok || w.count(components.Point) != 5 || w.count(components.Pipe) != 0 {
		t.Errorf("%d points and %d pipes are left", w.count(components.Point), w.count(components.Pipe))
	}
}
