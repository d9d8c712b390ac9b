// Package savefile is the envelope of a save: a header, and then a sequence of
// CBOR records compressed with Zstandard. docs/save-format.md describes it.
package savefile

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"
	"github.com/zeebo/xxh3"
)

// Magic begins every save. Its first byte begins no UTF-8 text.
const Magic = "\x89SLUICE\n"

// Version is that of the format. Raise it with any change that an older reader would misread.
const Version = 3

// The limits, in bytes. Writing keeps to them too, so that whatever is saved can be loaded.
const (
	MaxSize   = 4 << 30   // of a save, packed or not
	MaxRecord = 256 << 20 // of one record
	window    = 1 << 20   // that the compressor looks back over
)

// strict refuses a field that it has no place for, takes a string as any bytes, and bounds each list.
var strict, _ = cbor.DecOptions{ // the options are valid
	ExtraReturnErrors: cbor.ExtraDecErrorUnknownField, UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: 1 << 20,
}.DecMode()

// The kinds of error. Package fluidgrid describes each.
var (
	ErrDamaged  = errors.New("the save is damaged")
	ErrNewer    = errors.New("the save is from a newer version")
	ErrTooLarge = errors.New("the save is too large")
)

// header is written as it stands, little-endian.
type header struct {
	Magic            [len(Magic)]byte
	Version          uint32
	Packed, Unpacked uint64 // the bytes of the records
	Checksum         uint64 // of the header, with this 0, and the packed records
}

func (h header) checksum(packed []byte) uint64 {
	h.Checksum = 0
	hasher := xxh3.New()
	_ = binary.Write(hasher, binary.LittleEndian, h) // a hasher never fails
	_, _ = hasher.Write(packed)
	return hasher.Sum64()
}

func (h header) checkSize() error {
	if size := max(h.Packed, h.Unpacked); size > MaxSize {
		return fmt.Errorf("%w: it has %d bytes, and the limit is %d GiB", ErrTooLarge, size, MaxSize>>30)
	}
	return nil
}

var errLongRecord = fmt.Errorf("%w: one part of it is over the limit of %d MiB", ErrTooLarge, MaxRecord>>20)
