package scene

import (
	"encoding"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Keys is the keys of an [[entity]] or an [[action]] that are particular to its kind.
type Keys struct{ values map[string]any }

// Decode reads keys into a struct, whose fields they match in any letter case.
// A key with no field is an error. Use pointer fields to tell what was left out.
func Decode[T any](keys Keys) (T, error) {
	var result T
	if len(keys.values) == 0 {
		return result, nil
	}
	text, err := toml.Marshal(keys.values)
	if err == nil {
		_, err = decodeStrictly(text, &result)
	}
	return result, err
}

// split decodes the named keys, and returns the rest.
func split[T any](keys Keys, names ...string) (named T, rest Keys, err error) {
	picked, rest := Keys{map[string]any{}}, Keys{map[string]any{}}
	for key, value := range keys.values {
		if slices.Contains(names, fold(key)) {
			picked.values[key] = value
		} else {
			rest.values[key] = value
		}
	}
	named, err = Decode[T](picked)
	return named, rest, err
}

// lookUp finds a kind or an action by name, the game's own first.
func lookUp[T any](key, name string, own, builtIn map[string]T) (T, error) {
	if found, ok := own[fold(name)]; ok {
		return found, nil
	}
	found, ok := builtIn[fold(name)]
	if !ok {
		names := slices.AppendSeq(slices.Collect(maps.Keys(own)), maps.Keys(builtIn))
		slices.Sort(names)
		return found, fmt.Errorf("%s: unknown %q: use one of %s", key, name, strings.Join(slices.Compact(names), ", "))
	}
	return found, nil
}

// setIfGiven copies a key's value, if the key was there.
func setIfGiven[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// named looks up a name, if the key was there.
func named[T any](name *string, find func(string) (T, error)) (*T, error) {
	if name == nil {
		return nil, nil
	}
	found, err := find(*name)
	return &found, err
}

// choice reads a key whose type lists its own names, if the key was there.
func choice[T any, Pointer interface {
	*T
	encoding.TextUnmarshaler
}](key string, name *string) (*T, error) {
	return named(name, func(name string) (value T, err error) {
		err = Pointer(&value).UnmarshalText([]byte(name))
		return value, inKey(key, err)
	})
}

func inRange[T int | int32 | int64](key string, value *T, least, most T) error {
	switch {
	case value != nil && *value < least:
		return fmt.Errorf("%s is %d, and must be at least %d", key, *value, least)
	case value != nil && *value > most:
		return fmt.Errorf("%s is %d, and must be at most %d", key, *value, most)
	}
	return nil
}
