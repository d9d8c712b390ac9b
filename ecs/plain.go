package ecs

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"
	"github.com/yohamta/donburi"
)

// checkPlain returns an error that names the first part of a type that would
// not come back from a save as it was. A type is flat if assignment copies it as a save would.
func checkPlain(t reflect.Type) (flat bool, err error) {
	c := plainCheck{flat: true}
	err = c.check(t, t.String())
	return c.flat, err
}

type plainCheck struct {
	flat    bool
	outside []reflect.Type // the types that lead to the one being checked
}

func (c *plainCheck) check(t reflect.Type, path string) error {
	if t == reflect.TypeFor[donburi.Entity]() || t == reflect.TypeFor[donburi.Entry]() {
		return fmt.Errorf("%s is a %v, which differs from run to run: keep the entity's components.ID", path, t)
	}
	if encodesItself(t) {
		c.flat = false
		return nil
	}
	if i := slices.Index(c.outside, t); i >= 0 {
		if slices.ContainsFunc(c.outside[i:], func(t reflect.Type) bool { return t.Kind() == reflect.Pointer }) {
			return fmt.Errorf("%s points to its own type, and so could form a loop: use an index or a components.ID", path)
		}
		return nil
	}
	c.outside = append(c.outside, t)
	defer func() { c.outside = c.outside[:len(c.outside)-1] }()

	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.Uintptr, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		return fmt.Errorf("%s is of the kind %v: %s", path, t.Kind(), leaveOut)
	case reflect.Struct:
		return c.checkFields(t, path, map[string]bool{})
	case reflect.Array:
		return c.check(t.Elem(), path+"[i]")
	case reflect.Map:
		c.flat = false
		return cmp.Or(c.check(t.Key(), "a key of "+path), c.check(t.Elem(), path+"[key]"))
	case reflect.Slice, reflect.Pointer:
		c.flat = false
		return c.check(t.Elem(), path)
	default:
		return nil
	}
}

const leaveOut = "use plain data, or tag it `cbor:\"-\"` to leave it out"

// checkFields follows the encoder, which puts the fields of an embedded struct among the others.
func (c *plainCheck) checkFields(t reflect.Type, path string, keys map[string]bool) error {
	for field := range t.Fields() {
		tag, path := cmp.Or(field.Tag.Get("cbor"), field.Tag.Get("json")), path+"."+field.Name
		key, _, _ := strings.Cut(tag, ",")
		var err error
		switch {
		case field.Name == "_":
		case tag == "-":
			c.flat = false
		case field.Anonymous && key == "" && field.Type.Kind() == reflect.Struct:
			err = c.checkFields(field.Type, path, keys)
		case !field.IsExported():
			err = fmt.Errorf("%s is not exported: export it, or tag it `cbor:\"-\"` to leave it out", path)
		case field.Anonymous && key == "" && field.Type.Kind() == reflect.Pointer:
			err = fmt.Errorf("%s is an embedded pointer: give the field a name", path)
		case keys[cmp.Or(key, field.Name)]:
			err = fmt.Errorf("%s has the same name as another field, and only one would be saved", path)
		default:
			keys[cmp.Or(key, field.Name)] = true
			err = c.check(field.Type, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// encodesItself is true of such types as rand.PCG and time.Time.
func encodesItself(t reflect.Type) bool {
	has := reflect.PointerTo(t).Implements
	return has(reflect.TypeFor[cbor.Marshaler]()) && has(reflect.TypeFor[cbor.Unmarshaler]()) ||
		has(reflect.TypeFor[encoding.BinaryMarshaler]()) && has(reflect.TypeFor[encoding.BinaryUnmarshaler]())
}
