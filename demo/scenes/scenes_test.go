package scenes_test

import (
	"sync"
	"testing"

	"github.com/sluice/sluice/demo/scenes"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/systems/scene"
)

func play(t testing.TB, name string, ticks int, config ecs.Config) scene.Report {
	s, err := scenes.Load(name, scene.Options{Config: config, KeepEvents: true})
	if err != nil {
		t.Error(err)
		return scene.Report{}
	}
	for range ticks {
		s.World.Step()
	}
	return s.Report()
}

func TestEverySceneKeepsItsLedgerAndIgnoresSleepAndWorkers(t *testing.T) {
	for _, name := range scenes.Names() {
		r := play(t, name, 120, ecs.Config{})
		for fluid, l := range r.Fluids {
			if l.Grid+l.Held != l.Added-l.Removed {
				t.Errorf("%s: the ledger of %s is %+v", name, fluid, l)
			}
		}
		for _, event := range r.Events {
			if event.Type == "refused" {
				t.Errorf("%s: %+v", name, event)
			}
		}
		if other := play(t, name, 120, ecs.Config{Workers: 3, StayAwake: true}); other.Hash != r.Hash {
			t.Errorf("%s: awake on three workers the hash is %s, not %s", name, other.Hash, r.Hash)
		}
	}
}

func TestEightWorldsLoadAndStepAtOnce(t *testing.T) {
	names := []string{"valley", "plumbing", "falls", "cascade"}
	hashes := make([]string, 2*len(names))
	var running sync.WaitGroup
	for i := range hashes {
		running.Go(func() { hashes[i] = play(t, names[i/2], 150, ecs.Config{Workers: 2}).Hash })
	}
	running.Wait()
	for i, name := range names {
		if hashes[2*i] != hashes[2*i+1] {
			t.Errorf("%s gave %s and %s", name, hashes[2*i], hashes[2*i+1])
		}
	}
}

func TestPlumbingDoesWhatItsTitleSays(t *testing.T) {
	probes := play(t, "plumbing", 3000, ecs.Config{}).Probes
	if probes["water arm"]["water"] < 5000 || probes["magma arm"]["magma"] != 0 || probes["pumped arm"]["magma"] != 23_000 {
		t.Errorf("the probes read %v", probes)
	}
}

func TestTheValleysFloodReachesTheLake(t *testing.T) {
	skipIfShort(t)
	before, after := play(t, "valley", 0, ecs.Config{}), play(t, "valley", 900, ecs.Config{})
	if after.Probes["lake"]["water"] < 2*before.Probes["lake"]["water"] || after.Entities["keeper"].Depth == 0 {
		t.Errorf("the probes went from %v to %v, and the keeper is %+v", before.Probes, after.Probes, after.Entities["keeper"])
	}
}

// One operation is loading a scene and taking 1,000 steps.
func BenchmarkScenes(b *testing.B) {
	for _, name := range scenes.Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				play(b, name, 1000, ecs.Config{})
			}
		})
	}
}
