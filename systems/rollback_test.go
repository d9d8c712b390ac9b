package systems_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems"
)

type leverData struct{ Pump components.ID }

var (
	inventory = donburi.NewComponentType[[]components.ID]()
	lever     = donburi.NewComponentType[leverData]()
	glow      = donburi.NewTag("Glow")
)

// saveVariable names the save that the test below, run again as another process, is to load.
const saveVariable = "SLUICE_TEST_SAVE"

// https://github.com/yohamta0/donburi-ecs/issues/140
func TestReferencesSurviveASaveIntoAnotherProcess(t *testing.T) {
	if path := os.Getenv(saveVariable); path != "" {
		checkMine(t, path)
		return
	}
	w := newWorld(t, fluidgrid.Pos{X: 4, Y: 1, Z: 20})
	w.ok(errors.Join(ecs.Register(w.World, "inventory", 1, inventory), ecs.Register(w.World, "lever", 1, lever)))
	torch := w.spawned(systems.SpawnItem(w.World, at(0, 0), 0, fluidgrid.Oak))
	miner := w.spawned(systems.SpawnCreature(w.World, at(0, 19), 0))
	pick := w.spawned(systems.SpawnItem(w.World, at(0, 0), 0, fluidgrid.Iron))
	pump := w.spawned(systems.SpawnScrewPump(w.World, at(1, 0), components.ScrewPumpData{}))
	donburi.Add(miner, inventory, &[]components.ID{idOf(torch), idOf(pick)})
	lever.SetValue(w.Spawn(lever), leverData{idOf(pump)})
	torch.Remove()
	w.Spawn().Remove()
	w.run(10)

	var save bytes.Buffer
	path := filepath.Join(t.TempDir(), "mine.save")
	w.ok(errors.Join(w.Save(&save), os.WriteFile(path, save.Bytes(), 0o600)))
	again := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	again.Env = append(os.Environ(), saveVariable+"="+path)
	if output, err := again.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("--- PASS")) {
		t.Errorf("%v: %s", err, output)
	}
}

func checkMine(t *testing.T, path string) {
	save, err := os.ReadFile(path)
	world{t: t}.ok(err)
	if _, err := ecs.Load(bytes.NewReader(save), ecs.Config{}, systems.Install); err == nil || !strings.Contains(err.Error(), `"inventory"`) {
		t.Errorf("with no components registered, got %v", err)
	}
	loaded, err := ecs.Load(bytes.NewReader(save), ecs.Config{}, func(w *ecs.World) error {
		return errors.Join(ecs.Register(w, "lever", 1, lever), ecs.Register(w, "inventory", 1, inventory), systems.Install(w))
	})
	w := world{loaded, t}
	w.ok(err)

	miner := slices.Collect(ecs.NewQuery(loaded, inventory).All())[0]
	newest := idOf(w.Spawn())
	_, torchFound := w.Find(inventory.GetValue(miner)[0])
	pick, _ := w.Find(inventory.GetValue(miner)[1])
	pump, _ := w.Find(lever.Get(slices.Collect(ecs.NewQuery(loaded, lever).All())[0]).Pump)
	if torchFound || newest != 7 || components.Body.Get(pick).Material != fluidgrid.Iron || components.Velocity.Get(miner).Z != -48_110 {
		t.Errorf("torch found: %v; the next ID is %d; the miner's velocity is %v", torchFound, newest, components.Velocity.Get(miner))
	}
	if pump.Remove(); w.Grid.Tile(at(2, 0)).Shape != fluidgrid.Open {
		t.Error("the lever's pump did not take its front with it")
	}
}

// https://github.com/erincatto/box2c/issues/34
func TestAPeerWithCosmeticsAndARollbackAgreesWithOneWithout(t *testing.T) {
	type hit struct {
		tick int64
		id   components.ID
	}
	play := func(meddle func(world)) (hash uint64, hits []hit) {
		w := newWorld(t, fluidgrid.Pos{X: 4, Y: 1, Z: 8})
		w.spawned(systems.SpawnCreature(w.World, at(0, 0), 0))
		for range 3 {
			w.spawned(systems.SpawnItem(w.World, at(0, 6), 200_000, fluidgrid.Granite))
		}
		w.run(5)
		meddle(w)
		w.spawned(systems.SpawnItem(w.World, at(0, 3), 0, fluidgrid.Oak))
		for range 30 {
			w.Step()
			for impact := range ecs.Events[components.Impact](w.World) {
				hits = append(hits, hit{impact.Tick, impact.ID})
			}
		}
		return w.Hash(), hits
	}

	wantHash, wantHits := play(func(world) {})
	hash, hits := play(func(w world) {
		w.ok(ecs.Cosmetic(w.World, glow))
		first, _ := w.Find(2)
		first.AddComponent(glow)
		first.RemoveComponent(glow)
		w.Entities.CreateMany(5, glow)
		var snapshot ecs.Snapshot
		w.ok(w.Snapshot(&snapshot))

		w.spawned(systems.SpawnScrewPump(w.World, at(1, 0), components.ScrewPumpData{}))
		second, _ := w.Find(3)
		second.Remove()
		w.run(20)
		w.ok(w.Restore(&snapshot))
	})
	// Each hits the creature, and then the ground.
	if want := []hit{{17, 5}, {18, 2}, {18, 3}, {18, 4}, {23, 5}, {24, 2}, {24, 3}, {24, 4}}; hash != wantHash || !slices.Equal(hits, wantHits) || !slices.Equal(hits, want) {
		t.Errorf("the hashes are %x and %x, and the hits %v and %v", hash, wantHash, hits, wantHits)
	}
}
