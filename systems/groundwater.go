package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/landscape"
	"github.com/sluice/sluice/systems/machine"
)

// DayTicks is the length of a day.
const DayTicks = 24_000

// The limits of a spring.
const (
	ReserveTicks     = 2 * DayTicks                 // for which a full one flows with no rain
	FastestSpring    = math.MaxInt32 / ReserveTicks // mB a tick
	LargestCatchment = FastestSpring * columnsAMB   // columns
)

const columnsAMB = 50 // of catchment, for each mB a tick

// The ledger's causes for rain that reaches the groundwater, and for a river that runs into a paused region and finds that full.
const (
	Soaked fluidgrid.Cause = "soaked"
	RanOn  fluidgrid.Cause = "ran on"
)

// SpawnSpring makes a spring, on a solid bed. Its reserve is booked as fluidgrid.Filled.
func SpawnSpring(w *ecs.World, tile fluidgrid.Pos, spring components.SpringData) (*donburi.Entry, error) {
	spring.Rate, spring.Level = cmp.Or(spring.Rate, rateFor(spring.Catchment)), cmp.Or(spring.Level, (tile.Z+1)*fluidgrid.Full)
	spring.Reserve = cmp.Or(spring.Reserve, fullReserve(&spring))
	if err := cmp.Or(w.Grid.CheckPos(tile), checkSpring(&spring)); err != nil {
		return nil, err
	}
	if err := w.Grid.BookHeld(fluidgrid.Water, spring.Reserve, fluidgrid.Filled); err != nil {
		return nil, err
	}
	return machine.Spawn(w, tile, components.Spring, spring)
}

func rateFor(catchment int) int { return max(catchment/columnsAMB, 1) }

func checkSpring(s *components.SpringData) error {
	return cmp.Or(
		checkSetting("catchment", s.Catchment, 0, LargestCatchment), checkSetting("rate", s.Rate, 1, FastestSpring),
		checkSetting("level", s.Level, 0, math.MaxInt32), checkSetting("reserve", s.Reserve, 0, math.MaxInt32),
	)
}

func fullReserve(s *components.SpringData) int {
	return min(max(s.Rate, 0), FastestSpring) * ReserveTicks
}

// SpawnRivers feeds the rivers that landscape.Heightmap.CarveRivers has planned. It puts a
// spring at each head, another wherever the catchment has grown by as much again, and a crossing on each
// chunk's edge. The springs start with enough for some ticks, from 1 to ReserveTicks.
func SpawnRivers(w *ecs.World, reaches []landscape.Reach, reserveTicks int) error {
	if err := checkSetting("reserve ticks", reserveTicks, 1, ReserveTicks); err != nil {
		return err
	}
	for i, r := range reaches {
		if err := cmp.Or(w.Grid.CheckPos(r.Tile), checkSetting("next reach", r.Next, -1, i-1),
			checkSetting("catchment", r.Catchment, 1, fluidgrid.MaxColumns), checkSetting("bank", r.Bank, 0, 2*fluidgrid.MaxLevels)); err != nil {
			return err
		}
	}
	if len(reaches) == 0 {
		return nil
	}
	head := slices.MinFunc(reaches, func(a, b landscape.Reach) int { return a.Catchment - b.Catchment }).Catchment
	fed, springs := make([]int, len(reaches)), make([]components.ID, len(reaches)) // upstream of each
	for i, r := range slices.Backward(reaches) {
		if unfed := r.Catchment - fed[i]; unfed >= head {
			unfed = min(unfed, LargestCatchment)
			entry, err := SpawnSpring(w, r.Tile, components.SpringData{Catchment: unfed, Level: r.Bank * fluidgrid.Full, Reserve: rateFor(unfed) * reserveTicks})
			if err != nil {
				return err
			}
			fed[i], springs[i] = r.Catchment, components.StableID.GetValue(entry)
		}
		if r.Next >= 0 {
			fed[r.Next], springs[r.Next] = fed[r.Next]+fed[i], springs[i]
		}
		if next := r.Onward; next.X/fluidgrid.ChunkSide != r.Tile.X/fluidgrid.ChunkSide || next.Y/fluidgrid.ChunkSide != r.Tile.Y/fluidgrid.ChunkSide {
			level := r.Bank*fluidgrid.Full - fluidgrid.Full/2
			_, _ = machine.Spawn(w, r.Tile, components.Crossing, components.CrossingData{Beyond: next, Level: level, Radius: r.Radius, Spring: springs[i]}) // the tile has been checked
		}
	}
	return nil
}

func springs(w *ecs.World) func() {
	w.OnRemove(func(entry *donburi.Entry) {
		if entry.HasComponent(components.Spring) {
			_ = w.Grid.BookHeld(fluidgrid.Water, -max(components.Spring.Get(entry).Reserve, 0), fluidgrid.Cleared) // refused only if the game filled it behind the ledger's back
		}
	})
	all := ecs.NewQuery(w, components.Spring)
	runner := machine.NewRunner(w, components.Spring, func(t machine.Turn, s *components.SpringData) machine.Outcome { return seep(w.Grid, t, s) })
	return func() {
		if w.Grid.Sky() == fluidgrid.Rain && w.Tick()%fluidgrid.WeatherTicks == 0 {
			soak(w.Grid, all)
		}
		runner.Step()
	}
}

// soak adds half of a minute's rain on each catchment.
func soak(grid *fluidgrid.Grid, springs *ecs.Query) {
	for entry := range springs.All() {
		s := components.Spring.Get(entry)
		if mB := min(s.Catchment*(fluidgrid.RainMB/2), fullReserve(s)-s.Reserve); mB > 0 && grid.BookHeld(fluidgrid.Water, mB, Soaked) == nil {
			s.Reserve += mB
		}
	}
}

func seep(grid *fluidgrid.Grid, t machine.Turn, s *components.SpringData) machine.Outcome {
	pool, _ := grid.Pool(t.Tile)
	room := s.Level - max(pool.Surface, t.Tile.Z*fluidgrid.Full)
	switch {
	case checkSpring(s) != nil:
		return t.Is(components.Broken)
	case !grid.Tile(t.Tile.Below()).Shape.Solid():
		return machine.Because(components.Broken, t.Tile.Below())
	case grid.Paused(t.Tile):
		return t.Is(components.Paused)
	case s.Reserve == 0:
		return t.Is(components.Dry)
	}
	mB, err := grid.Spill(t.Tile, fluidgrid.Water, max(min(s.Rate, s.Reserve, room), 0), fluidgrid.Held)
	s.Reserve -= mB
	return t.Is(statusAtRate(grid.Tile(t.Tile), s.Rate, mB, err, components.NoRoom))
}

func crossings(w *ecs.World) func() {
	return machine.NewRunner(w, components.Crossing, func(t machine.Turn, c *components.CrossingData) machine.Outcome {
		if !w.Grid.Paused(c.Beyond) {
			return t.Is(components.Idle)
		}
		ranOn, across := 0, t.Tile.Box().Grow(min(c.Radius, fluidgrid.ChunkSide))
		across.Min.Z, across.Max.Z = max(c.Level, 0)/fluidgrid.Full, max(c.Level, 0)/fluidgrid.Full
		for tile := range across.Intersect(w.Grid.Bounds()).Tiles {
			if pool, _ := w.Grid.Pool(tile); pool.Surface > c.Level && pool.Floor < c.Level {
				mB, _ := w.Grid.Take(tile, fluidgrid.Water, pool.Surface-c.Level, fluidgrid.Held) // the tile is in the world
				ranOn += mB
			}
		}
		if entry, ok := w.Find(c.Spring); ok && entry.HasComponent(components.Spring) {
			s := components.Spring.Get(entry)
			kept := max(min(ranOn, fullReserve(s)-s.Reserve), 0)
			s.Reserve, ranOn = s.Reserve+kept, ranOn-kept
		}
		_ = w.Grid.BookHeld(fluidgrid.Water, -ranOn, RanOn) // it has just been taken
		return t.Is(components.Working)
	}).Step
}
