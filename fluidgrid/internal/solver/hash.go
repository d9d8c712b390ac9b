package solver

import (
	"encoding/binary"

	"github.com/fxamacker/cbor/v2"
	"github.com/zeebo/xxh3"
)

// Hash digests all that later results depend on, which is what a save holds.
func (s *Solver) Hash() uint64 {
	hasher := xxh3.New()
	encoder := cbor.NewEncoder(hasher)
	_ = encoder.Encode([...]int64{int64(s.Size.X), int64(s.Size.Y), int64(s.Size.Z), s.tick}) // plain data, to a hasher, never fails
	var digest [8]byte
	for index, c := range s.chunks {
		binary.LittleEndian.PutUint64(digest[:], s.terrainDigest(index))
		if _, _ = hasher.Write(digest[:]); c.spanned {
			if record := s.fluidRecord(index); !record.blank() {
				_ = encoder.Encode(record)
			}
		}
	}
	return hasher.Sum64()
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
