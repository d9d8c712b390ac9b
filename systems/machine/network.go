package machine

import (
	"iter"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
)

// network is drives that are joined.
type network struct {
	members     []*drive
	makes, uses int64
	disengaged  bool // it is one such drive
	announced   bool
}

func (n *network) status() components.Status {
	switch {
	case n.disengaged:
		return components.Disengaged
	case n.makes == 0:
		return components.Unpowered
	case n.uses > n.makes:
		return components.Overloaded
	default:
		return components.Working
	}
}

func (n *network) count(d *drive, sign int64) {
	n.makes, n.uses = n.makes+sign*int64(max(d.Makes, 0)), n.uses+sign*int64(max(d.Uses, 0))
}

// dissolve leaves the members in no network, and returns them.
func (n *network) dissolve() (members []*drive) {
	members, n.members = n.members, nil
	for _, d := range members {
		d.network = nil
	}
	return members
}

// gather makes a network of a drive and all that it is joined to, taking in any network that it meets.
func (p *powerGrid) gather(start *drive) *network {
	n := &network{members: []*drive{start}, disengaged: start.Disengaged}
	start.network = n
	for i := 0; i < len(n.members); i++ {
		n.count(n.members[i], 1)
		for other := range p.joinedTo(n.members[i]) {
			if other.network == n {
				continue
			}
			if other.network != nil {
				other.network.dissolve()
			}
			other.network, n.members = n, append(n.members, other)
		}
	}
	return n
}

func (p *powerGrid) joinedTo(d *drive) iter.Seq[*drive] {
	return func(yield func(*drive) bool) {
		for tile, ports := range d.tiles() {
			for side, offset := range sides {
				if d.Disengaged || !d.Meshes && ports&(1<<side) == 0 {
					continue
				}
				next := tile.Add(offset)
				for _, other := range p.byTile[next] {
					joined := d.Meshes && other.Meshes || ports&(1<<side) != 0 && other.portsAt(next)&facing[side] != 0
					if joined && !other.Disengaged && !yield(other) {
						return
					}
				}
			}
		}
	}
}

// facing is the port that meets each of sides.
var facing = [len(sides)]components.Ports{
	components.WestPort, components.NorthPort, components.EastPort, components.SouthPort, components.BottomPort, components.TopPort,
}

// tiles yields the drive's one or two, with their ports.
func (d *drive) tiles() iter.Seq2[fluidgrid.Pos, components.Ports] {
	return func(yield func(fluidgrid.Pos, components.Ports) bool) {
		if yield(d.tile, d.Ports) && d.Second != (fluidgrid.Pos{}) {
			yield(d.tile.Add(d.Second), d.SecondPorts)
		}
	}
}

func (d *drive) portsAt(tile fluidgrid.Pos) components.Ports {
	if tile == d.tile {
		return d.Ports
	}
	return d.SecondPorts
}

// joinsAs reports whether two drives differ in nothing but what they make and use.
func (d *drive) joinsAs(other *drive) bool {
	data := other.DriveData
	data.Makes, data.Uses = d.Makes, d.Uses
	return d.tile == other.tile && d.DriveData == data
}
