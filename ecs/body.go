package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/sluice/sluice/components"
	"github.com/sluice/sluice/fluidgrid"
	"github.com/sluice/sluice/gravity"
)

// Body is the memory behind an entity's Position, Velocity and Body
// components. Walking these is several times faster than a donburi query.
type Body struct {
	gravity.Body

	ID     components.ID // 0 for a place in a BodyBlock that is not in use
	Entity donburi.Entity
}

// BlockSize is the places in a BodyBlock.
const BlockSize = 64

// BodyBlock is bodies that are side by side in memory, in no order.
type BodyBlock [BlockSize]Body

const (
	slabSize = 16 * BlockSize
	// auditSize is how many bodies each step checks for components that donburi has detached.
	auditSize = 256
)

// bodies keeps each Body in a slab, where it never moves.
type bodies struct {
	ordered []*Body // by ID, unless untidy
	untidy  bool    // some have been dropped, or added out of order
	slab    []Body  // the unused end of the newest
	free    []*Body
	blocks  []*BodyBlock // those of the slabs that have been used
}

// AddBody makes an entity a body, at rest at the bottom centre of a tile,
// adopting it if need be. The size is in cm³.
//
// Change its components through Get or SetValue. donburi's Set, and removing
// one of the three, are noticed within a tick for every 256 bodies.
func (w *World) AddBody(entity donburi.Entity, tile fluidgrid.Pos, size int32, material fluidgrid.Material) error {
	if err := w.CheckBody(tile, size, material); err != nil {
		return err
	}
	id, err := w.Adopt(entity)
	if err != nil {
		return err
	}
	m := w.roster.find(id)
	if m.body != nil {
		return errors.New("the entity is already a body: write its Position to move it")
	}

	m.body = w.bodies.add(id)
	*m.body = Body{gravity.Body{Position: gravity.BottomOf(tile), Data: gravity.Data{Size: size, Material: material}}, id, entity}
	m.body.attach(w.Entities.Entry(entity), allParts)
	return nil
}

// CheckBody returns the error that AddBody would give for these arguments.
func (w *World) CheckBody(tile fluidgrid.Pos, size int32, material fluidgrid.Material) error {
	if err := w.Grid.CheckPos(tile); err != nil {
		return err
	}
	if shape := w.Grid.Tile(tile).Shape; shape.Solid() {
		return fmt.Errorf("%w: tile %v is a %v, with no room for a body", fluidgrid.ErrInvalid, tile, shape)
	}
	if size < 1 {
		return fmt.Errorf("%w: size %d cm³ is not positive", fluidgrid.ErrInvalid, size)
	}
	return w.Grid.CheckMaterial(material)
}

// Bodies yields every body, in the order of their IDs; one added since the step
// began comes last. The loop may add and remove entities.
func (w *World) Bodies() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for _, body := range w.bodies.ordered {
			if body.ID != 0 && !yield(body) {
				return
			}
		}
	}
}

// Body returns the body with an ID, or nil.
func (w *World) Body(id components.ID) *Body {
	if m := w.roster.find(id); m != nil {
		return m.body
	}
	return nil
}

// BodyBlocks returns all the memory that bodies are in, for a loop whose order does not matter. A block
// keeps its place in the list. Which body is where depends on the world's history, and is no part of its state.
func (w *World) BodyBlocks() []*BodyBlock { return w.bodies.blocks }

func (b *bodies) add(id components.ID) (body *Body) {
	if last := len(b.free) - 1; last >= 0 {
		body, b.free = b.free[last], b.free[:last]
	} else {
		if len(b.slab) == 0 {
			b.slab = make([]Body, slabSize)
		}
		if len(b.slab)%BlockSize == 0 {
			b.blocks = append(b.blocks, (*BodyBlock)(b.slab))
		}
		body, b.slab = &b.slab[0], b.slab[1:]
	}
	b.untidy = b.untidy || len(b.ordered) > 0 && b.ordered[len(b.ordered)-1].ID > id
	b.ordered = append(b.ordered, body)
	return body
}

func (w *World) dropBody(m *member) {
	if m.body != nil {
		m.body.ID, m.body, w.bodies.untidy = 0, nil, true
	}
}

// tidy runs between steps, when no loop over the bodies is under way.
func (b *bodies) tidy() {
	if !b.untidy {
		return
	}
	b.ordered = slices.DeleteFunc(b.ordered, func(body *Body) bool {
		if body.ID == 0 {
			b.free = append(b.free, body)
		}
		return body.ID == 0
	})
	slices.SortFunc(b.ordered, func(x, y *Body) int { return cmp.Compare(x.ID, y.ID) })
	b.untidy = false
}

// auditBodies takes the tick's turn of the bodies.
func (w *World) auditBodies() {
	if all := w.bodies.ordered; len(all) > 0 {
		rounds := (len(all) + auditSize - 1) / auditSize
		first := int(w.tick%int64(rounds)) * auditSize
		for _, body := range all[first:min(first+auditSize, len(all))] {
			w.audit(body)
		}
	}
}
