package systems

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/systems/machine"
)

// SpawnBucket makes an empty bucket: an item with a components.Bucket.
func SpawnBucket(w *ecs.World, tile fluidgrid.Pos, size int32, material fluidgrid.Material) (*donburi.Entry, error) {
	entry, err := SpawnItem(w, tile, size, material)
	if err == nil {
		entry.AddComponent(components.Bucket)
	}
	return entry, err
}

// Scoop takes exactly one bucket, or nothing, from the fluid in a tile. If the
// tile is dry it reaches one down, through air, a grate, a stair or a hatch.
func Scoop(grid *fluidgrid.Grid, tile fluidgrid.Pos, cause fluidgrid.Cause) (components.BucketData, error) {
	if err := grid.CheckPos(tile); err != nil {
		return components.BucketData{}, err
	}
	fluid, mB := grid.Contents(tile)
	if shape := grid.Tile(tile).Shape; mB == 0 && tile.Z > 0 && (!shape.ClosedBelow() || shape == fluidgrid.Hatch) {
		tile = tile.Below()
		fluid, _ = grid.Contents(tile)
	}
	mB, err := grid.Scoop(tile, fluid, fluidgrid.Full, cause)
	if mB == 0 {
		return components.BucketData{}, err
	}
	return components.BucketData{Fluid: fluid, MB: mB}, nil
}

// FillBucket fills an entity's empty Bucket as Scoop does, and returns the mB taken: 1,000 or 0.
func FillBucket(w *ecs.World, entry *donburi.Entry, tile fluidgrid.Pos) (mB int, err error) {
	if err := machine.CheckHas(w, entry, components.Bucket); err != nil {
		return 0, err
	}
	bucket := components.Bucket.Get(entry)
	if bucket.MB != 0 {
		return 0, fmt.Errorf("%w: the bucket holds %d mB: empty it first", fluidgrid.ErrInvalid, bucket.MB)
	}
	*bucket, err = Scoop(w.Grid, tile, fluidgrid.Held)
	return bucket.MB, err
}

// EmptyBucket pours an entity's Bucket at a tile, or at the surface if that is full, and returns the mB that found room. The rest stays in it.
func EmptyBucket(w *ecs.World, entry *donburi.Entry, tile fluidgrid.Pos) (mB int, err error) {
	if err := machine.CheckHas(w, entry, components.Bucket); err != nil {
		return 0, err
	}
	bucket := components.Bucket.Get(entry)
	mB, err = w.Grid.Spill(tile, bucket.Fluid, bucket.MB, fluidgrid.Held)
	bucket.MB -= mB
	return mB, err
}

// SpawnDispenser makes a dispenser with an empty bucket.
func SpawnDispenser(w *ecs.World, tile fluidgrid.Pos, dispenser components.DispenserData) (*donburi.Entry, error) {
	if err := cmp.Or(checkFacing(dispenser.Facing), w.Grid.CheckPos(tile), w.Grid.CheckPos(tile.Toward(dispenser.Facing))); err != nil {
		return nil, err
	}
	return machine.Build(w, tile, components.Dispenser, dispenser, components.Bucket)
}

func buckets(w *ecs.World) func() {
	w.OnRemove(func(entry *donburi.Entry) {
		if entry.HasComponent(components.Bucket) {
			bucket := components.Bucket.Get(entry)
			machine.Spill(w, entry, bucket.Fluid, bucket.MB)
			bucket.MB = 0
		}
	})
	return machine.NewRunner(w, components.Dispenser, func(t machine.Turn, d *components.DispenserData) machine.Outcome {
		fire := d.Fire || t.Switched() && t.Signal > 0
		switch d.Fire = false; {
		case checkFacing(d.Facing) != nil:
			return t.Is(components.Broken)
		case fire:
			return dispense(w, t, t.Tile.Toward(d.Facing))
		case t.Status == components.Working || t.Status == components.Broken:
			return t.Is(components.Idle)
		default: // it goes on saying why its last try failed
			return machine.Because(t.Status, t.Culprit)
		}
	}, components.Bucket).Step
}

func dispense(w *ecs.World, t machine.Turn, front fluidgrid.Pos) machine.Outcome {
	move, failure := FillBucket, components.Dry
	if components.Bucket.Get(t.Entry).MB != 0 {
		move, failure = EmptyBucket, components.NoRoom
	}
	if fault := outputFault(w.Grid, front); fault.Status != "" {
		return fault
	}
	switch mB, err := move(w, t.Entry, front); {
	case err != nil:
		return t.Is(components.Broken)
	case mB == 0:
		return machine.Because(failure, front)
	default:
		return t.Is(components.Working)
	}
}
