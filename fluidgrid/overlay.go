package fluidgrid

import "slices"

// Overlay keeps a T beside each tile of a grid, for a search. It takes memory
// only around the tiles that are asked for, and after Clear it uses that again.
type Overlay[T any] struct {
	size    Pos
	across  int
	columns [][]*overlayPage[T] // by chunk, and then by level
	used    []overlaySlot
	spare   []*overlayPage[T]
}

// A page is small, so that a search of a few tiles has little to clear.
const (
	pageSide   = 16
	pagesAside = ChunkSide / pageSide
)

type overlayPage[T any] [pageSide * pageSide]T

type overlaySlot struct{ chunk, page int }

// NewOverlay returns an overlay for a grid, in which every T is zero.
func NewOverlay[T any](g *Grid) *Overlay[T] {
	size := g.Size()
	across, down := (size.X+ChunkSide-1)/ChunkSide, (size.Y+ChunkSide-1)/ChunkSide
	return &Overlay[T]{size: size, across: across, columns: make([][]*overlayPage[T], across*down)}
}

func (o *Overlay[T]) slotOf(p Pos) (slot overlaySlot, index uint) {
	x, y := uint(p.X), uint(p.Y)
	page := (uint(p.Z)*pagesAside+y/pageSide%pagesAside)*pagesAside + x/pageSide%pagesAside
	return overlaySlot{int(y/ChunkSide)*o.across + int(x/ChunkSide), int(page)}, y%pageSide*pageSide + x%pageSide
}

// Get returns a tile's T. Outside the grid, that is zero.
func (o *Overlay[T]) Get(p Pos) (value T) {
	if uint(p.X) >= uint(o.size.X) || uint(p.Y) >= uint(o.size.Y) || uint(p.Z) >= uint(o.size.Z) {
		return value
	}
	slot, index := o.slotOf(p)
	if pages := o.columns[slot.chunk]; pages != nil && pages[slot.page] != nil {
		return pages[slot.page][index]
	}
	return value
}

// At returns a tile's T to write to, which is good until Clear. The tile must be in the grid.
func (o *Overlay[T]) At(p Pos) *T {
	slot, index := o.slotOf(p)
	if pages := o.columns[slot.chunk]; pages == nil || pages[slot.page] == nil {
		o.addPage(slot)
	}
	return &o.columns[slot.chunk][slot.page][index]
}

func (o *Overlay[T]) addPage(slot overlaySlot) {
	if o.columns[slot.chunk] == nil {
		o.columns[slot.chunk] = make([]*overlayPage[T], o.size.Z*pagesAside*pagesAside)
	}
	if len(o.spare) == 0 {
		o.spare = append(slices.Grow(o.spare, len(o.used)+1), new(overlayPage[T])) // with room for Clear to put them all back
	}
	last := len(o.spare) - 1
	o.columns[slot.chunk][slot.page], o.spare, o.used = o.spare[last], o.spare[:last], append(o.used, slot)
}

// Clear makes every T zero again.
func (o *Overlay[T]) Clear() {
	for _, slot := range o.used {
		page := &o.columns[slot.chunk][slot.page]
		clear((*page)[:])
		o.spare, *page = append(o.spare, *page), nil
	}
	o.used = o.used[:0]
}
