package scenes_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/scene"
)

// diary is a watcher that keeps every event, and where each named body was at each tick.
type diary struct {
	*watcher
	events []scene.EventReport
	places map[string][]gravity.Vec
}

// follow starts a diary of a scene that has not been stepped.
func follow(w *watcher) *diary {
	d := &diary{watcher: w, places: map[string][]gravity.Vec{}}
	d.note()
	return d
}

// played is the diary of a built-in scene until it settles.
func played(t *testing.T, name string) *diary {
	t.Helper()
	return follow(watch(t, name)).toTheEnd()
}

func (d *diary) note() {
	d.events = append(d.events, d.Events...)
	for name := range d.Entities {
		if entry := d.entity(name); entry.HasComponent(components.Position) {
			d.places[name] = append(d.places[name], components.Position.GetValue(entry))
		}
	}
}

func (d *diary) to(tick int64) *diary {
	d.t.Helper()
	d.until(tick, d.note)
	return d
}

func (d *diary) toTheEnd() *diary {
	d.t.Helper()
	d.settle(3000, d.note)
	return d
}

func (d *diary) all(kind, entity string) []scene.EventReport {
	return slices.DeleteFunc(slices.Clone(d.events), func(e scene.EventReport) bool { return e.Type != kind || e.Entity != entity })
}

func (d *diary) first(kind, entity string) scene.EventReport {
	d.t.Helper()
	events := d.all(kind, entity)
	d.expect(len(events) > 0, "%q has had no %s in %+v", entity, kind, d.events)
	return events[0]
}

// route returns the tiles that a walker has stood in the middle of, in order.
func (d *diary) route(name string) (tiles []fluidgrid.Pos) {
	for _, place := range d.places[name] {
		if place == gravity.BottomOf(place.Tile()) {
			tiles = append(tiles, place.Tile())
		}
	}
	return slices.Compact(tiles)
}

func (w *watcher) health(want gravity.Health, names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.expect(w.Entities[name].Health == want, "%q is %q, want %q", name, w.Entities[name].Health, want)
	}
}

func (w *watcher) tileOf(name string) fluidgrid.Pos {
	w.t.Helper()
	tile := w.Entities[name].Tile
	w.expect(tile != nil, "%q is nowhere", name)
	return fluidgrid.Pos{X: tile[0], Y: tile[1], Z: tile[2]}
}

func (w *watcher) isAt(name string, tile fluidgrid.Pos) {
	w.t.Helper()
	w.expect(w.tileOf(name) == tile, "%q is at %v, want %v", name, w.tileOf(name), tile)
}

func (w *watcher) shape(want fluidgrid.Shape, tiles ...fluidgrid.Pos) {
	w.t.Helper()
	for _, tile := range tiles {
		w.expect(w.grid.Tile(tile).Shape == want, "%v is %v, want %v", tile, w.grid.Tile(tile).Shape, want)
	}
}

// reseeded is a built-in scene with another seed.
func reseeded(t *testing.T, name string, seed int) *watcher {
	t.Helper()
	return edited(t, name, "seed = 1\n", fmt.Sprintf("seed = %d\n", seed))
}

// edited is a built-in scene with some of its text replaced.
func edited(t *testing.T, name, old, with string) *watcher {
	t.Helper()
	text, err := os.ReadFile(name + ".toml")
	check(t, err)
	if !strings.Contains(string(text), old) {
		t.Fatalf("%s has no %q", name, old)
	}
	return watchText(t, strings.Replace(string(text), old, with, 1))
}

func TestHarmGrowsWithHeightWhateverTheSeed(t *testing.T) {
	const seeds = 90
	deaths := 0
	for seed := range seeds {
		w := reseeded(t, "heights", seed).until(70)
		for _, name := range []string{"from 1", "from 2"} {
			w.expect(!w.Entities[name].Health.Worse(gravity.Bruised) && !w.Entities[name].Stunned, "%q is %+v", name, w.Entities[name])
		}
		w.expect(w.Entities["from 4"].Health.Alive() && w.Entities["from 4"].Stunned, "four levels left it %+v", w.Entities["from 4"])
		w.health(gravity.Dead, "from 25")
		w.health(gravity.Burst, "from 30")
		if !w.Entities["from 12"].Health.Alive() {
			deaths++
		}
	}
	if deaths < seeds/5 || deaths > seeds/2 {
		t.Errorf("twelve levels killed %d of %d, want about a third", deaths, seeds)
	}
}

func TestAFallAcceleratesAndOneLevelTakesEightTicks(t *testing.T) {
	d := played(t, "heights")
	d.expect(d.first("impact", "from 1").Tick == 20+7, "it landed at %+v", d.first("impact", "from 1"))
	for _, name := range []string{"from 1", "from 4", "from 30"} {
		hit := d.first("impact", name)
		d.expect(int64(hit.Speed) == 4811*(hit.Tick-19) && len(d.all("impact", name)) == 1, "the impacts are %+v", d.all("impact", name))
	}
}

func TestNoFallIsFasterThanOneOf52Levels(t *testing.T) {
	text := "size = [3, 1, 202]\n"
	for x, levels := range []int{50, 52, 200} {
		text += fmt.Sprintf("[[entity]]\nname = '%d'\nkind = 'item'\nat = [%d, 0, %d]\n", levels, x, levels)
	}
	d := follow(watchText(t, text)).toTheEnd()
	speed := func(name string) int { return d.first("impact", name).Speed }
	d.expect(speed("50") < 270_000 && speed("52") == 270_000 && speed("200") == 270_000, "the impacts are %+v", d.events)
}

func TestDeepWaterBreaksAFallThatWouldKill(t *testing.T) {
	d := played(t, "heights")
	d.expect(d.places["diver"][0].Z == d.places["from 25"][0].Z, "they should start level")
	d.health(gravity.Dead, "from 25")
	d.health(gravity.Unhurt, "diver")
	deepest := slices.MinFunc(d.places["diver"], func(a, b gravity.Vec) int { return int(a.Z - b.Z) })
	d.expect(deepest.Tile().Z < 6, "the diver went down only to %v", deepest.Tile())
	d.isAt("diver", side(32, 8))
}

func TestDenserGroundAndABiggerBodyHurtMore(t *testing.T) {
	// Luck differs from one creature to the next, so this sums over seeds.
	ranks := []gravity.Health{gravity.Unhurt, gravity.Bruised, gravity.Injured, gravity.Dead, gravity.Burst}
	harm := map[string]int{}
	for seed := range 40 {
		for name, entity := range reseeded(t, "landings", seed).until(50).Entities {
			harm[name] += slices.Index(ranks, entity.Health)
		}
	}
	for _, order := range [][]string{{"on featherwood", "on oak", "on granite", "on iron", "on platinum"}, {"cat", "on granite", "elephant"}} {
		for i, name := range order[1:] {
			if harm[name] <= harm[order[i]] {
				t.Errorf("%q should be hurt more than %q: %v", name, order[i], harm)
			}
		}
	}
}

func TestACreatureBreaksTheFallOfAnother(t *testing.T) {
	d := played(t, "landings")
	d.expect(d.first("impact", "dwarf").Struck == "under the dwarf", "it hit %+v", d.first("impact", "dwarf"))
	d.expect(!d.Entities["dwarf"].Stunned && d.Entities["under the dwarf"].Stunned, "they are %+v", d.Entities)

	w := watchText(t, `
size = [1, 1, 42]
entity = [{name = "above", kind = "creature", at = [0, 0, 40]}, {name = "below", kind = "creature", at = [0, 0, 0]}]`).settle(200)
	w.expect(!w.Entities["above"].Health.Worse(gravity.Bruised) && w.Entities["below"].Health.Worse(gravity.Bruised), "from 40 levels they are %+v", w.Entities)
}

func TestABoulderFromOneLevelIsGraveAndASockIsNot(t *testing.T) {
	d := played(t, "landings")
	boulder, sock := d.first("impact", "boulder"), d.first("impact", "sock")
	d.expect(boulder.Struck == "under the boulder" && sock.Struck == "under the sock" && boulder.Speed == sock.Speed, "the impacts are %+v and %+v", boulder, sock)
	d.expect(d.Entities["under the boulder"].Health.Worse(gravity.Bruised), "the boulder left it %+v", d.Entities["under the boulder"])
	d.health(gravity.Unhurt, "under the sock")
}

func TestThrownAndKnockedBodiesFlyInArcs(t *testing.T) {
	d := played(t, "arcs")
	for _, name := range []string{"stone", "goblin"} {
		flight := d.places[name][9:d.first("impact", name).Tick]
		d.expect(len(flight) > 10 && flight[1].Z > flight[0].Z && flight[1].X > flight[0].X, "%q should go up and east: %v", name, flight)
		for i := 2; i < len(flight); i++ {
			change := flight[i].Sub(flight[i-1]).Sub(flight[i-1].Sub(flight[i-2]))
			d.expect(change == gravity.Vec{Z: -4811}, "the velocity of %q changed by %v", name, change)
		}
	}
	d.expect(slices.Equal(d.first("impact", "stone").Tile, []int{24, 0, 1}) && d.Entities["stone"].Carrier == "", "the stone came down at %+v", d.first("impact", "stone"))
}

func TestASiegeShotFliesFlatAndThenDropsAtSixTicksALevel(t *testing.T) {
	d := played(t, "arcs")
	d.isAt("long shot", side(36, 1))
	d.isAt("blocked shot", side(29, 1))
	for _, name := range []string{"long shot", "blocked shot"} {
		places := slices.Compact(d.places[name])
		start, end := places[0], places[len(places)-1]
		for i, place := range places[1:] {
			step := place.Sub(places[i])
			flat, drops := place.Z == start.Z && step.X > 0, place.X == end.X && step == gravity.Vec{Z: -gravity.LevelHeight / 6}
			d.expect(flat || drops, "%q went by %v to %v", name, step, place)
		}
	}
}

func TestAFloodCarriesWhatFloatsAndDragsTheLighterFurther(t *testing.T) {
	d := played(t, "flotsam")
	for _, name := range []string{"cork", "log", "swimmer"} {
		d.expect(d.tileOf(name).X > 30 && d.tileOf(name).Z == 2, "%q should be afloat far downstream, not at %v", name, d.tileOf(name))
	}
	d.expect(d.Entities["cork"].Depth < d.Entities["log"].Depth, "the cork should ride higher than the log: %+v", d.Entities)
	ingot, boulder := d.tileOf("ingot"), d.tileOf("boulder")
	d.expect(ingot.Z == 1 && boulder.Z == 1 && ingot.X < boulder.X && boulder.X < 30, "the ingot is at %v, and the boulder at %v", ingot, boulder)
}

func TestCreaturesWadeToThreeSeventhsAndSwimFromFour(t *testing.T) {
	d := played(t, "swimmers")
	d.isAt("wader", side(5, 3))
	d.isAt("swimmer", side(15, 4))
	d.health(gravity.Unhurt, "wader", "swimmer")
	d.expect(slices.ContainsFunc(d.places["swimmer"], func(p gravity.Vec) bool { return p.Tile() == side(11, 3) }), "the swimmer went by %v", d.route("swimmer"))

	deeper := edited(t, "swimmers", "amount = 400", fmt.Sprint("amount = ", fluidgrid.FourSevenths)).until(200)
	deeper.stuck("wader", walk.TooDeep)
}

func TestThreeWaysToDrown(t *testing.T) {
	d := follow(watch(t, "swimmers")).to(760)
	d.health(gravity.Unhurt, "sinker", "trapped")
	d.isAt("sinker", side(18, 1))
	d.isAt("trapped", side(30, 3)) // it swam up to the roof
	d.toTheEnd()
	for _, name := range []string{"sinker", "stunned", "trapped"} {
		harms := d.all("harm", name)
		d.health(gravity.Dead, name)
		d.expect(harms[len(harms)-1].Reason == string(gravity.Drowned), "%q came to %+v", name, harms)
	}

	// Each lives without the one thing that is against it.
	edited(t, "swimmers", "at = [18, 0, 4]\nswims = false", "at = [18, 0, 4]").until(900).health(gravity.Unhurt, "sinker")
	edited(t, "swimmers", "at = [24, 0, 11]", "at = [24, 0, 4]").until(900).health(gravity.Unhurt, "stunned")
	watch(t, "swimmers").dig(side(30, 4)).until(900).health(gravity.Unhurt, "trapped")
}

func TestMagmaInjuresAndThenKills(t *testing.T) {
	d := follow(watch(t, "swimmers")).to(15)
	d.health(gravity.Injured, "burnt")
	d.to(40).health(gravity.Dead, "burnt")
	d.expect(d.first("harm", "burnt").Reason == string(gravity.Burnt), "it came to %+v", d.all("harm", "burnt"))
}

func TestACaveInIsInstantAndWhatWasOnItFallsAfter(t *testing.T) {
	d := follow(watch(t, "cave_in")).to(29)
	d.shape(fluidgrid.Wall, side(5, 6), side(5, 7))
	d.health(gravity.Unhurt, "goblin")

	d.to(30).shape(fluidgrid.Open, side(5, 6), side(5, 7))
	d.shape(fluidgrid.Wall, side(5, 2), side(5, 3), side(9, 1), side(9, 2))
	d.expect(d.first("cave_in", "").Tiles == 16 && d.first("came_apart", "gear").Tick == 30, "the events are %+v", d.events)
	d.health(gravity.Dead, "goblin")
	d.expect(d.first("harm", "goblin").Reason == string(gravity.Crushed), "the goblin came to %+v", d.all("harm", "goblin"))
	d.expect(d.tileOf("rider").Z >= 7 && slices.Equal(d.partLevels(), []int{7, 7, 7}), "the rider is at %v, and the parts on levels %v", d.tileOf("rider"), d.partLevels())

	d.toTheEnd().isAt("rider", side(6, 4))
	d.expect(d.first("impact", "rider").Tick == 45 && slices.Max(d.partLevels()) <= 3, "the parts are on levels %v after %+v", d.partLevels(), d.events)
	d.health(gravity.Unhurt, "bystander")
	d.expect(d.Fluids["water"] == scene.FluidReport{Grid: 8000, Added: 8000} && d.Entities["bystander"].Depth > 0, "the pond should be pushed out and kept: %+v", d.Fluids)
}

// partLevels returns the level of each item.
func (w *watcher) partLevels() (levels []int) {
	for entry := range ecs.NewQuery(w.scene.World, components.Item).All() {
		levels = append(levels, components.Position.Get(entry).Tile().Z)
	}
	return levels
}

func TestAnIslandThatStartsAfloatStays(t *testing.T) {
	d := played(t, "cave_in")
	d.isAt("hermit", side(22, 9))
	d.shape(fluidgrid.Wall, side(22, 5), side(22, 8))
	d.expect(len(d.all("cave_in", "")) == 1, "the cave-ins are %+v", d.all("cave_in", ""))
}

func TestCaveInsCanBeTurnedOff(t *testing.T) {
	w := edited(t, "cave_in", "side = ", "cave_ins = false\nside = ").settle(200)
	w.shape(fluidgrid.Wall, side(5, 6), side(5, 7))
	w.isAt("rider", side(6, 8))
	w.isAt("gear", side(9, 8))
	w.health(gravity.Unhurt, "goblin")
}

func TestAnUnderminedPumpComesApartAndATankFallsWhole(t *testing.T) {
	d := follow(watch(t, "undermined")).to(29)
	d.isAt("pump", side(3, 5))
	d.toTheEnd().isAt("tank", side(10, 1))
	_, left := d.Entities["pump"]
	d.expect(!left && d.first("came_apart", "pump").Tick == 30 && slices.Equal(d.partLevels(), []int{1, 1, 1}), "the parts are on levels %v after %+v", d.partLevels(), d.events)
	d.shape(fluidgrid.Open, side(3, 5), side(4, 5))
	d.expect(d.Entities["tank"].Holds["water"] == 800, "the tank is %+v", d.Entities["tank"])
}
