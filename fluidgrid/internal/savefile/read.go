package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// Reader unpacks records one at a time.
type Reader struct {
	unpacked int64            // as the header has it
	source   io.LimitedReader // of what one record may take
	decoder  *cbor.Decoder
}

// NewReader reads one whole save, and no further, and checks it against its header.
func NewReader(in io.Reader) (*Reader, error) {
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	packed, err := io.ReadAll(io.LimitReader(in, int64(h.Packed))) // memory follows what arrives, not what is claimed
	switch {
	case err != nil:
		return nil, err
	case uint64(len(packed)) < h.Packed:
		return nil, fmt.Errorf("%w: it is truncated, with %d bytes missing", ErrDamaged, h.Packed-uint64(len(packed)))
	case h.checksum(packed) != h.Checksum:
		return nil, fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	}

	// With no concurrency the decompressor starts no goroutines, and needs no closing.
	decompressor, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	if err != nil {
		return nil, err
	}
	r := &Reader{unpacked: int64(h.Unpacked)}
	r.source.R, r.decoder = io.LimitReader(decompressor, r.unpacked), strict.NewDecoder(&r.source)
	return r, nil
}

func readHeader(in io.Reader) (h header, err error) {
	data, err := io.ReadAll(io.LimitReader(in, int64(binary.Size(h))))
	if err != nil {
		return h, err
	}
	if !strings.HasPrefix(Magic, string(data[:min(len(data), len(Magic))])) {
		return h, fmt.Errorf("%w, or is not a Sluice save: it does not begin as one", ErrDamaged)
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return h, fmt.Errorf("%w: it is truncated, with only %d bytes", ErrDamaged, len(data))
	}
	if h.Version > Version {
		return h, fmt.Errorf("%w: its format is %d, and this program reads up to %d", ErrNewer, h.Version, Version)
	}
	return h, h.checkSize()
}

// Get decodes the next record into a pointer.
func (r *Reader) Get(record any) error {
	r.source.N = MaxRecord + 1
	switch err := r.decoder.Decode(record); {
	case err == nil:
		return nil
	case r.source.N == 0:
		return errLongRecord
	case errors.Is(err, io.EOF):
		return fmt.Errorf("%w: a part is missing", ErrDamaged)
	default:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
}

// Finish returns an error unless every record has been read.
func (r *Reader) Finish() error {
	if left := r.unpacked - int64(r.decoder.NumBytesRead()); left != 0 {
		return fmt.Errorf("%w: %d bytes are left over", ErrDamaged, left)
	}
	return nil
}
