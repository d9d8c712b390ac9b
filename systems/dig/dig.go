// Package dig is the jobs that shape ramps and tunnels, by the rules that creatures work
// under. Each is an ordinary edit, so fluid, ramps, cave-ins and paths all follow from it.
package dig

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/walk"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/machine"
)

// Job is a kind of work on one tile.
type Job string

// The jobs.
const (
	// Mine makes a wall a floor, or open space if there is a wall under it.
	Mine Job = "mine"
	// Carve makes a wall a ramp, and clears the tile above. Under a built machine, a floor stays there, and loose items on it fall.
	Carve Job = "carve"
	// Channel clears a tile, floor and all, and makes any wall under it a ramp.
	Channel Job = "channel"
	// Construct builds a ramp that needs no wall to stay.
	Construct Job = "construct"
	// Remove takes a ramp away, and leaves ground to stand on.
	Remove Job = "remove"
)

// Order is a job at a tile.
type Order struct {
	Job      Job
	Tile     fluidgrid.Pos
	Material fluidgrid.Material // for Construct
}

// ErrWrongPlace is the error for a job that cannot be done on such a tile. Others are those of package machine, and fluidgrid.ErrNoRoom.
var ErrWrongPlace = errors.New("not there")

// Reaches reports whether a digger in a tile can do an order: from beside it, or from a ramp
// if it is diagonally above. It channels from above or beside, and removes a ramp only from that level.
func (o Order) Reaches(grid *fluidgrid.Grid, digger fluidgrid.Pos) bool {
	above := digger.Above()
	switch inColumn := digger.X == o.Tile.X && digger.Y == o.Tile.Y; {
	case !digger.Box().Grow(1).Contains(o.Tile):
		return false
	case digger.Z == o.Tile.Z:
		return !inColumn || o.Job == Channel || o.Job == Remove
	default:
		return o.Tile.Z == above.Z && !inColumn && o.Job != Remove && grid.Tile(digger).Shape.IsRamp()
	}
}

// Check returns the error that Do would, but for fluid that has no room.
func (o Order) Check(w *ecs.World) error {
	if err := w.Grid.CheckBox(o.Tile.Box()); err != nil {
		return err
	}
	if building := machine.BuildingIn(w, o.Tile); building != nil {
		return machine.Occupied(o.Tile, building)
	}
	shape := w.Grid.Tile(o.Tile).Shape
	refuse := func(wrong bool, why string) error {
		if wrong {
			return fmt.Errorf("cannot %s at %v: %w: %s", o.Job, o.Tile, ErrWrongPlace, why)
		}
		return nil
	}
	switch o.Job {
	case Mine, Carve:
		return refuse(!walk.LeansOn(shape), "it is "+shape.String()+", and no wall")
	case Channel:
		return cmp.Or(refuse(o.Tile.Z == 0, "the bottom of the world is solid"), checkNoneStands(w, o.Tile))
	case Construct:
		return cmp.Or(refuse(shape != fluidgrid.Open && shape != fluidgrid.Floor, "it is "+shape.String()+" already"), w.Grid.CheckMaterial(o.Material), machine.CheckSite(w, o.Tile))
	case Remove:
		return cmp.Or(refuse(!shape.IsRamp(), "it is "+shape.String()+", and no ramp"), refuse(w.Grid.IsSide(o.Tile), "it is on the edge of the world"))
	default:
		return fmt.Errorf("%w: there is no job %q: use mine, carve, channel, construct or remove", fluidgrid.ErrInvalid, o.Job)
	}
}

// checkNoneStands returns an error if a free-standing machine is in a tile.
func checkNoneStands(w *ecs.World, tile fluidgrid.Pos) error {
	for _, b := range body.Lookup(w).In(tile.Box(), nil) {
		if entry := w.Entities.Entry(b.Entity); entry.HasComponent(components.Machine) && !entry.HasComponent(components.Carried) {
			return machine.Occupied(tile, entry)
		}
	}
	return nil
}

// Do carries out the order at once. On an error nothing changes.
func (o Order) Do(w *ecs.World) error {
	if err := o.Check(w); err != nil {
		return err
	}
	switch o.Job {
	case Carve:
		return carve(w, o.Tile)
	case Channel:
		if w.Grid.Tile(o.Tile.Below()).Shape == fluidgrid.Wall && machine.BuildingIn(w, o.Tile.Below()) == nil {
			return carve(w, o.Tile.Below())
		}
		return w.Grid.SetTile(o.Tile, fluidgrid.Tile{})
	case Construct:
		return w.Grid.SetTile(o.Tile, fluidgrid.Tile{Shape: fluidgrid.BuiltRamp, Material: o.Material})
	default:
		return level(w.Grid, o.Tile)
	}
}

// level leaves a tile as ground to stand on.
func level(grid *fluidgrid.Grid, p fluidgrid.Pos) error {
	if grid.Tile(p.Below()).Shape.Solid() {
		return grid.SetTile(p, fluidgrid.Tile{})
	}
	return grid.SetTile(p, fluidgrid.Tile{Shape: fluidgrid.Floor, Material: grid.Tile(p).Material})
}

// carve can be refused only at its first edit, since the others make room.
func carve(w *ecs.World, p fluidgrid.Pos) error {
	grid, above, material := w.Grid, p.Above(), w.Grid.Tile(p).Material
	err := grid.SetTile(p, fluidgrid.Tile{Shape: fluidgrid.Ramp, Material: material})
	if err != nil || !grid.Bounds().Contains(above) {
		return err
	}
	building := machine.BuildingIn(w, above)
	if building == nil {
		return grid.SetTile(above, fluidgrid.Tile{})
	}
	for _, b := range body.Lookup(w).In(above.Box(), nil) {
		if entry := w.Entities.Entry(b.Entity); entry.HasComponent(components.Item) && !entry.HasComponent(components.Carried) && b.Shape == (gravity.Shape{}) {
			b.Position.Z = gravity.BottomOf(above).Z - 1
		}
	}
	return keepFloor(w, building, above, fluidgrid.Tile{Shape: fluidgrid.Floor, Material: material})
}

// keepFloor gives a building that stood on a wall a floor instead. A hatch or a bridge is its own floor, and would be blocked by another.
func keepFloor(w *ecs.World, building *donburi.Entry, tile fluidgrid.Pos, floor fluidgrid.Tile) error {
	if building.HasComponent(components.Barrier) {
		if kind := components.Barrier.Get(building).Kind; kind == components.Hatch || kind == components.Bridge {
			return nil
		}
	}
	if _, housing := machine.HousedIn(w, tile); housing != nil && housing.Replaced.Shape == fluidgrid.Open {
		housing.Replaced = floor
	} else if w.Grid.Tile(tile).Shape == fluidgrid.Open {
		return w.Grid.SetTile(tile, floor)
	}
	return nil
}

// FlattenRamps takes away each natural or carved ramp that some edits have left with no wall beside it.
// It is part of the system for ecs.StageTerrain.
func FlattenRamps(grid *fluidgrid.Grid, edits []fluidgrid.Edit) {
	for _, e := range edits {
		around := e.Box.Grow(1)
		if around.Min.Z, around.Max.Z = e.Box.Min.Z, e.Box.Max.Z; !walk.LeansOn(e.Were) {
			continue
		}
		for p := range around.Tiles {
			if grid.Tile(p).Shape == fluidgrid.Ramp && !e.Box.Contains(p) && !walk.HasWall(grid, p) {
				_ = level(grid, p) // that holds more, so it is never refused
			}
		}
	}
}
