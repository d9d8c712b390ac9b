package fluidgrid_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/fxamacker/cbor/v2"

	. "github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/fluidgrid/internal/savefile"
)

// busy has a stream, layers, a flooded passage, a face between sheets, and a ledger.
func busy(t failer) world {
	w := sideView(t,
		"~~#...&.",
		"~~#....~",
		"~~#.._..",
		"~~#.....",
		"~~~~.^~&",
	)
	w.run(4)
	w.moved(w.Pour(at(4, 0, 4), Magma, 700))
	w.moved(w.Take(at(0, 0, 0), Water, 10, Held))
	return w
}

func expectRefusal(t *testing.T, save []byte, kind error, cause string) {
	t.Helper()
	if g, _, err := Load(bytes.NewReader(save), Config{}); g != nil || !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got %v, want %q with %q", err, kind, cause)
	}
}

func TestEveryTruncationAndEveryFlippedBitIsRefused(t *testing.T) {
	skipIfShort(t)
	save := busy(t).saved()
	for length := range save {
		expectRefusal(t, save[:length], ErrDamagedSave, "truncated")
	}
	for bit := range 8 * len(save) {
		damaged := slices.Clone(save)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, _, err := Load(bytes.NewReader(damaged), Config{}); err == nil {
			t.Fatalf("bit %d went unnoticed", bit)
		}
	}
	expectRefusal(t, []byte("size = [1, 1, 1]"), ErrDamagedSave, "not a Sluice save")
}

// The offsets are those of docs/save-format.md.
func TestANewerOrOversizedSaveIsRefusedByItsHeader(t *testing.T) {
	header := busy(t).saved()[:36]
	with := func(offset int, value []byte) []byte {
		return slices.Concat(header[:offset], value, header[offset+len(value):])
	}
	huge := binary.LittleEndian.AppendUint64(nil, 5<<30)
	expectRefusal(t, with(8, []byte{99}), ErrNewerSave, "format is 99")
	expectRefusal(t, with(12, huge), ErrSaveTooLarge, "4 GiB")
	expectRefusal(t, with(20, huge), ErrSaveTooLarge, "4 GiB")
}

// unpack returns a save's records, end to end.
func unpack(t testing.TB, save []byte) (records []byte) {
	reader, err := savefile.NewReader(bytes.NewReader(save))
	for err == nil && reader.Finish() != nil {
		var record cbor.RawMessage
		err = reader.Get(&record)
		records = append(records, record...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// pack puts as many records as are well formed under a true header.
func pack(records []byte) []byte {
	writer := savefile.NewWriter()
	for {
		var record cbor.RawMessage
		rest, err := cbor.UnmarshalFirst(records, &record)
		if err != nil {
			break
		}
		writer.Put(record)
		records = rest
	}
	var save bytes.Buffer
	_ = writer.Finish(&save) // if it will not take a record, the save is empty
	return save.Bytes()
}

func TestATrueChecksumDoesNotExcuseAnImpossibleGrid(t *testing.T) {
	records := unpack(t, busy(t).saved())
	for _, c := range []struct {
		from, to string
		kind     error
		cause    string
	}{
		{"aX\x08", "aX\x1a\x00\x10\x00\x00", ErrSaveTooLarge, "size x is 1048576"},
		{"aZ\x05", "aZ\x06", ErrDamagedSave, "levels do not match"},
		{"aX\x08", "aX\x05", ErrDamagedSave, "does not fit the terrain"},
		{"dFilm\x18\x28", "dFilm\x00", ErrDamagedSave, "film is 0"},
		{"dLive\xf5", "dLive\xf4", ErrDamagedSave, "wet in a dry sheet"},
		{"hStirring\xf5", "hStirring\xf4", ErrDamagedSave, "not falling"},
		{"dTick", "dTock", ErrDamagedSave, "unknown field"},
	} {
		expectRefusal(t, pack(bytes.Replace(records, []byte(c.from), []byte(c.to), 1)), c.kind, c.cause)
	}
	expectRefusal(t, pack(append(records, 0)), ErrDamagedSave, "left over")
	expectRefusal(t, pack(records[:len(records)-1]), ErrDamagedSave, "missing")
}

// A save that claims to be at rest, and is not, must not lose fluid where its chunks meet.
func TestALoadedGridTestsItsOwnRest(t *testing.T) {
	w := sized(t, 4*ChunkSide, 1, 4)
	w.fill(box(0, 0, 0, 2*ChunkSide-1, 0, 2), Water)
	records := bytes.ReplaceAll(unpack(t, w.saved()), []byte("hStirring\xf5"), []byte("hStirring\xf4"))
	g, _, err := Load(bytes.NewReader(pack(records)), Config{})
	w.ok(err)
	w.Grid = g
	w.moved(w.Pour(at(0, 0, 3), Water, 100))
	w.run(5)
	w.checkLedger()
	within(t, "the water past the dam", w.depth(2*ChunkSide, 0), 100, 3000)
}

func TestSavesCanFollowEachOtherInAStream(t *testing.T) {
	w := busy(t)
	var stream bytes.Buffer
	w.ok(errors.Join(w.Save(&stream, []byte("one")), w.Save(&stream, []byte("two"))))
	for _, want := range []string{"one", "two"} {
		g, extra, err := Load(iotest.HalfReader(&stream), Config{Workers: 2})
		w.ok(err)
		if w.expectSame(g); string(extra) != want {
			t.Errorf("the extra data is %q, want %q", extra, want)
		}
	}
}

func TestALongLedgerLoads(t *testing.T) {
	skipIfShort(t)
	w := sized(t, 20, 20, 1)
	for i := range 140_000 {
		w.moved(w.Push(at(0, 0, 0), Water, 1, Cause(fmt.Sprintf("%06d", i))))
		w.moved(w.Take(at(0, 0, 0), Water, 1, Held))
	}
	w.expectSame(w.reloaded().Grid)
}

func TestAReadersAndAWritersErrorsArePassedOn(t *testing.T) {
	w, unplugged := busy(t), errors.New("unplugged")
	in, out := io.Pipe()
	_ = in.CloseWithError(unplugged)
	_, _, loadErr := Load(io.MultiReader(bytes.NewReader(w.saved()[:50]), iotest.ErrReader(unplugged)), Config{})
	if saveErr := w.Save(out, nil); !errors.Is(saveErr, unplugged) || !errors.Is(loadErr, unplugged) {
		t.Errorf("saving gave %v, and loading %v", saveErr, loadErr)
	}
}

func TestALaterGameMayAddToTheTablesButNotReorderThem(t *testing.T) {
	w := busy(t)
	fluids := append(DefaultFluids(), FluidDef{Name: "oil", Density: 900, Film: 60})
	g, _, err := Load(bytes.NewReader(w.saved()), Config{Fluids: fluids})
	w.ok(err)
	later := world{g, t}
	equal(t, "the oil poured", later.moved(later.Pour(at(5, 0, 4), 2, 100)), 100)
	later.settle(10_000)

	slices.Reverse(fluids)
	if _, _, err = Load(bytes.NewReader(w.saved()), Config{Fluids: fluids}); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "oil") {
		t.Errorf("got %v", err)
	}
}

// The fuzzer changes the records, and the test packs them again, since no changed file gets past its checksum.
func FuzzLoad(f *testing.F) {
	f.Add(unpack(f, busy(f).saved()))
	w := sponge(f, 3, Config{})
	w.run(30)
	f.Add(unpack(f, w.saved()))
	w = sideViewOf(f, fortress, "~....~..", "~.#..#~~", "~.#..#~~", "~~~~W~~~")
	w.set(at(2, 0, 0).Box(), Tile{Shape: Gate(3)})
	w.run(3)
	w.moved(w.Push(at(0, 0, 1), Water, 900, "pump"))
	w.moved(w.Pour(at(7, 0, 3), Magma, 10))
	w.moved(w.Release(at(3, 0, 2), Smoke, 900))
	f.Add(unpack(f, w.saved()))

	f.Fuzz(func(t *testing.T, records []byte) {
		g, _, err := Load(bytes.NewReader(pack(records)), Config{})
		if err != nil {
			return
		}
		w := world{g, t}
		unbooked := func() (mB []int64) {
			for fluid := range w.Fluids() {
				l := w.Ledger(Fluid(fluid))
				mB = append(mB, l.Grid+l.Removed-l.Added)
			}
			return mB
		}
		before := unbooked()
		w.run(20)
		w.set(at(0, 0, 0).Box(), open)
		w.run(20)
		if after := unbooked(); !slices.Equal(before, after) {
			t.Fatalf("the fluids went from %v to %v", before, after)
		}
		w.expectSame(w.reloaded().Grid)
	})
}
