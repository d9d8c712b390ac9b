package systems_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/pipes"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
	"github.com/sluice/sluice/systems/plumbing"
)

// works is a random map, and a script that builds, works and removes machines in it.
type works struct {
	config ecs.Config
	corner fluidgrid.Pos // of the part that is used, which lies across four chunks if this is not 0
	seed   uint64
}

func drawWorks(t *rapid.T) works {
	k := works{seed: rapid.Uint64().Draw(t, "seed")}
	if rapid.Bool().Draw(t, "across chunks") {
		k.corner = fluidgrid.Pos{X: fluidgrid.ChunkSide - 4, Y: fluidgrid.ChunkSide - 1}
	}
	k.config = ecs.Config{
		Size:   k.corner.Add(fluidgrid.Pos{X: 8, Y: rapid.IntRange(1, 3).Draw(t, "y"), Z: 5}),
		Preset: rapid.SampledFrom([]fluidgrid.Preset{fluidgrid.Natural, fluidgrid.Fortress}).Draw(t, "preset"), Seed: k.seed,
	}
	return k
}

// builder is one random call's arguments. It draws them all, whatever the state, so that two runs stay in step.
type builder struct {
	world
	tile, other  fluidgrid.Pos
	facing       fluidgrid.Direction
	n            int
	flag         bool
	some, second *donburi.Entry // simulated entities, or nil
}

var spawns = []func(builder) (*donburi.Entry, error){
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnSource(b.World, b.tile, components.SourceData{Fluid: fluidgrid.Fluid(b.n / 7), Rate: 40 * b.n})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnDrain(b.World, b.tile, components.DrainData{Rate: 20 * b.n})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnScrewPump(b.World, b.tile, components.ScrewPumpData{Facing: b.facing, Powered: b.flag})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnPitcherPump(b.World, b.tile, components.PitcherPumpData{Facing: b.facing, Strokes: b.n})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnSiphon(b.World, b.tile, components.SiphonData{End: b.other, Primed: true})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnWell(b.World, b.tile, components.WellData{Draw: true})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnDispenser(b.World, b.tile, components.DispenserData{Facing: b.facing, Fire: true})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnBarrier(b.World, b.tile, components.BarrierData{Kind: components.BarrierKind(b.facing), Open: b.flag})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnBarrier(b.World, b.tile, components.BarrierData{Kind: components.Bridge, Length: b.n / 2, Open: b.flag, Material: fluidgrid.Oak})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnSluiceGate(b.World, b.tile, components.SluiceGateData{Eighths: b.n})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnWaterWheel(b.World, b.tile, components.GeneratorData{})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnWindmill(b.World, b.tile, components.GeneratorData{})
	},
	func(b builder) (*donburi.Entry, error) { return systems.SpawnGear(b.World, b.tile) },
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnAxle(b.World, b.tile, components.EastWest)
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnLever(b.World, b.tile, components.LeverData{On: b.flag})
	},
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnPlate(b.World, b.tile, components.PlateData{OnDepth: true, MinDepth: b.n / 2, MaxDepth: 7, Grams: 1})
	},
	func(b builder) (*donburi.Entry, error) { return systems.SpawnGauge(b.World, b.tile) },
	func(b builder) (*donburi.Entry, error) {
		return systems.SpawnLevelController(b.World, b.tile, components.LevelControllerData{
			Gauge: b.first(components.Gauge), Gate: b.first(components.SluiceGate), Level: 500 * b.n,
		})
	},
	func(b builder) (*donburi.Entry, error) {
		return b.piped(systems.SpawnTank(b.World, b.tile, pipes.Tank{Fluid: fluidgrid.Fluid(b.n / 6), MB: 111 * b.n}))
	},
	func(b builder) (*donburi.Entry, error) {
		return b.piped(systems.SpawnWaterPump(b.World, b.tile, components.WaterPumpData{Rate: 9 * b.n}))
	},
	func(b builder) (*donburi.Entry, error) {
		return b.piped(systems.SpawnBoiler(b.World, b.tile, components.BoilerData{}))
	},
	func(b builder) (*donburi.Entry, error) { return b.piped(systems.SpawnOutlet(b.World, b.tile)) },
	func(b builder) (*donburi.Entry, error) { return systems.SpawnBucket(b.World, b.tile, 0, fluidgrid.Oak) },
	func(b builder) (*donburi.Entry, error) { return systems.SpawnCreature(b.World, b.tile, 0) },
}

// piped joins a new machine's points to some of those that there are.
func (b builder) piped(entry *donburi.Entry, err error) (*donburi.Entry, error) {
	points := slices.Collect(ecs.NewQuery(b.World, components.Point).All())
	if err == nil {
		_, _ = plumbing.Connect(b.World, plumbing.Input(b.World, entry), idOf(points[b.n%len(points)]), pipes.Steel())
		_, _ = plumbing.Lay(b.World, plumbing.Output(b.World, entry), b.first(components.Point), [...]pipes.Tier{pipes.Wood(), pipes.Steel()}[min(b.n, 1)])
	}
	return entry, err
}

func (b builder) first(component donburi.IComponentType) components.ID {
	for entry := range ecs.NewQuery(b.World, component).All() {
		return idOf(entry)
	}
	return 0
}

func edit[T any](entry *donburi.Entry, component *donburi.ComponentType[T], change func(*T)) {
	if entry != nil && entry.HasComponent(component) {
		change(component.Get(entry))
	}
}

// work uses an entity as a game would, by writing to its components.
func (b builder) work() {
	edit(b.some, components.Barrier, func(d *components.BarrierData) { d.Open = !d.Open })
	edit(b.some, components.SluiceGate, func(d *components.SluiceGateData) { d.Eighths = b.n })
	edit(b.some, components.ScrewPump, func(d *components.ScrewPumpData) { d.Facing, d.Powered = b.facing, b.flag })
	edit(b.some, components.Drive, func(d *components.DriveData) { d.Disengaged = b.flag })
	if b.n == 0 { // what the systems keep, which they must put right whether or not they sleep
		edit(b.some, components.Signal, func(level *components.SignalLevel) { *level = 7 })
		edit(b.some, components.Drive, func(d *components.DriveData) { d.Makes = 3 })
		edit(b.some, components.Machine, func(m *components.MachineData) { m.Tile, m.Power = b.other, components.Working })
	}
	edit(b.some, components.Tank, func(d *pipes.Tank) { d.Shut = b.n < 2 })
	edit(b.some, components.Lever, func(d *components.LeverData) { d.On = !d.On })
	edit(b.some, components.Siphon, func(d *components.SiphonData) { d.Primed = true })
	edit(b.some, components.Well, func(d *components.WellData) { d.Draw = true })
	edit(b.some, components.Dispenser, func(d *components.DispenserData) { d.Fire = true })
	edit(b.some, components.Bucket, func(d *components.BucketData) {
		if d.MB == 0 {
			_, _ = systems.FillBucket(b.World, b.some, b.tile)
		} else if b.flag {
			_, _ = systems.EmptyBucket(b.World, b.some, b.tile)
		}
	})
}

func (k works) act(w world, random *rand.Rand) {
	size := k.config.Size
	place := func() fluidgrid.Pos {
		return k.corner.Add(fluidgrid.Pos{X: random.IntN(size.X - k.corner.X), Y: random.IntN(size.Y - k.corner.Y), Z: random.IntN(size.Z)})
	}
	all := slices.Collect(ecs.NewQuery(w.World).All())
	pick := func() *donburi.Entry {
		if n := random.Uint32(); len(all) > 0 {
			return all[int(n)%len(all)]
		}
		return nil
	}
	b := builder{w, place(), place(), fluidgrid.Direction(random.IntN(4)), random.IntN(9), random.IntN(2) == 0, pick(), pick()}
	switch choice := random.IntN(2 * len(spawns)); {
	case choice < len(spawns):
		before := w.Hash()
		if _, err := spawns[choice](b); err != nil && w.Hash() != before {
			w.t.Fatal("a refusal changed the world: ", err)
		}
	case choice%10 < 3:
		b.work()
	case choice%10 == 3 && b.some != nil && b.flag:
		b.some.Remove()
	case choice%10 == 3 && b.some != nil:
		w.Entities.Remove(b.some.Entity())
	case choice%10 == 4:
		if sender, ok := w.Find(b.first(components.Signal)); ok {
			_ = machine.Link(w.World, sender, b.some)
		}
		_ = machine.Link(w.World, b.second, b.some)
	case choice%10 == 5 && b.flag:
		_ = machine.Move(w.World, b.some, b.tile)
		w.Step() // in which its housing follows
	case choice%10 == 5:
		w.ok(systems.SetWind(w.World, 12*b.n))
	case choice%10 < 8:
		_ = w.Grid.SetTile(b.tile, fluidgrid.Tile{Shape: fluidgrid.Shape(b.n % 5)}) // it may have no room
	default:
		w.pour(b.tile, 900*b.n)
	}
}

// play calls check after each action and each step. That may replace the world with an equal one.
func (k works) play(t failer, check func(*world)) world {
	w, random := worldOf(t, k.config), rand.New(rand.NewPCG(k.seed, 0))
	w.ok(w.Grid.SetBox(w.Grid.Bounds(), fluidgrid.Tile{Shape: fluidgrid.Wall}))
	w.ok(w.Grid.SetBox(fluidgrid.Box{Min: k.corner, Max: w.Grid.Bounds().Max}, fluidgrid.Tile{}))
	for range 120 {
		k.act(w, random)
		check(&w)
		for range max(random.IntN(8)-3, 0) {
			w.Step()
			check(&w)
		}
	}
	return w
}

func (w *world) checkLedger() {
	var inVessels [3]int64
	for entry := range ecs.NewQuery(w.World).All() {
		edit(entry, components.Bucket, func(bucket *components.BucketData) { inVessels[bucket.Fluid] += int64(bucket.MB) })
		vessel, ok := plumbing.VesselOf(w.World, entry)
		for fluid := 0; ok && fluid < len(inVessels); fluid++ {
			inVessels[fluid] += int64(vessel.Stock(fluidgrid.Fluid(fluid)).Holds)
		}
	}
	for fluid, held := range inVessels {
		l := w.Grid.Ledger(fluidgrid.Fluid(fluid))
		if l.Held != held || l.Grid+l.Held != l.Added-l.Removed {
			w.t.Fatal("the entities hold ", held, " mB, and the ledger is ", l)
		}
	}
}

func TestTheLedgerIsExactAsMachinesAreBuiltWorkedAndRemoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		k := drawWorks(t)
		w := k.play(t, (*world).checkLedger)
		w.checkPipes()
		for entry := range ecs.NewQuery(w.World).All() {
			entry.Remove()
			w.checkLedger()
		}
		w.settle(30_000)
		for x, y := range w.Grid.Bounds().Columns() {
			for z := range k.config.Size.Z {
				if tile := w.Grid.Tile(fluidgrid.Pos{X: x, Y: y, Z: z}); tile.Shape > fluidgrid.UpStair || tile.Material == fluidgrid.Oak {
					t.Fatalf("a machine has left %+v at (%d, %d, %d)", tile, x, y, z)
				}
			}
		}
	})
}

func TestMachinesDoTheSameAwakeSavedForkedOrRewound(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		k := drawWorks(t)
		var hashes []uint64
		k.play(t, func(w *world) { hashes = append(hashes, w.Hash()) })

		k.config.StayAwake = rapid.Bool().Draw(t, "awake")
		random, checks := rand.New(rand.NewPCG(k.seed, 1)), 0
		k.play(t, func(w *world) {
			w.interrupt(random, k.config.StayAwake, k.act)
			if checks++; w.Hash() != hashes[checks-1] {
				t.Fatalf("the runs part at check %d, in tick %d", checks, w.Tick())
			}
		})
	})
}

// interrupt now and then replaces the world with a loaded save or a fork, or rewinds it from some other future.
func (w *world) interrupt(random *rand.Rand, stayAwake bool, act func(world, *rand.Rand)) {
	var err error
	switch random.IntN(60) {
	case 0:
		var save bytes.Buffer
		w.ok(w.Save(&save))
		w.World, err = ecs.Load(&save, ecs.Config{StayAwake: stayAwake}, systems.Install)
	case 1:
		w.World, err = w.Fork()
	case 2, 3, 4:
		var snapshot ecs.Snapshot
		w.ok(w.Snapshot(&snapshot))
		for range random.IntN(12) {
			act(*w, random)
			w.run(random.IntN(3))
		}
		err = w.Restore(&snapshot)
	}
	w.ok(err)
}
