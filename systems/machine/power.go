package machine

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/ecs"
	"github.com/sluice/sluice/fluidgrid"
)

// powerGrid is a world's networks. They are a cache of its drives, and only those that a change touches are solved again.
type powerGrid struct {
	world  *ecs.World
	drives *ecs.Table[*drive]
	byTile map[fluidgrid.Pos][]*drive
	loose  []*drive   // some may be in no network
	news   []*network // those whose members may not know their status
}

// drive is a machine's Drive, as it was when it was last looked at.
type drive struct {
	tile fluidgrid.Pos
	components.DriveData
	network *network // nil if it is loose
	entity  donburi.Entity
	gone    bool
}

func powerOf(w *ecs.World) *powerGrid {
	return ecs.Shared(w, func(w *ecs.World) *powerGrid {
		p := &powerGrid{world: w, byTile: map[fluidgrid.Pos][]*drive{}}
		p.drives = ecs.NewTable(w, p.drop, components.Machine, components.Drive)
		return p
	})
}

// Power is the system that joins drives into networks, and sets the Power of each one's machine.
func Power(w *ecs.World) func() {
	p := powerOf(w)
	return func() {
		p.solve()
		for _, n := range p.news {
			for _, d := range n.members {
				components.Machine.Get(w.Entities.Entry(d.entity)).Power = n.status()
			}
			n.announced = false
		}
		p.news = p.news[:0]
	}
}

// Network returns the power that a machine's network makes and uses, as its drives now stand.
// It looks at every drive in the world, so it is for a panel and not for each machine's turn.
func Network(w *ecs.World, entry *donburi.Entry) (makes, uses int64, err error) {
	if err := CheckHas(w, entry, components.Drive); err != nil {
		return 0, 0, err
	}
	p := powerOf(w)
	p.solve()
	for other, d := range p.drives.All() {
		if other == entry {
			makes, uses = (*d).network.makes, (*d).network.uses
		}
	}
	return makes, uses, nil
}

// solve brings the networks up to date, and lists those with news.
func (p *powerGrid) solve() {
	for entry, known := range p.drives.All() {
		m, data, d := components.Machine.Get(entry), components.Drive.Get(entry), *known
		switch {
		case d == nil || d.tile != m.Tile || d.DriveData != *data:
			p.update(known, &drive{tile: m.Tile, DriveData: *data, entity: entry.Entity()})
		case d.network != nil && m.Power != d.network.status():
			p.announce(d.network)
		}
	}
	for _, d := range p.loose {
		if d.network == nil && !d.gone {
			p.announce(p.gather(d))
		}
	}
	clear(p.loose)
	p.loose = p.loose[:0]
}

func (p *powerGrid) announce(n *network) {
	if !n.announced {
		n.announced, p.news = true, append(p.news, n)
	}
}

func (p *powerGrid) update(known **drive, now *drive) {
	if d := *known; d != nil && d.network != nil && d.joinsAs(now) {
		before := d.network.status()
		d.network.count(d, -1)
		d.DriveData = now.DriveData
		d.network.count(d, 1)
		if m := components.Machine.Get(p.world.Entities.Entry(d.entity)); d.network.status() != before || m.Power != before {
			p.announce(d.network)
		}
		return
	}
	p.drop(known)
	added := *now
	for tile := range added.tiles() {
		p.byTile[tile] = append(p.byTile[tile], &added)
	}
	*known, p.loose = &added, append(p.loose, &added)
}

func (p *powerGrid) drop(known **drive) {
	d := *known
	if d == nil {
		return
	}
	for tile := range d.tiles() {
		if p.byTile[tile] = slices.DeleteFunc(p.byTile[tile], func(other *drive) bool { return other == d }); len(p.byTile[tile]) == 0 {
			delete(p.byTile, tile)
		}
	}
	if d.gone = true; d.network != nil {
		p.loose = append(p.loose, d.network.dissolve()...)
	}
}
