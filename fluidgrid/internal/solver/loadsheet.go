package solver

import (
	"encoding/binary"
	"errors"
	"fmt"
)

func (s *Solver) loadSheet(index int, record *sheetRecord) error {
	if record.Sheet < 0 || record.Sheet >= s.Size.Z || !s.canLie(record.Fluid) {
		return errors.New("there is no such sheet or fluid")
	}
	s.needSheets(index, record.Sheet+1) // an edit may have left one with no spans
	sh := s.edit(s.refIn(index, record.Sheet, 0)).sheet
	sh.fluid, sh.live, sh.wetEdges = record.Fluid, record.Live, record.WetEdges

	var state cellState
	planes, extras := record.Planes, record.Extras
	for i := range sh.spans {
		for p, plane := range planes {
			if len(record.Planes[p]) > 0 {
				step, length := binary.Varint(plane)
				if length <= 0 {
					return fmt.Errorf("plane %d is cut short", p)
				}
				state[p], planes[p] = state[p]+int32(step), plane[length:]
			}
		}
		var e extraRecord
		if len(extras) > 0 && extras[0].Span == i {
			e, extras = extras[0], extras[1:]
		}
		if state == (cellState{}) && len(e.Layers)+len(e.Drops) == 0 {
			continue
		}
		if err := s.loadCell(s.refIn(index, record.Sheet, i), state, e); err != nil {
			return fmt.Errorf("span %d: %w", i, err)
		}
	}
	if len(extras) > 0 {
		return errors.New("its layers and streams are out of order")
	}
	return sh.loadWaits(record)
}

func (s *sheet) loadWaits(record *sheetRecord) error {
	for i, wait := range record.Waits {
		if i >= len(record.Extras) || wait != 0 && len(record.Extras[i].Drops) == 0 {
			return errors.New("it has a wait with no stream")
		}
		if wait != 0 {
			s.cell(record.Extras[i].Span).extra().wait = wait
		}
	}
	return nil
}

func (s *Solver) loadCell(r ref, state cellState, e extraRecord) error {
	c := s.edit(r)
	level := state[levelPlane]
	if level == 0 {
		level = c.floor
	}
	if c.ceiling == 0 || level < c.floor || level > c.ceiling {
		return errors.New("the fluid does not fit the terrain")
	}
	c.row.Level[c.lane()] = level
	for i, lanes := range motion(c.row) {
		lanes[c.lane()] = state[firstMotionPlane+i]
	}
	if !s.loadLayers(c, e.Layers) {
		return errors.New("its layers do not make up its pool")
	}
	if !s.loadDrops(c, e.Drops) || len(e.Drops) > 0 && !s.stirring.has(s.chunkOf(r)) && !s.isPaused(r) {
		return errors.New("its stream does not fit, or is not falling")
	}

	switch {
	case state[sealedPlane] == 0:
		if c.wet() && (!c.live || c.edges()&^c.wetEdges != 0) {
			return errors.New("it is wet in a dry sheet")
		}
	case !s.canSeal(r):
		return errors.New("it is sealed with no pressure")
	default:
		c.sealed = true
		c.sealedSpans++
		s.junctions.loose = append(s.junctions.loose, r)
	}
	c.refresh()
	return nil
}

func (s *Solver) loadLayers(c cell, layers []parcelRecord) (ok bool) {
	left := c.level() - c.floor
	for i, p := range layers {
		if !s.canLie(p.Fluid) || p.Amount <= 0 || p.Amount > left || i > 0 && !s.denser(layers[i-1].Fluid, p.Fluid) {
			return false
		}
		e := c.needExtra()
		e.layers, left = append(e.layers, parcel{amount: p.Amount, fluid: p.Fluid}), left-p.Amount
	}
	return len(layers) == 0 || left == 0
}

func (s *Solver) loadDrops(c cell, drops []parcelRecord) (ok bool) {
	last, room := parcelRecord{Z: c.level() / full}, int32(0)
	for _, p := range drops {
		if p.Z > last.Z {
			room = full
		} else if p.Z < last.Z || p.Fluid <= last.Fluid {
			return false
		}
		if !s.canLie(p.Fluid) || p.Amount <= 0 || p.Amount > room || p.Z >= c.ceiling/full {
			return false
		}
		e := c.needExtra()
		e.drops, e.airborne = append(e.drops, parcel{p.Z, p.Amount, p.Fluid}), e.airborne+p.Amount
		last, room = p, room-p.Amount
	}
	return true
}
