package fluidgrid

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/sluice/sluice/fluidgrid/internal/savefile"
	"github.com/sluice/sluice/fluidgrid/internal/solver"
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
	Seed      uint64
	Fluids    []FluidDef
	Materials []MaterialDef
	Gases     []GasDef
	Reactions []Reaction
	Tick      int64
	Ledgers   []ledgerRecord // by Fluid
	Surges    []solver.Surge
	Plunges   []solver.Plunge
	Puffs     []byte
	Regime    solver.Regime
	Edits     []Edit `cbor:",omitempty"`
	// KeepsEdits is missing from some saves, which keep them from their first step on, as a world does.
	KeepsEdits *bool
}

type ledgerRecord struct {
	Held   int64
	Causes []LedgerLine
}

// Save writes the grid: its tables, terrain, fluid, momentum, sleep, gas and ledger.
// Extra, which may be nil, is the caller's own data, to be compressed and
// checked along with it. To save a grid with entities, use ecs.World.Save.
func (g *Grid) Save(out io.Writer, extra []byte) error {
	c := g.config
	record := gridRecord{
		Size: c.Size, Edges: c.Edges, Seed: c.Seed, Fluids: c.Fluids, Materials: c.Materials, Gases: c.Gases, Reactions: c.Reactions,
		Tick: g.Tick(), Surges: g.solver.Surges(), Plunges: g.solver.Plunges(), Puffs: g.air.Encode(), Edits: g.edits, Regime: g.solver.Regime(),
		KeepsEdits: &g.keepsEdits,
	}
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
// exactly as the saved one would have. The save decides the size, the edges, the
// seed and the tables. The config gives Workers and StayAwake, and may add to the
// end of each table: its Fluids, Materials and Gases must agree with the save's in their names.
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
	if err := g.solver.LoadRegime(record.Regime); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrDamagedSave, err)
	}
	if err := cmp.Or(g.solver.Load(reader, record.Tick, g.config.checkTile), reader.Finish()); err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(g.loadEdits(record.Edits), g.solver.LoadSurges(record.Surges), g.solver.LoadPlunges(record.Plunges), g.air.Decode(record.Puffs, g.bounds, len(record.Gases))); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrDamagedSave, err)
	}
	return g, extra, nil
}

func (r *gridRecord) newGrid(config Config) (*Grid, error) {
	saved := Config{Size: r.Size, Edges: r.Edges, Fluids: r.Fluids, Materials: r.Materials, Gases: r.Gases, Reactions: r.Reactions, Workers: 1}
	if err := CheckSize(r.Size); err != nil && min(r.Size.X, r.Size.Y, r.Size.Z) > 0 {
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
		checkSameNames("gas", saved.gasNames(), config.gasNames()),
		checkRange("preset", int(config.Preset), 0, int(Fortress)),
	); err != nil {
		return nil, err
	}
	config.Size, config.Edges, config.Seed = r.Size, r.Edges, r.Seed
	config.Fluids, config.Materials = extended(r.Fluids, config.Fluids), extended(r.Materials, config.Materials)
	for i := len(r.Fluids); i < len(config.Fluids); i++ {
		config.Fluids[i] = config.Preset.Adapt(config.Fluids[i])
	}
	config.Preset = Natural
	config.Gases, config.Reactions = extended(r.Gases, config.Gases), extended(r.Reactions, config.Reactions)
	if config.Reactions == nil { // which would mean the default ones
		config.Reactions = []Reaction{}
	}
	g, err := New(config)
	if err != nil {
		return nil, err
	}
	if g.keepsEdits = r.Tick > 0; r.KeepsEdits != nil {
		g.keepsEdits = *r.KeepsEdits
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
