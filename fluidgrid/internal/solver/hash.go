package solver

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Hash digests all that later results depend on. How terrain is shared, and
// how much of the grid happens to be laid out, makes no difference.
func (s *Solver) Hash() uint64 {
	hasher := xxh3.New()
	buffer := appendInts(nil, int32(s.Size.X), int32(s.Size.Y), int32(s.Size.Z), int32(s.tick), int32(s.tick>>32))
	for index, c := range s.chunks {
		buffer = binary.LittleEndian.AppendUint64(buffer, s.terrainDigest(index))
		if s.stirring.has(index) {
			buffer = appendInts(buffer, int32(s.tick-c.stirredAt))
		}
		for n, sh := range c.sheets {
			buffer = sh.appendState(buffer, n)
		}
		for _, f := range c.faces {
			if f.velocity != 0 {
				buffer = appendInts(buffer, int32(f.near.x), int32(f.near.y), f.sill, int32(f.direction), f.velocity)
			}
		}
		_, _ = hasher.Write(buffer) // a hasher never fails
		buffer = buffer[:0]
	}
	return hasher.Sum64()
}

func appendInts(buffer []byte, values ...int32) []byte {
	for _, v := range values {
		buffer = binary.LittleEndian.AppendUint32(buffer, uint32(v))
	}
	return buffer
}

func (s *Solver) terrainDigest(index int) uint64 {
	cache := &s.caches[index]
	if cache.terrainDigest == 0 {
		buffer := make([]byte, 0, 8*s.Size.Z)
		for _, l := range s.chunks[index].levels {
			buffer = binary.LittleEndian.AppendUint64(buffer, l.hash())
		}
		cache.terrainDigest = xxh3.Hash(buffer)
	}
	return cache.terrainDigest
}

func (l *level) hash() uint64 {
	if l.digest != 0 {
		return l.digest
	}
	var buffer [2 * ChunkSide * ChunkSide]byte
	for i, tile := range l.tiles {
		buffer[2*i], buffer[2*i+1] = byte(tile.Shape), byte(tile.Material)
	}
	return xxh3.Hash(buffer[:2*len(l.tiles)])
}

// appendState appends every cell of the nth sheet that is not simply dry and still.
func (s *sheet) appendState(buffer []byte, n int) []byte {
	if s.rows == nil {
		return buffer
	}
	if !s.empty() {
		buffer = appendInts(buffer, int32(n), int32(s.fluid))
	}
	for i := range s.spans {
		c := s.cell(i)
		row, lane, e := c.row, c.lane(), c.extra()
		motion := [...]int32{
			row.VelocityEast[lane], row.VelocitySouth[lane], row.Unrest[lane],
			row.PullEast[lane], row.PullSouth[lane], row.PullWest[lane], row.PullNorth[lane],
		}
		if !c.wet() && c.extraSlot == 0 && motion == [len(motion)]int32{} {
			continue
		}
		buffer = appendInts(buffer, int32(n), int32(i), c.level(), int32(c.pressed()), int32(c.fluids()), int32(len(e.layers)), int32(len(e.drops)))
		buffer = appendInts(buffer, motion[:]...)
		for _, parcels := range [...][]parcel{e.layers, e.drops} {
			for _, p := range parcels {
				buffer = appendInts(buffer, p.z, p.amount, int32(p.fluid))
			}
		}
	}
	return buffer
}
