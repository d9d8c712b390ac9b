package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
	"github.com/sluice/sluice/systems/body"
	"github.com/sluice/sluice/systems/dig"
	"github.com/sluice/sluice/systems/machine"
)

// caveIn brings down what a tick's edits have cut loose.
type caveIn struct {
	world    *ecs.World
	surveyor *gravity.Surveyor
	tiles    []fluidgrid.Pos
	drops    []gravity.Drop
	holes    []fluidgrid.Edit // that the tiles leave
}

func terrain(w *ecs.World) func() {
	var c *caveIn
	w.AwakeWhile(func() bool { return len(w.Grid.Edits()) > 0 })
	return func() {
		if len(w.Grid.Edits()) == 0 {
			return
		}
		if dig.FlattenRamps(w.Grid, w.Grid.Edits()); w.Gravity().NoCaveIns {
			w.Grid.ForgetEdits()
			return
		}
		if c == nil {
			c = &caveIn{world: w, surveyor: gravity.NewSurveyor(w.Grid)}
			c.surveyor.HidesFloor = c.hidesFloor
		}
		c.tiles = c.surveyor.Loose(w.Grid.Edits(), c.tiles[:0])
		if w.Grid.ForgetEdits(); len(c.tiles) > 0 {
			c.clearMachines()
			c.crushHousings()
			c.fall()
		}
	}
}

// hidesFloor reports whether a tile is a solid housing that was built on a floor, which still joins what it did.
func (c *caveIn) hidesFloor(tile fluidgrid.Pos) bool {
	_, h := machine.HousedIn(c.world, tile)
	return h != nil && h.As.Shape.Solid() && h.Replaced.Shape != fluidgrid.Open
}

// clearMachines takes apart those in and on the loose tiles. A pump whose rear is on firm ground keeps its front.
func (c *caveIn) clearMachines() {
	w := c.world
	for _, tile := range c.tiles {
		for _, p := range [...]fluidgrid.Pos{tile, tile.Above()} {
			if entry, found := machine.At(w, p); found && (p == tile || w.Grid.Tile(p).Shape == fluidgrid.Open && w.Grid.Tile(tile).Shape.Solid()) {
				comeApart(w, entry)
			}
		}
	}
	c.tiles = slices.DeleteFunc(c.tiles, func(tile fluidgrid.Pos) bool {
		owner, _ := machine.HousedIn(w, tile)
		return owner != nil || w.Grid.Tile(tile).Shape == fluidgrid.Open
	})
}

// crushHousings removes the machines whose housings the loose tiles would otherwise land on, such as a closed door.
func (c *caveIn) crushHousings() {
	w := c.world
	for _, tile := range c.tiles {
		for {
			owner, _ := machine.HousedIn(w, w.Grid.Ground(tile.Below()))
			if owner == nil {
				break
			}
			c.destroy(owner)
		}
	}
}

func (c *caveIn) fall() {
	w := c.world
	c.holes = c.holes[:0]
	for _, tile := range c.tiles {
		c.holes = append(c.holes, fluidgrid.Edit{Box: tile.Box(), Were: w.Grid.Tile(tile).Shape})
	}
	if c.drops = gravity.Collapse(w.Grid, c.tiles, c.drops[:0]); len(c.drops) == 0 {
		return
	}
	dig.FlattenRamps(w.Grid, c.holes)
	event, bodies := components.CaveIn{Tick: w.Tick(), Tiles: len(c.drops), Box: c.drops[0].From.Box()}, body.Lookup(w)
	var beneath []*ecs.Body
	var machines []components.ID
	for i, drop := range c.drops {
		// What the last tile of this column went through has been seen to.
		swept := fluidgrid.Box{Min: fluidgrid.Pos{X: drop.From.X, Y: drop.From.Y, Z: drop.To}, Max: drop.From.Below()}
		event.Box = event.Box.Union(swept.Min.Box()).Union(drop.From.Box())
		if last := c.drops[max(i-1, 0)].From; i > 0 && last.X == drop.From.X && last.Y == drop.From.Y {
			swept.Min.Z = max(drop.To, last.Z)
		}
		beneath = bodies.In(swept, beneath)
		for tile := range swept.Tiles {
			if entry, found := machine.At(w, tile); found {
				machines = append(machines, components.StableID.GetValue(entry))
			}
		}
	}
	ecs.Emit(w, event)
	c.crush(beneath, machines)
}

func (c *caveIn) crush(bodies []*ecs.Body, ids []components.ID) {
	w := c.world
	for _, b := range bodies {
		ids = append(ids, b.ID)
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		switch entry, ok := w.Find(id); {
		case !ok:
		case entry.HasComponent(components.Creature):
			ecs.Emit(w, components.Blow{Blow: gravity.Blow{Cause: gravity.Crushed}, ID: id})
		case entry.HasComponent(components.Item) || entry.HasComponent(components.Machine):
			c.destroy(entry)
		}
	}
}

func (c *caveIn) destroy(entry *donburi.Entry) {
	tile, _ := machine.TileOf(entry)
	event := components.Destroyed{Tick: c.world.Tick(), ID: components.StableID.GetValue(entry), Tile: tile}
	entry.Remove()
	ecs.Emit(c.world, event)
}
