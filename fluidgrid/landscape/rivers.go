package landscape

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// Reach is one column down the middle of a river.
type Reach struct {
	Tile      fluidgrid.Pos // the lowest that its water is in
	Onward    fluidgrid.Pos // the column that it runs into, at z = 0; its own where it leaves the world
	Next      int           // the index of the one downstream, which is earlier; -1 at a mouth
	Catchment int           // the columns that drain through it
	Radius    int           // the tiles of bed on each side
	Bank      int           // the level of its floodplain
}

// The catchments, in columns, at which a river begins.
const (
	LeastCatchment = 16
	UsualCatchment = 600
)

const (
	catchmentAWidth = 1500 // the radius grows as the root of this
	widestRadius    = 12
	plainWidth      = 3
)

// CarveRivers cuts a river wherever some columns drain through one (0 means UsualCatchment), down to the sea or a drain edge, or
// else to the lowest column. A bed never rises, and falls by one level at most in two tiles, so it cuts a gorge where the land is steeper.
func (h *Heightmap) CarveRivers(edges fluidgrid.Edges, catchment int) ([]Reach, error) {
	if catchment = cmp.Or(catchment, UsualCatchment); catchment < LeastCatchment || catchment > fluidgrid.MaxColumns {
		return nil, fmt.Errorf("%w: catchment is %d, and must be from %d to %d columns", fluidgrid.ErrInvalid, catchment, LeastCatchment, fluidgrid.MaxColumns)
	}
	if err := h.check(); err != nil {
		return nil, err
	}
	sea := h.reachedBySea(edges, func(i int32) bool { return h.level(i)*fluidgrid.Full < edges.SeaLevel })
	reaches, shore := h.trace(h.drain(h.outlets(edges, sea)), sea, catchment), 0
	if len(h.onEdges(edges, fluidgrid.SeaEdge)) > 0 {
		shore = (edges.SeaLevel + fluidgrid.Full - 1) / fluidgrid.Full
	}
	grade(reaches, shore)
	h.Covers = make([]Cover, len(h.Heights))
	h.carve(reaches, sea)
	return reaches, nil
}

// trace returns the rivers, with their beds as deep as they would like.
func (h *Heightmap) trace(d drainage, sea []bool, catchment int) (reaches []Reach) {
	indexes := map[int32]int{}
	for _, i := range d.order {
		if int(d.area[i]) < catchment || sea[i] {
			continue
		}
		r := Reach{Tile: h.column(i), Next: -1, Catchment: int(d.area[i]), Radius: min(int(math.Sqrt(float64(d.area[i])/catchmentAWidth)), widestRadius)}
		if r.Onward = r.Tile; d.next[i] != outlet {
			r.Onward = h.column(d.next[i])
		}
		if next, ok := indexes[d.next[i]]; ok {
			r.Next = next
		}
		r.Tile.Z, indexes[i] = h.level(i)-r.depth(), len(reaches)
		reaches = append(reaches, r)
	}
	return reaches
}

func (r *Reach) depth() int { return 1 + min(r.Radius, 1) }

// grade makes every bed descend, gently, to no lower than just under the shore's level.
func grade(reaches []Reach, shore int) {
	for i := range slices.Backward(reaches) {
		r := &reaches[i]
		if r.Tile.Z = max(r.Tile.Z, shore-1, 1); r.Next >= 0 {
			reaches[r.Next].Tile.Z = min(reaches[r.Next].Tile.Z, r.Tile.Z)
		}
	}
	for i := range reaches {
		r := &reaches[i]
		if r.Next >= 0 {
			below, fall := reaches[r.Next], 1
			if below.Next >= 0 && reaches[below.Next].Tile.Z < below.Tile.Z {
				fall = 0
			}
			r.Tile.Z = min(r.Tile.Z, below.Tile.Z+fall)
		}
		r.Bank = max(r.Tile.Z+r.depth(), shore+1)
	}
}

// carve gives each column near a river the bed or the bank of the reach whose water is nearest.
func (h *Heightmap) carve(reaches []Reach, sea []bool) {
	type claim struct{ column, reach int32 }
	var rings [widestRadius + plainWidth + 2][]claim // by the distance from the water's edge
	set := func(c claim, cover Cover, level int) {
		h.Covers[c.column], h.Heights[c.column] = cover, int32(level*fluidgrid.Full)
	}
	for i, r := range reaches {
		c := claim{h.index(r.Tile), int32(i)}
		set(c, Riverbed, r.Tile.Z)
		rings[widestRadius-r.Radius] = append(rings[widestRadius-r.Radius], c)
	}
	for ring := range widestRadius + plainWidth {
		for _, from := range rings[ring] {
			r := &reaches[from.reach]
			h.beside(from.column, func(next int32) {
				switch c := (claim{next, from.reach}); {
				case sea[next] || h.Covers[next] == Riverbed:
					return
				case ring < widestRadius:
					set(c, Riverbed, r.Tile.Z)
				case h.Covers[next] == Rock:
					set(c, Floodplain, r.Bank)
				case ring == widestRadius: // it is the bank of two
					set(c, Floodplain, max(r.Bank, h.level(next)))
					return
				default:
					return
				}
				rings[ring+1] = append(rings[ring+1], claim{next, from.reach})
			})
		}
	}
	for _, bed := range slices.Concat(rings[:widestRadius+1]...) {
		h.bankUp(bed.column, reaches[bed.reach].Bank, sea)
	}
}

// bankUp raises the ground all round a column of bed, since at a fall its water would leave by a diagonal gap.
func (h *Heightmap) bankUp(bed int32, bank int, sea []bool) {
	for p := range h.column(bed).Box().Grow(1).Intersect(h.area()).Tiles {
		if i := h.index(p); !sea[i] && h.Covers[i] != Riverbed && h.level(i) < bank {
			h.Covers[i], h.Heights[i] = Floodplain, int32(bank*fluidgrid.Full)
		}
	}
}
