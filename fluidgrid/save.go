package fluidgrid

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/sluice/sluice/fluidgrid/internal/savefile"
)

// SaveMagic is what every save begins with.
const SaveMagic = savefile.Magic

// Why a save is refused, for errors.Is. Each error goes on to name the cause.
var (
	ErrDamagedSave  = savefile.ErrDamaged  // it is truncated, altered, or not a save
	ErrNewerSave    = savefile.ErrNewer    // only a later program can read it
	ErrSaveTooLarge = savefile.ErrTooLarge // it is over 4 GiB, its extra data is over 256 MiB, or its grid is over the limits
)

// lastTick leaves a loaded tick far from overflow.
const lastTick = 1 << 62

// gridRecord begins a save. Its fields, and theirs, are the format: see docs/save-format.md.
type gridRecord struct {
	Size      Pos
	Edges     Edges
	Fluids    []FluidDef
	Materials []MaterialDef
	Tick      int64
	Ledgers   []ledgerRecord // by Fluid
}

type ledgerRecord struct {
	Held   int64
	Causes []LedgerLine
}

// Save writes the grid: its tables, terrain, fluid, momentum, sleep and ledger.
// Extra, which may be nil, is the caller's own data, to be compressed and
// checked along with it. To save a grid with entities, use ecs.World.Save.
func (g *Grid) Save(out io.Writer, extra []byte) error {
	c := g.config
	record := gridRecord{Size: c.Size, Edges: c.Edges, Fluids: c.Fluids, Materials: c.Materials, Tick: g.Tick()}
	for _, b := range g.books {
		record.Ledgers = append(record.Ledgers, ledgerRecord{b.held, b.lines})
	}
	writer := savefile.NewWriter()
	writer.Put(record)
	writer.Put(extra)
	g.solver.Save(writer)
	return writer.Finish(out)
}

// Load reads one save, and nothing after it, into a new grid that goes on
// exactly as the saved one would have. The save decides the size, the edges and
// the tables. The config gives Workers and StayAwake, and may add to the tables:
// if it has Fluids or Materials, they must agree with the save's in their names.
func Load(in io.Reader, config Config) (g *Grid, extra []byte, err error) {
	reader, err := savefile.NewReader(in)
	if err != nil {
		return nil, nil, err
	}
	var record gridRecord
	if err := reader.Get(&record); err != nil {
		return nil, nil, err
	}
	if g, err = record.newGrid(config); err != nil {
		return nil, nil, err
	}
	if err := reader.Get(&extra); err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(g.solver.Load(reader, record.Tick, g.checkTile), reader.Finish()); err != nil {
		return nil, nil, err
	}
	return g, extra, nil
}

func (r *gridRecord) newGrid(config Config) (*Grid, error) {
	saved := Config{Size: r.Size, Edges: r.Edges, Fluids: r.Fluids, Materials: r.Materials, Workers: 1}
	if err := checkSize(r.Size); err != nil && min(r.Size.X, r.Size.Y, r.Size.Z) > 0 {
		return nil, fmt.Errorf("%w: %w", ErrSaveTooLarge, err)
	}
	if err := saved.check(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamagedSave, err)
	}
	if r.Tick < 0 || r.Tick > lastTick || len(r.Ledgers) != len(r.Fluids) {
		return nil, fmt.Errorf("%w: it is at tick %d, with %d ledgers", ErrDamagedSave, r.Tick, len(r.Ledgers))
	}
	if err := cmp.Or(
		checkSameNames("fluid", saved.fluidNames(), config.fluidNames()),
		checkSameNames("material", saved.materialNames(), config.materialNames()),
	); err != nil {
		return nil, err
	}
	config.Size, config.Edges = r.Size, r.Edges
	config.Fluids, config.Materials = extended(r.Fluids, config.Fluids), extended(r.Materials, config.Materials)
	g, err := New(config)
	if err != nil {
		return nil, err
	}
	for i, ledger := range r.Ledgers {
		g.books[i].held = ledger.Held
		for _, line := range ledger.Causes {
			g.books[i].record(line.Cause, line.Added, line.Removed)
		}
	}
	return g, nil
}

func checkSameNames(kind string, saved, given []string) error {
	for i := range min(len(saved), len(given)) {
		if !strings.EqualFold(saved[i], given[i]) {
			return fmt.Errorf("%w: %s %d is %q in the save and %q in the config: add new ones at the end", ErrInvalid, kind, i, saved[i], given[i])
		}
	}
	return nil
}

// extended returns a saved table with the entries that a longer one adds.
func extended[T any](saved, given []T) []T {
	return append(saved, given[min(len(saved), len(given)):]...)
}
