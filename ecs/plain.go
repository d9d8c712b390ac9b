package ecs

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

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

var unkeepable = map[reflect.Type]string{
	reflect.TypeFor[donburi.Entity](): "it differs from run to run, so keep the entity's components.ID",
	reflect.TypeFor[donburi.Entry]():  "it differs from run to run, so keep the entity's components.ID",
	reflect.TypeFor[time.Time]():      "its zone would be lost, so keep a tick or Unix time",
}

func (c *plainCheck) check(t reflect.Type, path string) error {
	if remedy := unkeepable[t]; remedy != "" {
		return fmt.Errorf("%s is a %v: %s", path, t, remedy)
	}
	if own, err := encodesItself(t, path); own || err != nil {
		c.flat = false
		return err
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
		c.flat = true
		if err := c.check(t.Key(), "a key of "+path); err != nil {
			return err
		}
		if own, _ := encodesItself(t.Key(), path); !c.flat && !own {
			return fmt.Errorf("the keys of %s have pointers or fields that are left out, so two could come back as one", path)
		}
		c.flat = false
		return c.check(t.Elem(), path+"[key]")
	case reflect.Pointer, reflect.Slice:
		if t.Kind() == reflect.Pointer && nillable(t.Elem()) {
			return fmt.Errorf("%s points to a %v, and a nil one would come back as a nil pointer: drop the pointer", path, t.Elem().Kind())
		}
		c.flat = false
		return c.check(t.Elem(), path)
	default:
		return nil
	}
}

func nillable(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map
}

const leaveOut = "use plain data, or tag it `cbor:\"-\"` to leave it out"

// checkFields follows the encoder, which puts the fields of an embedded struct among the others.
func (c *plainCheck) checkFields(t reflect.Type, path string, keys map[string]bool) error {
	for field := range t.Fields() {
		tag, path := cmp.Or(field.Tag.Get("cbor"), field.Tag.Get("json")), path+"."+field.Name
		key, options, _ := strings.Cut(tag, ",")
		var err error
		switch {
		case field.Name == "_":
		case field.Tag.Get("cbor") == "-":
			c.flat = false
		case tag == "-":
			err = fmt.Errorf("%s would be left out for its json tag: add `cbor:%q` to keep it, or `cbor:\"-\"`", path, field.Name)
		case strings.Contains(options, "omitempty") && nillable(field.Type):
			err = fmt.Errorf("%s is tagged omitempty, and would come back nil if it were empty: add `cbor:%q`", path, field.Name)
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

// marshalers is the pairs of interfaces by which a type can encode itself.
var marshalers = [...][2]reflect.Type{
	{reflect.TypeFor[encoding.BinaryMarshaler](), reflect.TypeFor[encoding.BinaryUnmarshaler]()},
	{reflect.TypeFor[cbor.Marshaler](), reflect.TypeFor[cbor.Unmarshaler]()},
}

// encodesItself is true of such types as rand.PCG.
func encodesItself(t reflect.Type, path string) (own bool, err error) {
	for _, pair := range marshalers {
		encodes, decodes := reflect.PointerTo(t).Implements(pair[0]), reflect.PointerTo(t).Implements(pair[1])
		if encodes != decodes {
			return false, fmt.Errorf("%s needs both %s and %s, or neither", path, pair[0].Method(0).Name, pair[1].Method(0).Name)
		}
		for i := 0; encodes && t.Kind() == reflect.Struct && i < t.NumField(); i++ {
			if field := t.Field(i); field.Anonymous && (field.Type.Implements(pair[0]) || reflect.PointerTo(field.Type).Implements(pair[0])) {
				return false, fmt.Errorf("%s embeds %v, which would encode itself and no other field: give the field a name", path, field.Type)
			}
		}
		own = own || encodes
	}
	return own, nil
}
