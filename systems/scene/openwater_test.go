package scene_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/sea"
	"github.com/sluice/sluice/systems"
	"github.com/sluice/sluice/systems/machine"
	"github.com/sluice/sluice/systems/scene"
)

const channel = `size = [64, 1, 10]
edges = {east = "sea", sea_level = 4000}
fill = [{box = [[0, 0, 0], [63, 0, 3]], fluid = "water"}]
`

func TestAWeatherActionChangesOnlyWhatItNames(t *testing.T) {
	s := parse(t, channel+`weather = {sky = "Rain", wind = 30, toward = "north"}
action = [{tick = 1, do = "weather", wind = 0}, {tick = 2, do = "weather", sky = "dry", toward = "west"}]`)
	for _, want := range []struct {
		sky  fluidgrid.Sky
		wind sea.Wind
	}{
		{fluidgrid.Rain, sea.Wind{Strength: 30, Toward: fluidgrid.North}},
		{fluidgrid.Rain, sea.Wind{Toward: fluidgrid.North}},
		{fluidgrid.Dry, sea.Wind{Toward: fluidgrid.West}},
	} {
		if sky, wind := s.World.Grid.Sky(), machine.Wind(s.World); sky != want.sky || wind != want.wind {
			t.Errorf("at tick %d it is %v with %+v, want %+v", s.World.Tick(), sky, wind, want)
		}
		s.World.Step()
	}
}

func TestABudgetActionChangesOnlyWhatItNames(t *testing.T) {
	const start = channel + "budget = {chunks = 16, focus = [[1, 0, 1]]}\n"
	for action, same := range map[string]string{
		`chunks = 20`:         `{chunks = 20, focus = [[1, 0, 1]]}`,
		`focus = [[9, 0, 1]]`: `{chunks = 16, focus = [[9, 0, 1]]}`,
		`focus = []`:          `{chunks = 16}`,
	} {
		got := run(parse(t, start+`action = [{tick = 1, do = "budget", `+action+`}]`), 1).Hash
		if got != run(parse(t, channel+"budget = "+same), 1).Hash || got == run(parse(t, start), 1).Hash {
			t.Errorf("%s does not give %s", action, same)
		}
	}
}

func TestTsunamisComeFromActionsAndFaultsAndNotInAPausedRegion(t *testing.T) {
	s := parse(t, channel+`entity = [{name = "rift", kind = "fault", at = [20, 0, 0], strength = 2, next = 30}]
action = [
  {tick = 1, do = "pause", box = [[0, 0, 0], [0, 0, 0]]},
  {tick = 2, do = "tsunami", at = [20, 0, 0]},
  {tick = 3, do = "resume", box = [[0, 0, 0], [0, 0, 0]]},
  {tick = 4, do = "tsunami", at = [20, 0, 9], strength = 3},
  {tick = 31, do = "set", entity = "rift", next = 50},
  {tick = 40, do = "calm"},
]`)
	if r := run(s, 3); len(r.Events) != 1 || r.Events[0].Action != "tsunami" || r.Events[0].Type != "refused" {
		t.Errorf("while it was paused: %+v", r.Events)
	}
	run(s, 1)
	if pool, _ := s.World.Grid.Pool(at(20, 0, 0)); pool.Surface < 5200 || pool.Surface > 5500 {
		t.Errorf("the crest is at %d", pool.Surface)
	}
	save, err := resumed(t, s, scene.Options{KeepEvents: true})
	check(t, err)
	r, rift := run(s, 60), []scene.EventReport{{Tick: 30, Type: "tsunami", Tile: []int{20, 0, 0}}}
	if again := run(save, 60); !reflect.DeepEqual(r.Events, rift) || !reflect.DeepEqual(again, r) {
		t.Errorf("it goes on to %+v, and its save to %+v", r, again)
	}
}

func TestSpringsAndBoatsTakeTheirKeys(t *testing.T) {
	s := parse(t, `side = "..#.........\n..#~~~~~~~~~"
entity = [
  {name = "spring", kind = "spring", at = [0, 0, 0], catchment = 1000, level = 400},
  {name = "boat", kind = "boat", at = [3, 0, 1], material = "iron", oars = [10000, 0]},
  {name = "rower", kind = "creature", at = [3, 0, 1], carrier = "boat"},
]
action = [{tick = 200, do = "set", entity = "boat", oars = [-10000, 0]}]`)
	if r := run(s, 1); r.Entities["spring"].Holds["water"] != 20*2*systems.DayTicks-20 {
		t.Errorf("the spring is %+v", r.Entities["spring"])
	}
	if r := run(s, 198); r.Entities["rower"].Tile[0] != 11 || r.Entities["boat"].Depth != 150 {
		t.Errorf("on the way out: %+v", r.Entities)
	}
	r := run(s, 200)
	if pool, _ := s.World.Grid.Pool(at(1, 0, 0)); r.Entities["rower"].Tile[0] != 3 || pool.Surface < 390 || pool.Surface > 450 {
		t.Errorf("on the way back: %+v; the spring's pool is %+v", r.Entities, pool)
	}
}

func TestGeneratedLandFollowsItsSeedAndGetsRiversAndASea(t *testing.T) {
	const land = "size = [64, 64, 20]\nedges = {east = \"sea\", sea_level = 3000}\n[heightmap]\ngenerate = true\nlevels = 16\n"
	floors := func(text string) (sum int) {
		grid := parse(t, text).World.Grid
		for x, y := range grid.Bounds().Columns() {
			sum += grid.OpenFloor(at(x, y, 0))
		}
		return sum
	}
	if first := floors(land); first != floors(land) || first == floors("seed = 2\n"+land) {
		t.Error("the land does not follow the seed")
	}
	springs := func(keys string) (count int) {
		for range components.Spring.Iter(parse(t, land+keys).World.Entities) {
			count++
		}
		return count
	}
	if none, few, many := springs(""), springs("rivers = true\ncatchment = 200"), springs("rivers = true\ncatchment = 40"); none != 0 || few == 0 || many <= few {
		t.Errorf("there are %d, %d and %d springs", none, few, many)
	}
	empty, filled := parse(t, land).Report(), run(parse(t, land+"fill_sea = true"), 20)
	if water := filled.Fluids["water"]; empty.Fluids["water"].Grid != 0 || water.Grid == 0 || water.Added != water.Grid || !filled.Asleep {
		t.Errorf("it starts with %+v, or with fill_sea comes to %+v", empty.Fluids["water"], filled)
	}
}

func TestABadKeyForOpenWaterIsRefusedWithItsRange(t *testing.T) {
	const entity, action, generate = `entity = [{at = [0, 0, 0], `, `action = [{tick = 1, `, `heightmap = {generate = true, `
	crowd := "focus = [" + strings.Repeat("[0, 0, 0], ", fluidgrid.MostFocuses+1) + "]"
	for text, cause := range map[string]string{
		`weather = {sky = "hail"}`:       `weather.sky: unknown sky "hail": use one of off, rain, snow, dry`,
		`weather = {toward = "up"}`:      `weather.toward: unknown direction "up": use one of east`,
		`budget = {chunks = 15}`:         "budget.chunks: invalid value: budget is 15, and must be from 16 to",
		`budget = {focus = [[1, 2]]}`:    "budget.focus: each tile needs three numbers",
		`budget = {focus = [[1, 2, 8]]}`: "budget.focus: tile (1, 2, 8) is outside the world",
		`budget = {` + crowd + `}`:       "budget.focus has 257 tiles, and may have at most 256",

		`edges = {east = "sea"}`:                   "edges.sea_level: a sea needs one",
		`edges = {sea_level = 100}`:                `edges.sea_level needs an edge that is "sea"`,
		`edges = {east = "see", sea_level = 100}`:  `edges.east: unknown edge "see"`,
		`edges = {east = "sea", sea_level = -1}`:   "edges.sea_level is -1, and must be from 0 to 8000",
		`edges = {east = "sea", sea_level = 8001}`: "edges.sea_level is 8001, and must be from 0 to 8000",

		generate + `levels = 0}`:                               "levels is 0, and must be from 1 to",
		generate + `levels = 9}`:                               "9 levels, which does not match the size (8, 8, 8)",
		generate + `levels = 4, file = "a.png"}`:               "a file, or else generate",
		generate + `levels = 4, fill_sea = true}`:              `heightmap: fill_sea needs an edge that is "sea"`,
		generate + `levels = 4, catchment = 99}`:               "needs rivers = true",
		generate + `levels = 4, rivers = true, catchment = 3}`: "catchment is 3, and must be from 16 to",

		entity + `kind = "spring", rate = 0}]`:       "rate is 0, and must be at least 1",
		entity + `kind = "spring", rate = 1000000}]`: "rate is 1000000, and must be at most 44739",
		entity + `kind = "fault", strength = 0}]`:    "strength is 0, and must be from 0.1 to 12",
		entity + `kind = "fault", next = 0}]`:        "next is 0, and must be at least 1",
		entity + `kind = "boat", oars = [1]}]`:       "oars needs two numbers",

		action + `do = "weather", wind = -1}]`:                      "wind is -1, and must be from 0 to 100",
		action + `do = "tsunami", at = [0, 0, 0], strength = nan}]`: "strength is NaN, and must be from 0.1 to 12",
		action + `do = "tsunami"}]`:                                 "at needs three numbers",
		action + `do = "calm", strength = 1}]`:                      `unknown key "strength"`,
		action + `do = "budget", ` + crowd + `}]`:                   "focus has 257 tiles",
		action + `do = "pause", box = [[0, 0, 0], [8, 0, 0]]}]`:     "box: ",
	} {
		if _, err := scene.Parse("bad.toml", []byte("size = [8, 8, 8]\n"+text), scene.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.80s\ngives %v, want an error with %q", text, err, cause)
		}
	}
}
