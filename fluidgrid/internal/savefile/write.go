package savefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// Writer packs records in memory, since the header must have their length and checksum.
type Writer struct {
	header     header
	packed     bytes.Buffer
	compressor *zstd.Encoder
	err        error // the first
}

// NewWriter starts an empty save.
func NewWriter() *Writer {
	w := &Writer{header: header{Magic: [len(Magic)]byte([]byte(Magic)), Version: Version}}
	w.compressor, w.err = zstd.NewWriter(&w.packed,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window), zstd.WithEncoderCRC(false))
	return w
}

// Put adds a record. Finish reports any error.
func (w *Writer) Put(record any) {
	if w.err != nil {
		return
	}
	encoded, err := cbor.Marshal(record)
	w.header.Unpacked += uint64(len(encoded))
	if len(encoded) > MaxRecord {
		err = errLongRecord
	} else if tooLong := strict.Wellformed(encoded); err == nil && tooLong != nil {
		err = fmt.Errorf("%w: %w", ErrTooLarge, tooLong)
	}
	if w.err = cmp.Or(err, w.header.checkSize()); w.err == nil {
		_, w.err = w.compressor.Write(encoded)
	}
}

// Finish writes the save. If it could not be made, nothing is written.
func (w *Writer) Finish(out io.Writer) error {
	if w.err == nil {
		w.err = w.compressor.Close()
	}
	w.header.Packed = uint64(w.packed.Len())
	if err := cmp.Or(w.err, w.header.checkSize()); err != nil {
		return err
	}
	w.header.Checksum = w.header.checksum(w.packed.Bytes())
	if err := binary.Write(out, binary.LittleEndian, w.header); err != nil {
		return err
	}
	_, err := w.packed.WriteTo(out)
	return err
}
