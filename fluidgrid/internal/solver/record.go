package solver

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/kernel"
	"github.com/sluice/sluice/fluidgrid/internal/savefile"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Records are the state as plain data, for saves and for the hash alike. Equal
// states give equal records, however they are shared or laid out in memory.
// Their fields are the save format: see docs/save-format.md before changing one.

// terrainRecord is a run of levels that are all the same.
type terrainRecord struct {
	Levels int
	Tiles  []byte // every shape and then every material; just one of each if the level is all one tile
}

// fluidRecord is all of a chunk but its terrain.
type fluidRecord struct {
	Stirring bool          `cbor:",omitempty"`
	StillFor int64         `cbor:",omitempty"` // ticks, if it is stirring
	Uneven   bool          `cbor:",omitempty"`
	Sheets   []sheetRecord `cbor:",omitempty"`
	Faces    []faceRecord  `cbor:",omitempty"` // the irregular ones that have a velocity
}

type sheetRecord struct {
	Sheet    int
	Fluid    space.Fluid
	Live     bool
	WetEdges uint8
	Planes   [len(cellState{})][]byte // each span's difference from the last, as varints; empty if all are 0
	Extras   []extraRecord            `cbor:",omitempty"`
	Waits    []byte                   `cbor:",omitempty"` // by extra, leaving out zeros at the end
}

type extraRecord struct {
	_             struct{} `cbor:",toarray"`
	Span          int
	Layers, Drops []parcelRecord
}

type parcelRecord struct {
	_         struct{} `cbor:",toarray"`
	Z, Amount int32
	Fluid     space.Fluid
}

type faceRecord struct {
	_              struct{} `cbor:",toarray"`
	Sheet, Span    int
	Direction      space.Direction
	Sill, Velocity int32
}

// cellState is a cell's value in each plane: the two below, and then its motion.
type cellState [2 + motionLanes]int32

const (
	levelPlane  = iota // 0 if it is dry
	sealedPlane        // 1 or 0
	firstMotionPlane

	motionLanes = 7
)

func motion(r *kernel.Row) [motionLanes]*kernel.Lanes {
	return [...]*kernel.Lanes{&r.VelocityEast, &r.VelocitySouth, &r.PullEast, &r.PullSouth, &r.PullWest, &r.PullNorth, &r.Unrest}
}

// readState fills in a zero state, which is right as it is if fluid has not come near.
func (s *sheet) readState(index int, state *cellState) {
	if s.rows == nil {
		return
	}
	c := s.cell(index)
	if c.wet() {
		state[levelPlane] = c.level()
	}
	if c.sealed {
		state[sealedPlane] = 1
	}
	for i, lanes := range motion(c.row) {
		state[firstMotionPlane+i] = lanes[c.lane()]
	}
}

// Save writes the terrain of every chunk, and then the fluid.
func (s *Solver) Save(out *savefile.Writer) {
	for _, c := range s.chunks {
		out.Put(c.terrainRecords())
	}
	for index := range s.chunks {
		out.Put(s.fluidRecord(index))
	}
}

func (c *chunk) terrainRecords() (runs []terrainRecord) {
	for z, l := range c.levels {
		if z > 0 && l.equal(c.levels[z-1]) {
			runs[len(runs)-1].Levels++
		} else {
			runs = append(runs, terrainRecord{1, l.appendTiles(nil)})
		}
	}
	return runs
}

func (l *level) equal(other *level) bool {
	if l.uniform && other.uniform {
		return l.tiles[0] == other.tiles[0]
	}
	return l == other || slices.Equal(l.tiles, other.tiles)
}

func (l *level) appendTiles(buffer []byte) []byte {
	tiles := l.tiles
	if l.uniform || slices.Equal(tiles[1:], tiles[:len(tiles)-1]) {
		tiles = tiles[:1]
	}
	buffer = slices.Grow(buffer, 2*len(tiles))
	for _, tile := range tiles {
		buffer = append(buffer, byte(tile.Shape))
	}
	for _, tile := range tiles {
		buffer = append(buffer, byte(tile.Material))
	}
	return buffer
}

func (s *Solver) fluidRecord(index int) fluidRecord {
	c := s.chunks[index]
	record := fluidRecord{Stirring: s.stirring.has(index), Uneven: s.uneven.has(index)}
	if record.Stirring {
		record.StillFor = s.tick - c.stirredAt
	}
	for n, sh := range c.sheets {
		if r, ok := sh.record(n); ok {
			record.Sheets = append(record.Sheets, r)
		}
	}
	for _, f := range c.faces {
		if f.velocity != 0 {
			record.Faces = append(record.Faces, faceRecord{
				Sheet: int(f.near.sheet), Span: indexInChunk(int(f.near.x), int(f.near.y)),
				Direction: f.direction, Sill: f.sill, Velocity: f.velocity,
			})
		}
	}
	return record
}

// record describes the nth sheet, unless it is simply dry and still.
func (s *sheet) record(n int) (record sheetRecord, ok bool) {
	if s.rows == nil {
		return record, false
	}
	record, ok = sheetRecord{Sheet: n, Live: s.live, WetEdges: s.wetEdges}, !s.empty()
	if ok {
		record.Fluid = s.fluid
	}
	var states [ChunkSide * ChunkSide]cellState
	for i := range s.spans {
		if s.readState(i, &states[i]); s.spans[i].extraSlot != 0 {
			e := s.cell(i).extra()
			record.Extras = append(record.Extras, extraRecord{Span: i, Layers: parcelRecords(e.layers), Drops: parcelRecords(e.drops)})
			record.Waits = append(record.Waits, e.wait)
		}
	}
	record.Waits = bytes.TrimRight(record.Waits, "\x00")
	for p := range record.Planes {
		record.Planes[p] = encodePlane(states[:len(s.spans)], p)
		ok = ok || record.Planes[p] != nil
	}
	return record, ok
}

func encodePlane(states []cellState, p int) []byte {
	first := 0
	for first < len(states) && states[first][p] == 0 {
		first++
	}
	if first == len(states) {
		return nil
	}
	plane, last := make([]byte, first, 2*len(states)), int32(0) // a zero is one zero byte
	for i := first; i < len(states); i++ {
		plane, last = binary.AppendVarint(plane, int64(states[i][p]-last)), states[i][p]
	}
	return plane
}

func parcelRecords(parcels []parcel) (records []parcelRecord) {
	for _, p := range parcels {
		records = append(records, parcelRecord{Z: p.z, Amount: p.amount, Fluid: p.fluid})
	}
	return records
}
