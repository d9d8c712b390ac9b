package ecs

import (
	"bytes"
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Hash digests the grid, the tick, and each simulated entity's ID, body and
// registered components. Two worlds given the same calls have the same hash, on
// any platform. It panics only if a component's own MarshalBinary or MarshalCBOR fails.
func (w *World) Hash() uint64 {
	hasher := xxh3.New()
	_ = canonical.NewEncoder(hasher).Encode(w.gravity) // plain data, to a hasher, never fails
	var buffer bytes.Buffer
	writeInts(&buffer, int64(w.Grid.Hash()), w.tick, int64(w.seed), int64(w.lastID))
	for m := range w.roster.all() {
		entry := w.Entities.Entry(m.entity)
		l := w.layoutOf(entry, m.body)
		writeInts(&buffer, int64(m.id), bit(m.body != nil), int64(l.attached), int64(len(l.kinds)))
		if b := m.body; b != nil { // by hand, since games hash every tick and this is most of it
			p, v := b.Position, b.Velocity
			writeInts(&buffer, int64(p.X), int64(p.Y), int64(p.Z), int64(v.X), int64(v.Y), int64(v.Z),
				int64(b.Size), int64(b.Material), bit(b.Held), bit(b.Resting), int64(b.Fluid), int64(b.Depth),
				int64(b.Width), int64(b.Height), int64(b.Buoyancy)|int64(b.Mode)<<8|int64(b.Range)<<16)
		}
		for _, k := range l.kinds {
			buffer.WriteString(k.name)
			mustSucceed(k.encode(entry, &buffer))
		}
		_, _ = buffer.WriteTo(hasher)
	}
	_, _ = buffer.WriteTo(hasher)
	return hasher.Sum64()
}

func writeInts(buffer *bytes.Buffer, values ...int64) {
	room := buffer.AvailableBuffer()
	for _, value := range values {
		room = binary.LittleEndian.AppendUint64(room, uint64(value))
	}
	buffer.Write(room)
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
