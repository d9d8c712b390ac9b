package fluidgrid_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	. "github.com/sluice/sluice/fluidgrid"
)

// caveShapes is weighted towards rock and air, as maps are.
var caveShapes = []Shape{
	Wall, Wall, Wall, Wall, Wall, Open, Open, Open, Open, Ramp, Floor, UpStair, DownStair, Fortification, FloorGrate, Waterlogged, Gate(1), Gate(6),
}

// cave is a random map and a script of random edits, which can be played on any number of grids.
type cave struct {
	config Config
	area   Box // all that is not solid rock; it lies across the corner of four chunks if it can
	seed   uint64
	fluids int
	// outdoors adds a sea, weather, tsunamis and pauses. Those keep a cave from ending asleep and level.
	outdoors bool
}

func drawCave(t *rapid.T) cave {
	size := at(rapid.IntRange(2, 14).Draw(t, "x"), rapid.IntRange(1, 10).Draw(t, "y"), rapid.IntRange(2, 10).Draw(t, "z"))
	var corner Pos
	if rapid.Bool().Draw(t, "across chunks") {
		corner = at(ChunkSide-size.X/2, ChunkSide-size.Y/2, 0)
	}
	c := cave{seed: rapid.Uint64().Draw(t, "seed"), fluids: rapid.SampledFrom([]int{1, 1, 2, 3}).Draw(t, "fluids")}
	c.config.Size = size.Add(corner)
	c.config.Edges.East = rapid.SampledFrom([]Edge{WallEdge, WallEdge, DrainEdge}).Draw(t, "east")
	c.config.Fluids = slices.Insert(DefaultFluids(), 2, FluidDef{Name: "oil", Density: 900, FallTicks: 3, Film: 60, Pressure: Hydrostatic})
	c.config.Preset, c.config.Seed = rapid.SampledFrom([]Preset{Natural, Fortress}).Draw(t, "preset"), c.seed
	c.config.Reactions = rapid.SampledFrom([][]Reaction{{}, nil, {
		{A: Reagent{Fluid: Water, Least: 50, Most: 200}, B: Reagent{Fluid: Magma, Least: 300, Most: 700}, Builds: ramp, Releases: Smoke, ReleasesMB: 90},
		{A: Reagent{Fluid: Magma, Least: 1, Most: 20}, B: Reagent{Fluid: 2, Least: 1, Most: 90}, Makes: Water, MakesMB: 60},
	}}).Draw(t, "reactions")
	c.area = Box{Min: corner, Max: c.config.Size.Add(at(-1, -1, -1))}
	return c
}

// drawAnyCave may put it outdoors.
func drawAnyCave(t *rapid.T) cave {
	c := drawCave(t)
	if c.outdoors = rapid.Bool().Draw(t, "outdoors"); c.outdoors {
		c.config.Edges.South = rapid.SampledFrom([]Edge{WallEdge, SeaEdge}).Draw(t, "south")
		c.config.Edges.SeaLevel = rapid.IntRange(0, c.config.Size.Z*Full).Draw(t, "sea level")
	}
	return c
}

// play builds the cave, and then edits and steps it, calling check after each change.
func (c cave) play(t failer, check func(world)) world {
	w, random := newWorld(t, c.config), rand.New(rand.NewPCG(c.seed, 0))
	w.set(w.Bounds(), wall)
	w.set(c.area, open)
	size := c.area.Max.Add(at(1-c.area.Min.X, 1-c.area.Min.Y, 1))
	for range random.IntN(size.X*size.Y*size.Z/3 + 1) {
		w.set(c.randomBox(random, 2), Tile{Shape: caveShapes[random.IntN(len(caveShapes))]})
	}
	if c.outdoors {
		w.run(WeatherTicks/4*random.IntN(4) + WeatherTicks/4 - 40) // to just before a turn of the weather
	}
	for range 24 {
		c.randomEdit(w, random)
		check(w)
		for range random.IntN(8) {
			w.Step()
			check(w)
		}
	}
	return w
}

func (c cave) randomBox(random *rand.Rand, side int) Box {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	low := at(between(c.area.Min.X, c.area.Max.X), between(c.area.Min.Y, c.area.Max.Y), between(0, c.area.Max.Z))
	return Box{Min: low, Max: low.Add(at(random.IntN(side), random.IntN(side), random.IntN(side)))}.Intersect(c.area)
}

func (c cave) randomEdit(w world, random *rand.Rand) {
	b, fluid, mB := c.randomBox(random, 5), Fluid(random.IntN(c.fluids)), random.IntN(5000)
	if c.outdoors && random.IntN(3) == 0 {
		changeOpenWater(w, b, random)
	}
	switch random.IntN(12) {
	case 0, 1:
		w.fillTo(b, fluid, min(mB, Full))
	case 2:
		w.moved(w.Pour(b.Min, fluid, mB))
	case 3:
		w.moved(w.Push(b.Min, fluid, 4*mB, "spring"))
	case 4:
		w.moved(w.Take(b.Min, fluid, mB, Held))
	case 5:
		w.moved(w.Transfer(b.Min, c.randomBox(random, 1).Min, fluid, mB))
	case 6:
		_, err := w.Clear(c.randomBox(random, 2))
		w.ok(err)
	case 7:
		if scooped := w.moved(w.Scoop(b.Min, fluid, mB, "bucket")); scooped != 0 && scooped != mB {
			w.t.Fatalf("a scoop of %d mB took %d", mB, scooped)
		}
	case 8:
		w.moved(w.Release(b.Min, Steam, mB/20))
		w.moved(w.Spill(b.Max, fluid, int(w.Ledger(fluid).Held), Held))
	default:
		before, mode := w.Hash(), []BuildMode{Displace, Displace, Force, Overwrite}[random.IntN(4)]
		lost, err := w.Build(c.randomBox(random, 3), Tile{Shape: caveShapes[random.IntN(len(caveShapes))]}, mode)
		if !errors.Is(err, ErrNoRoom) {
			w.ok(err)
		} else if w.Hash() != before {
			w.t.Fatalf("a refused edit changed the grid")
		}
		if mode == Displace && lost != 0 {
			w.t.Fatalf("displacing lost %d mB", lost)
		}
	}
}

func changeOpenWater(w world, b Box, random *rand.Rand) {
	switch random.IntN(6) {
	case 0, 1:
		w.ok(w.SetSky(Sky(random.IntN(int(Dry) + 1))))
	case 2, 3:
		w.ok(w.SetPaused(b, random.IntN(3) == 0))
	case 4:
		if _, err := w.Tsunami(b.Min, WeakestTsunami+4*random.Float64()); !errors.Is(err, ErrInvalid) { // as it is on dry ground
			w.ok(err)
		}
	default:
		w.Calm()
	}
}

// checkTiles checks each tile against its capacity, and their sum against the ledger.
func (c cave) checkTiles(w world) {
	sums := make([]int64, c.fluids)
	for x, y := range c.area.Columns() {
		for z := range c.config.Size.Z {
			total := 0
			for fluid := range sums {
				mB := w.Amount(at(x, y, z), Fluid(fluid))
				total, sums[fluid] = total+mB, sums[fluid]+int64(mB)
			}
			if shape := w.Tile(at(x, y, z)).Shape; total > shape.Capacity() {
				w.t.Fatalf("tick %d: the %v at %v holds %d mB", w.Tick(), shape, at(x, y, z), total)
			}
		}
	}
	for fluid, sum := range sums {
		if l := w.Ledger(Fluid(fluid)); sum != l.Grid || sum+l.Held != l.Added-l.Removed {
			w.t.Fatalf("tick %d: the tiles hold %d mB of fluid %d, and the ledger is %+v", w.Tick(), sum, fluid, l)
		}
	}
}

func TestVolumeIsExactAndNoTileOverflows(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		c := drawAnyCave(t)
		c.play(t, c.checkTiles)
	})
}

func TestEveryCaveEndsAsleepAndLevel(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		c := drawCave(t)
		w := c.play(t, func(world) {})
		w.settle(30_000)
		c.checkTiles(w)
		if c.fluids == 1 && c.config.Preset == Fortress {
			c.checkPressureSpent(w)
		}
		if c.fluids == 1 && c.config.Preset == Natural {
			c.checkLevel(w)
		}
	})
}

// checkLevel walks each body of water through its wet tiles, and compares its free surfaces.
func (c cave) checkLevel(w world) {
	seen := map[Pos]bool{}
	for x, y := range c.area.Columns() {
		for z := range c.config.Size.Z {
			low, high := MaxLevels*Full, 0
			for stack := []Pos{at(x, y, z)}; len(stack) > 0; {
				p := stack[len(stack)-1]
				if stack = stack[:len(stack)-1]; seen[p] || w.Amount(p, Water) == 0 {
					continue
				}
				seen[p] = true
				pool, _ := w.Pool(p)
				if pool.Surface < p.Z*Full {
					w.t.Fatalf("water hangs at %v", p)
				}
				if w.hasFreeSurface(p, pool) {
					low, high = min(low, pool.Surface), max(high, pool.Surface)
				}
				stack = append(stack, w.joinedTo(p, pool)...)
			}
			if high-low > 2 {
				w.t.Fatalf("the body at %v runs from %d to %d", at(x, y, z), low, high)
			}
		}
	}
}

func (w world) hasFreeSurface(p Pos, pool Pool) bool {
	top := at(p.X, p.Y, (pool.Surface-1)/Full)
	shape := w.Tile(top).Shape
	return w.Amount(top, Water) < shape.Capacity() ||
		!shape.ClosedAbove() && w.Bounds().Contains(top.Above()) && !w.Tile(top.Above()).Shape.ClosedBelow()
}

// checkPressureSpent pushes from under each top tile, and should find no more room than friction leaves.
func (c cave) checkPressureSpent(w world) {
	for x, y := range c.area.Columns() {
		for z := range c.config.Size.Z - 1 {
			p := at(x, y, z)
			pool, _ := w.Pool(p)
			if over := pool.Surface - (z+1)*Full; over > 160 && over <= Full && w.Amount(p, Water) > 0 {
				if room := w.moved(w.Fork().Push(p, Water, Full, "test")); room > 100 {
					w.t.Fatalf("the water over %v could still press out %d mB", p, room)
				}
			}
		}
	}
}

// joinedTo lists the tiles whose water touches the water at p.
func (w world) joinedTo(p Pos, pool Pool) (joined []Pos) {
	for d := range Direction(4) {
		if w.Tile(p).Shape == Waterlogged || w.Tile(p.Toward(d)).Shape == Waterlogged {
			continue
		}
		if other, ok := w.Pool(p.Toward(d)); ok && min(pool.Surface, other.Surface) > max(pool.Floor, other.Floor) {
			joined = append(joined, p.Toward(d))
		}
	}
	for _, next := range []Pos{p.Above(), p.Below()} {
		if other, _ := w.Pool(next); other == pool {
			joined = append(joined, next)
		}
	}
	return joined
}

func TestSleepChangesNothing(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		history := func(c cave) (hashes []uint64) {
			w := c.play(t, func(w world) { hashes = append(hashes, c.readings(w)) })
			for range 40 {
				w.run(25)
				hashes = append(hashes, w.Hash())
			}
			return hashes
		}
		c := drawAnyCave(t)
		asleep := history(c)
		c.config.StayAwake = true
		for i, hash := range history(c) {
			if hash != asleep[i] {
				t.Fatalf("the runs part at check %d", i)
			}
		}
	})
}

// sponge is rock with holes at random, some full of water. It has passages and
// gaps of every kind, and reaches into a second chunk.
func sponge(t failer, seed uint64, config Config) world {
	random := rand.New(rand.NewPCG(seed, 0))
	config.Size = at(ChunkSide+6, 3+random.IntN(10), 3+random.IntN(5))
	w := newWorld(t, config)
	rock, wet := 20+random.IntN(40), 10+random.IntN(50)
	for x, y := range w.Bounds().Columns() {
		for z := range w.Size().Z {
			if roll := random.IntN(100); roll < rock {
				w.set(at(x, y, z).Box(), wall)
			} else if roll < rock+5 {
				w.set(at(x, y, z).Box(), ramp)
			} else if random.IntN(100) < wet {
				w.fill(at(x, y, z).Box(), Water)
			}
		}
	}
	return w
}

func TestASpongeEndsLevelAndExactWhetherOrNotItSleeps(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		preset := rapid.SampledFrom([]Preset{Natural, Fortress}).Draw(t, "preset")
		w, awake := sponge(t, seed, Config{Preset: preset}), sponge(t, seed, Config{Preset: preset, StayAwake: true})
		w.settle(50_000)
		if c := (cave{config: Config{Size: w.Size()}, area: w.Bounds()}); preset == Natural {
			c.checkLevel(w)
		} else {
			c.checkPressureSpent(w)
		}
		if awake.run(int(w.Tick())); awake.Hash() != w.Hash() {
			t.Fatalf("after %d ticks, sleep has changed the hash", w.Tick())
		}
	})
}

func TestWorkersChangeNothing(t *testing.T) {
	run := func(preset Preset, workers int) uint64 {
		w := floodedHills(t, 200, Config{Preset: preset, Workers: workers})
		w.set(box(60, 20, 3, 150, 180, 4), open) // a cavern, with shafts to flood it
		w.set(box(62, 60, 3, 64, 62, 39), open)
		w.fill(box(120, 90, 25, 135, 100, 27), Magma)
		w.run(100)
		w.checkLedger()
		return w.Hash()
	}
	for preset := range Fortress + 1 {
		one := run(preset, 1)
		for _, workers := range []int{2, 8} {
			if run(preset, workers) != one {
				t.Errorf("under preset %d, %d workers give another hash", preset, workers)
			}
		}
	}
}

// readings sums what is worked out from the state, which must not depend on any cache.
func (c cave) readings(w world) uint64 {
	sum := w.Hash()
	for x, y := range c.area.Columns() {
		p := at(x, y, (x+y+int(w.Tick()))%c.config.Size.Z)
		east, south := w.Current(p)
		sum = 31*sum + uint64(w.Head(p)+east<<16+south<<32)
	}
	return sum
}

func TestAWatchThatHasNotChangedWouldReadTheSame(t *testing.T) {
	skipIfShort(t)
	rapid.Check(t, func(t *rapid.T) {
		c := drawAnyCave(t)
		p := c.randomBox(rand.New(rand.NewPCG(c.seed, 1)), 1).Min
		looks := []func(world) int{
			func(w world) int { return w.Head(p) },
			func(w world) int { east, south := w.Current(p); return east<<16 + south },
			func(w world) int { return w.GasAmount(p, Steam) + w.Amount(p, Water) },
			func(w world) int { return w.moved(w.Push(p, Water, 300, "test")) },
			func(w world) int { return w.moved(w.Pour(p, Water, 300)) },
			func(w world) int { return w.moved(w.Scoop(p, Water, 3000, "test")) },
		}
		look := rapid.SampledFrom(looks).Draw(t, "look")
		var watch Watch
		var seen int
		c.play(t, func(w world) {
			if w.Changed(&watch) {
				w.Watch(&watch, func() { seen = look(w) })
			} else if now := look(w); now != seen {
				t.Fatalf("tick %d: it read %d, and now %d", w.Tick(), seen, now)
			}
		})
	})
}

// A cave with all the symmetries of a square should flood alike in every direction.
func TestNoDirectionIsFavoured(t *testing.T) {
	skipIfShort(t)
	const middle, levels = 12, 8
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		centre := at(rapid.SampledFrom([]int{middle, ChunkSide, ChunkSide + 3}).Draw(t, "x"), ChunkSide-2, 0)
		around := func(x0, y0, x1, y1 int) Box {
			return Box{Min: centre.Add(at(x0, y0, 0)), Max: centre.Add(at(x1, y1, levels-1))}
		}
		w := sized(t, centre.X+middle+1, centre.Y+middle+1, levels)
		w.set(w.Bounds(), wall)
		w.set(around(-middle, -middle, middle, middle), open)
		for range random.IntN(200) {
			x, y, z := 3+random.IntN(middle-2), random.IntN(middle+1), random.IntN(4)
			tile := Tile{Shape: caveShapes[random.IntN(len(caveShapes))]}
			for range 4 {
				x, y = -y, x
				w.set(centre.Add(at(x, y, z)).Box(), tile)
				w.set(centre.Add(at(-x, y, z)).Box(), tile)
			}
		}
		w.fill(around(-5, -5, 5, 5), Fluid(rapid.IntRange(0, 1).Draw(t, "fluid")))

		halves := []Box{around(1, -middle, middle, middle), around(-middle, 1, middle, middle), around(-middle, -middle, -1, middle), around(-middle, -middle, middle, -1)}
		volume := func(b Box) int { return int(w.Volume(b, Water) + w.Volume(b, Magma)) }
		for range 10 {
			w.run(15)
			for _, half := range halves {
				within(t, "a half, in thousandths of the eastern one", 1000*volume(half)/volume(halves[0]), 970, 1030)
			}
		}
	})
}
