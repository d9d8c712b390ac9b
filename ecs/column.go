package ecs

import (
	"bytes"
	"reflect"

	"github.com/yohamta/donburi"
)

// column is a snapshot's copies of one component, in the order of the entities that have it.
type column interface {
	reset()
	capture(*donburi.Entry) error
	// open returns the values, sharing no memory that can change with the column.
	open() (openColumn, error)
}

type openColumn interface {
	put(index int, entry *donburi.Entry)
}

type typedColumn[T any] interface {
	add(*T) error
}

// values is the column of a component that assignment copies.
type values[T any] struct {
	component *donburi.ComponentType[T]
	all       []T
}

func (v *values[T]) reset() {
	clear(v.all)
	v.all = v.all[:0]
}

func (v *values[T]) add(value *T) error { //nolint:unparam // the other typedColumn can fail
	v.all = append(v.all, *value)
	return nil
}

func (v *values[T]) capture(entry *donburi.Entry) error { return v.add(v.component.Get(entry)) }

func (v *values[T]) open() (openColumn, error) { return v, nil }

func (v *values[T]) put(index int, entry *donburi.Entry) { v.component.SetValue(entry, v.all[index]) }

// encodings is the column of a component with slices, maps or pointers. It keeps
// them as a save does, so that a snapshot and a save can never disagree.
type encodings[T any] struct {
	component *donburi.ComponentType[T]
	all       bytes.Buffer
	count     int
}

func (e *encodings[T]) reset() {
	e.all.Reset()
	e.count = 0
}

func (e *encodings[T]) add(value *T) error {
	e.count++
	return canonical.MarshalToBuffer(value, &e.all)
}

func (e *encodings[T]) capture(entry *donburi.Entry) error { return e.add(e.component.Get(entry)) }

func (e *encodings[T]) open() (_ openColumn, err error) {
	decoded, rest := &values[T]{e.component, make([]T, e.count)}, e.all.Bytes()
	for i := 0; i < e.count && err == nil; i++ {
		rest, err = unlimited.UnmarshalFirst(rest, &decoded.all[i])
	}
	return decoded, err
}

// untyped is the column of a cosmetic component, whose type may be private to another package.
type untyped struct {
	component donburi.IComponentType
	all       reflect.Value // a slice
}

func newUntyped(component donburi.IComponentType) *untyped {
	return &untyped{component, reflect.New(reflect.SliceOf(component.Typ())).Elem()}
}

func (u *untyped) of(entry *donburi.Entry) reflect.Value {
	return reflect.NewAt(u.component.Typ(), entry.Component(u.component)).Elem()
}

func (u *untyped) reset() {
	u.all.Clear()
	u.all.SetLen(0)
}

func (u *untyped) capture(entry *donburi.Entry) error {
	u.all.Grow(1)
	u.all.SetLen(u.all.Len() + 1)
	u.all.Index(u.all.Len() - 1).Set(u.of(entry))
	return nil
}

func (u *untyped) open() (openColumn, error) { return u, nil }

func (u *untyped) put(index int, entry *donburi.Entry) { u.of(entry).Set(u.all.Index(index)) }
