package solver

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sluice/sluice/fluidgrid/internal/savefile"
	"github.com/sluice/sluice/fluidgrid/internal/space"
)

// Load reads what Save wrote into a new solver. Unlike the rest of the package
// it trusts nothing: it refuses any state that the solver could not run.
func (s *Solver) Load(in *savefile.Reader, tick int64, checkTile func(space.Tile) error) error {
	s.clock = clock{tick: tick, awakeUntil: tick + s.linger}
	err := loadChunks(s, in, func(index int, runs []terrainRecord) error { return s.loadTerrain(index, runs, checkTile) })
	if err != nil {
		return err
	}
	return loadChunks(s, in, s.loadFluid)
}

func loadChunks[Record any](s *Solver, in *savefile.Reader, load func(index int, record Record) error) error {
	for index := range s.chunks {
		var record Record
		if err := in.Get(&record); err != nil {
			return err
		}
		if err := load(index, record); err != nil {
			return fmt.Errorf("%w: the chunk at %v: %w", savefile.ErrDamaged, s.chunkBox(index).Min, err)
		}
	}
	return nil
}

var errLevels = errors.New("its levels do not match the size")

func (s *Solver) loadTerrain(index int, runs []terrainRecord, checkTile func(space.Tile) error) error {
	z := 0
	for _, run := range runs {
		count := len(run.Tiles) / 2
		if run.Levels < 1 || run.Levels > s.Size.Z-z || len(run.Tiles) != 2 && len(run.Tiles) != 2*s.levelSize() {
			return errLevels
		}
		l := &level{tiles: make([]space.Tile, count)} // it has no owner, so the run can share it
		var highest space.Tile
		for i := range l.tiles {
			tile := space.Tile{Shape: space.Shape(run.Tiles[i]), Material: space.Material(run.Tiles[count+i])}
			l.tiles[i], highest = tile, space.Tile{Shape: max(highest.Shape, tile.Shape), Material: max(highest.Material, tile.Material)}
		}
		if err := checkTile(highest); err != nil {
			return err
		}
		if count == 1 {
			l = s.uniformLevel(l.tiles[0])
		}
		for end := z + run.Levels; z < end; z++ {
			if s.chunks[index].levels[z] != l {
				s.own(index).levels[z] = l
			}
		}
	}
	if z != s.Size.Z {
		return errLevels
	}
	return nil
}

func (s *Solver) loadFluid(index int, record fluidRecord) error {
	if record.blank() {
		return nil
	}
	if record.StillFor < 0 || record.StillFor > s.tick {
		return fmt.Errorf("it cannot have been still for %d ticks", record.StillFor)
	}
	s.link(index)
	s.own(index).stirredAt = s.tick - record.StillFor
	s.stirring.set(index, record.Stirring)
	s.uneven.set(index, record.Uneven)
	s.noteChange(index)

	for i, sh := range record.Sheets {
		if i > 0 && sh.Sheet <= record.Sheets[i-1].Sheet {
			return errors.New("its sheets are out of order")
		}
		if err := s.loadSheet(index, &sh); err != nil {
			return fmt.Errorf("sheet %d: %w", sh.Sheet, err)
		}
	}
	return s.loadFaces(index, record.Faces)
}

// loadFaces relies on the records being in the order of the chunk's faces.
func (s *Solver) loadFaces(index int, records []faceRecord) error {
	faces := s.own(index).faces
	for _, record := range records {
		i := slices.IndexFunc(faces, func(f face) bool {
			return f.near == s.refIn(index, record.Sheet, record.Span) && !f.diagonal && f.direction == record.Direction && f.sill == record.Sill
		})
		if i < 0 {
			return fmt.Errorf("span %d of sheet %d has no such face", record.Span, record.Sheet)
		}
		faces[i].velocity, faces = record.Velocity, faces[i+1:]
	}
	return nil
}
