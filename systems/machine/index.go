package machine

import (
	"iter"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// index finds built machines by their tile. It may list one that has since moved or gone, so each is checked.
type index struct {
	world    *ecs.World
	machines *ecs.Table[listing]
	byTile   map[fluidgrid.Pos][]components.ID // in order
	filter   [filterSize]bool                  // false for most tiles that have no list
	moves    uint64                            // grows whenever one is listed
	stale    bool                              // some may be missing
}

const filterSize = 1 << 16

func filterSlot(tile fluidgrid.Pos) int { return int(uint(tile.X+tile.Y*509+tile.Z*7919) % filterSize) }

// listing is where a machine is listed. Its id is 0 if it is not.
type listing struct {
	box fluidgrid.Box
	id  components.ID
}

func indexOf(w *ecs.World) *index {
	return ecs.Shared(w, func(w *ecs.World) *index {
		x := &index{world: w, byTile: map[fluidgrid.Pos][]components.ID{}, stale: true}
		x.machines = ecs.NewTable(w, x.remove, components.Machine)
		w.OnRestore(func() { x.stale = true })
		return x
	})
}

// At returns the built machine that takes up a tile. One whose Tile a game has written, rather than calling Move, moves in the next step.
func At(w *ecs.World, tile fluidgrid.Pos) (*donburi.Entry, bool) { return otherAt(w, tile, nil) }

func otherAt(w *ecs.World, tile fluidgrid.Pos, self *donburi.Entry) (*donburi.Entry, bool) {
	x := indexOf(w)
	if x.stale {
		x.update(func(*donburi.Entry, *components.MachineData) {})
	}
	for entry := range x.at(tile) {
		if entry != self {
			return entry, true
		}
	}
	return nil, false
}

// update visits every machine, and then lists it by its footprint if it is built.
func (x *index) update(visit func(*donburi.Entry, *components.MachineData)) {
	for entry, listed := range x.machines.All() {
		m := components.Machine.Get(entry)
		if visit(entry, m); m.Built && (listed.id == 0 || listed.box != m.Footprint()) {
			x.remove(listed)
			*listed = listing{m.Footprint(), components.StableID.GetValue(entry)}
			x.add(listed.box, listed.id)
		}
	}
	x.stale = false
}

func (x *index) at(tile fluidgrid.Pos) iter.Seq[*donburi.Entry] {
	return func(yield func(*donburi.Entry) bool) {
		if !x.filter[filterSlot(tile)] {
			return
		}
		for _, id := range x.byTile[tile] {
			entry, ok := x.world.Find(id)
			if !ok || !entry.HasComponent(components.Machine) {
				continue
			}
			if m := components.Machine.Get(entry); m.Built && m.Footprint().Contains(tile) && !yield(entry) {
				return
			}
		}
	}
}

func (x *index) add(box fluidgrid.Box, id components.ID) {
	x.moves++
	for tile := range box.Tiles {
		ids := slices.DeleteFunc(x.byTile[tile], func(other components.ID) bool {
			_, alive := x.world.Find(other)
			return !alive
		})
		if i, found := slices.BinarySearch(ids, id); !found {
			ids = slices.Insert(ids, i, id)
		}
		x.byTile[tile], x.filter[filterSlot(tile)] = ids, true
	}
}

func (x *index) remove(l *listing) {
	for tile := range l.box.Tiles {
		ids := slices.DeleteFunc(x.byTile[tile], func(id components.ID) bool { return id == l.id })
		if x.byTile[tile] = ids; len(ids) == 0 {
			delete(x.byTile, tile)
		}
	}
}
