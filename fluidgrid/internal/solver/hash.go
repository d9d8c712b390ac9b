package solver

import (
	"encoding/binary"

	"github.com/fxamacker/cbor/v2"
	"github.com/zeebo/xxh3"
)

// Hash digests all that later results depend on, which is what a save holds.
func (s *Solver) Hash() uint64 {
	digests := make([]byte, 0, 16*len(s.chunks)+32)
	for _, value := range [...]int64{int64(s.Size.X), int64(s.Size.Y), int64(s.Size.Z), s.tick} {
		digests = binary.LittleEndian.AppendUint64(digests, uint64(value))
	}
	for index := range s.chunks {
		digests = binary.LittleEndian.AppendUint64(digests, s.terrainDigest(index))
		digests = binary.LittleEndian.AppendUint64(digests, s.fluidDigest(index))
	}
	digests = appendRecords(appendRecords(digests, s.Surges()), s.Plunges())
	if !s.regime.Zero() {
		digests = appendRecords(digests, []Regime{s.regime})
	}
	return xxh3.Hash(digests)
}

func appendRecords[T Surge | Plunge | Regime](buffer []byte, records []T) []byte {
	if len(records) == 0 {
		return buffer
	}
	encoded, _ := cbor.Marshal(records) // it is plain data
	return append(buffer, encoded...)
}

// fluidDigest is 0 for a chunk that is dry and still. It is kept for as long as the chunk is at rest.
func (s *Solver) fluidDigest(index int) (digest uint64) {
	cache := &s.caches[index]
	if cache.digested == cache.revision+1 {
		return cache.fluidDigest
	}
	record := s.fluidRecord(index)
	if !record.blank() {
		encoded, _ := cbor.Marshal(record) // it is plain data
		digest = xxh3.Hash(encoded)
	}
	if !record.Stirring && !record.Uneven {
		cache.fluidDigest, cache.digested = digest, cache.revision+1
	}
	return digest
}

func (r *fluidRecord) blank() bool {
	return !r.Stirring && !r.Uneven && len(r.Sheets)+len(r.Faces) == 0
}

func (s *Solver) terrainDigest(index int) uint64 {
	cache := &s.caches[index]
	if cache.terrainDigest == 0 {
		var tiles [2 * ChunkSide * ChunkSide]byte
		digests := make([]byte, 0, 8*s.Size.Z)
		for _, l := range s.chunks[index].levels {
			digests = binary.LittleEndian.AppendUint64(digests, xxh3.Hash(l.appendTiles(tiles[:0])))
		}
		cache.terrainDigest = xxh3.Hash(digests)
	}
	return cache.terrainDigest
}
