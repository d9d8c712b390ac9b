package solver

import "github.com/sluice/sluice/fluidgrid/internal/space"

// Sky is the weather. The numbers are part of the save format.
type Sky uint8

// The kinds of weather. Package fluidgrid describes each.
const (
	Off Sky = iota
	Rain
	Snow
	Dry
)

var skyNames = []string{"off", "rain", "snow", "dry"}

// String returns the name in lower case.
func (k Sky) String() string { return space.NameOf(k, "sky", skyNames) }

// UnmarshalText reads a name such as "rain", in any letter case.
func (k *Sky) UnmarshalText(text []byte) (err error) {
	*k, err = space.Lookup[Sky](string(text), "sky", skyNames)
	return err
}

func (k Sky) acts() bool { return k == Rain || k == Dry }

// The weather comes to each column once in WeatherTicks, and rain is then RainMB.
const (
	WeatherTicks = 1200
	RainMB       = full / 8
)

// evaporation returns the mB that water of some depth loses: 60 from a film, 20 at one tile, and 10 from the deepest.
func evaporation(depth int32) int32 { return min(10+12_000/(depth+200), depth) }

// weather visits each chunk once a minute. Chunks that share water go together, at the turn
// of the first of them, so that a lake rises as a whole and stays flat.
func (s *Solver) weather() {
	if !s.regime.Sky.acts() {
		return
	}
	phase, count := int(s.tick%WeatherTicks), len(s.chunks)
	if phase == 0 {
		s.regime.Visited = s.regime.Visited[:0]
	}
	for index := phase * count / WeatherTicks; index < (phase+1)*count/WeatherTicks; index++ {
		for _, member := range s.watershedFrom(index) {
			if s.regime.Sky == Rain {
				s.rainOn(member)
			} else {
				s.dryOut(member)
			}
		}
	}
}

// watershedFrom visits a chunk and those that open water joins to it, and returns all that were due.
func (s *Solver) watershedFrom(first int) []int {
	if s.group = s.group[:0]; s.awaitsWeather(first) {
		s.group = append(s.group, s.markVisited(first))
	}
	for i := 0; i < len(s.group); i++ {
		for d, next := range s.chunksBeside(s.group[i]) {
			if s.awaitsWeather(next) && s.sharesWater(s.group[i], space.Direction(d)) {
				s.group = append(s.group, s.markVisited(next))
			}
		}
	}
	return s.group
}

func (s *Solver) awaitsWeather(index int) bool {
	visited := s.regime.Visited
	return !s.paused.has(index) && (index/64 >= len(visited) || visited[index/64]>>(index%64)&1 == 0)
}

func (s *Solver) markVisited(index int) int {
	for len(s.regime.Visited) <= index/64 {
		s.regime.Visited = append(s.regime.Visited, 0)
	}
	s.regime.Visited[index/64] |= 1 << (index % 64)
	return index
}

func (s *Solver) sharesWater(index int, d space.Direction) bool {
	if sh := s.chunks[index].sheet(0); sh == nil || sh.rows == nil {
		return false
	}
	for x, y := range s.sideOf(index, d).Columns() {
		if next := newRef(x, y, 0).toward(d); s.isOpenWater(newRef(x, y, 0)) && s.column(int(next.x), int(next.y)).has(0) && s.isOpenWater(next) {
			return true
		}
	}
	return false
}

// isExposed reports whether a span of the top sheet has water on top, under the sky, and is not the sea.
func (s *Solver) isExposed(r ref) bool {
	c := s.at(r)
	return c.ceiling == s.sky() && !c.shut && c.wet() && c.topFluid() == water && !s.IsSea(int(r.x), int(r.y), c.floor, c.level())
}

// isOpenWater leaves out a film, or rain would soon wet every hillside.
func (s *Solver) isOpenWater(r ref) bool {
	c := s.at(r)
	return c.level()-c.floor > int32(s.Fluids[water].Film) && s.isExposed(r)
}

func (s *Solver) rainOn(index int) {
	hollows, box := s.hollowsOf(index), s.chunkBox(index)
	if *hollows != (columnMask{}) {
		s.layOut(index)
	}
	for x, y := range box.Columns() {
		if !s.column(x, y).has(0) {
			continue
		}
		r := newRef(x, y, 0)
		if c := s.at(r); s.isOpenWater(r) || hollows.has(x, y) && (s.isExposed(r) || !c.wet() && !s.IsSea(x, y, c.floor, s.SeaLevel)) {
			s.tally.Rained += int64(s.addToPool(r, water, RainMB, s.sky(), s.sky()))
		}
	}
}

func (s *Solver) dryOut(index int) {
	if sh := s.chunks[index].sheet(0); sh == nil || sh.rows == nil {
		return
	}
	for x, y := range s.chunkBox(index).Columns() {
		if r := newRef(x, y, 0); s.isExposed(r) {
			bed, surface := s.band(s.at(r), water)
			mB := evaporation(surface - bed)
			s.changePool(r, water, -mB)
			s.tally.Evaporated += int64(mB)
		}
	}
}
