package gravity

import (
	"slices"

	"github.com/sluice/sluice/fluidgrid"
)

// Surveyor finds the terrain that edits have cut loose. Make one for each grid.
//
// It searches out from all round the edits in turn, straight down first. Searches that
// meet become one piece, so digging in solid rock ends within a few tiles, in a world of any size.
type Surveyor struct {
	// HidesFloor, which may be nil, says whether a solid tile has a floor in it too, as a closed door may.
	// It is asked only once something seems loose, so it costs ordinary digging nothing.
	HidesFloor func(fluidgrid.Pos) bool
	asking     bool

	grid   *fluidgrid.Grid
	labels *fluidgrid.Overlay[int32] // a piece, or minus one for a tile that has been dug away
	pieces []piece                   // from 1
	visits []visit                   // from 1
	turns  []int32
}

// piece is terrain that is joined. A group is the pieces that were joined before the edits.
type piece struct {
	parent, group int32
	first, last   int32 // of the visits that it has yet to go on from; 0 once it is all known
	grounded      bool
	old           bool // some of it was there before

	// For the piece that stands for a group.
	searching   int32 // its pieces that are neither grounded nor all known
	wasGrounded bool
}

type visit struct {
	x, y, z     int16
	piece, next int32
}

func (v visit) tile() fluidgrid.Pos { return fluidgrid.Pos{X: int(v.x), Y: int(v.y), Z: int(v.z)} }

// mostKept is the most tiles whose memory a surveyor keeps for the next time: a few MB.
const mostKept = 1 << 18

// NewSurveyor returns one for a grid.
func NewSurveyor(grid *fluidgrid.Grid) *Surveyor {
	return &Surveyor{grid: grid, labels: fluidgrid.NewOverlay[int32](grid)}
}

// Loose appends the tiles that some of the grid's Edits have left with no connection to the bottom
// or the sides of the world. What was floating before them stays, but for the smaller parts that they cut off it.
func (s *Surveyor) Loose(edits []fluidgrid.Edit, tiles []fluidgrid.Pos) []fluidgrid.Pos {
	first := len(tiles)
	s.asking = false
	if tiles = s.survey(edits, tiles); s.HidesFloor != nil && slices.ContainsFunc(tiles[first:], s.HidesFloor) {
		s.asking = true
		tiles = s.survey(edits, tiles[:first])
	}
	if len(s.visits) > mostKept {
		s.labels, s.pieces, s.visits, s.turns = fluidgrid.NewOverlay[int32](s.grid), nil, nil, nil
	}
	return tiles
}

func (s *Surveyor) survey(edits []fluidgrid.Edit, tiles []fluidgrid.Pos) []fluidgrid.Pos {
	s.pieces, s.visits, s.turns = append(s.pieces[:0], piece{}), append(s.visits[:0], visit{}), s.turns[:0]
	s.visits = slices.Grow(s.visits, s.built(edits))
	for _, e := range edits {
		s.label(e)
	}
	for _, e := range edits {
		s.seed(e)
	}
	for len(s.turns) > 0 {
		waiting := s.turns[:0]
		for _, id := range s.turns {
			if s.pieces[id].parent == id && s.goOn(id) {
				waiting = append(waiting, id)
			}
		}
		s.turns = waiting
	}
	for _, v := range s.visits[1:] {
		if p := &s.pieces[s.root(v.piece)]; p.first == 0 && !p.grounded {
			tiles = append(tiles, v.tile())
		}
	}
	s.labels.Clear()
	return tiles
}

// built estimates how many tiles some edits have left as terrain.
func (s *Surveyor) built(edits []fluidgrid.Edit) (tiles int) {
	for _, e := range edits {
		if box := e.Box.Intersect(s.grid.Bounds()); !box.Empty() && s.grid.Tile(box.Min).Shape != fluidgrid.Open {
			tiles += (box.Max.X - box.Min.X + 1) * (box.Max.Y - box.Min.Y + 1)
		}
	}
	return min(tiles, s.grid.Size().X*s.grid.Size().Y*s.grid.Size().Z)
}

// label gives a piece to each tile of an edit, unless it is of an earlier one too. Those that are side by side share one.
func (s *Surveyor) label(e fluidgrid.Edit) {
	hole, old := s.newPiece(), e.Were != fluidgrid.Open
	s.pieces[hole].old = old
	for p := range e.Box.Intersect(s.grid.Bounds()).Tiles {
		if s.labels.Get(p) != 0 {
			continue
		}
		if s.grid.Tile(p).Shape == fluidgrid.Open {
			*s.labels.At(p) = -hole
			continue
		}
		id := max(s.labels.Get(p.Toward(fluidgrid.West)), s.labels.Get(p.Toward(fluidgrid.North)))
		if id > hole { // and so of this edit
			s.reach(id, p, false)
		} else {
			id = s.start(p)
		}
		s.pieces[id].old = old
	}
}

// seed starts a search from whatever an edit's tiles were joined to.
func (s *Surveyor) seed(e fluidgrid.Edit) {
	for p := range e.Box.Intersect(s.grid.Bounds()).Tiles {
		own := abs(s.labels.Get(p))
		if e.Were == fluidgrid.Open || !s.pieces[s.root(own)].old {
			continue
		}
		if s.anchors(p) {
			s.groupOf(own).wasGrounded = true
		}
		for _, offset := range joinsOf(e.Were) {
			next := p.Add(offset)
			switch label := s.labels.Get(next); {
			case label < 0 && s.pieces[-label].old:
				s.joinGroups(own, -label)
			case !s.joined(offset, next):
			case label == 0:
				s.joinGroups(own, s.start(next))
			default:
				s.joinGroups(own, label)
			}
		}
	}
}

// goOn takes one step of a piece's search, and reports whether it needs another.
func (s *Surveyor) goOn(id int32) bool {
	p, group := &s.pieces[id], s.groupOf(id)
	// The last of a group is whatever held it up before, unless that is known to be another.
	if p.grounded || p.first == 0 || p.old && group.searching == 1 && !group.wasGrounded {
		return false
	}
	from := s.visits[p.first].tile()
	if s.anchors(from) {
		p.grounded, group.wasGrounded, group.searching = true, true, group.searching-1
		return false
	}
	p.first = s.visits[p.first].next
	joins := joinsOf(s.grid.Tile(from).Shape)
	if s.hidesFloor(from) {
		joins = doorJoins
	}
	for _, offset := range joins {
		if next := from.Add(offset); s.joined(offset, next) {
			s.reach(id, next, offset == fluidgrid.Pos{Z: -1})
		}
	}
	if p.first == 0 && !p.grounded {
		s.groupOf(id).searching--
	}
	return true
}

// reach adds a tile to a piece, along with any other piece that has it.
func (s *Surveyor) reach(id int32, tile fluidgrid.Pos, next bool) {
	p, label := &s.pieces[id], s.labels.At(tile)
	if *label == 0 {
		*label, p.old = id, true
		s.enqueue(p, s.newVisit(tile, id), next)
		return
	}
	if other := s.root(*label); other != id {
		s.joinGroups(id, other)
		q := &s.pieces[other]
		if !p.grounded || !q.grounded {
			s.groupOf(id).searching--
		}
		if p.first == 0 {
			p.first, p.last = q.first, q.last
		} else if q.first != 0 {
			s.visits[p.last].next, p.last = q.first, q.last
		}
		q.parent, p.grounded, p.old = id, p.grounded || q.grounded, p.old || q.old
	}
}

func (s *Surveyor) enqueue(p *piece, v int32, next bool) {
	switch {
	case p.first == 0:
		p.first, p.last = v, v
	case next:
		s.visits[v].next, p.first = p.first, v
	default:
		s.visits[p.last].next, p.last = v, v
	}
}

func (s *Surveyor) newPiece() int32 {
	id := int32(len(s.pieces))
	s.pieces = append(s.pieces, piece{parent: id, group: id})
	return id
}

func (s *Surveyor) newVisit(tile fluidgrid.Pos, id int32) int32 {
	s.visits = append(s.visits, visit{int16(tile.X), int16(tile.Y), int16(tile.Z), id, 0})
	return int32(len(s.visits) - 1)
}

func (s *Surveyor) start(tile fluidgrid.Pos) int32 {
	id := s.newPiece()
	s.reach(id, tile, false)
	s.pieces[id].searching, s.turns = 1, append(s.turns, id)
	return id
}

func (s *Surveyor) root(id int32) int32 {
	for p := s.pieces; p[id].parent != id; id = p[id].parent {
		p[id].parent = p[p[id].parent].parent
	}
	return id
}

func (s *Surveyor) groupOf(id int32) *piece {
	for p := s.pieces; p[id].group != id; id = p[id].group {
		p[id].group = p[p[id].group].group
	}
	return &s.pieces[id]
}

func (s *Surveyor) joinGroups(a, b int32) {
	if kept, gone := s.groupOf(a), s.groupOf(b); kept != gone {
		gone.group, kept.searching, kept.wasGrounded = kept.group, kept.searching+gone.searching, kept.wasGrounded || gone.wasGrounded
	}
}
