package ecs

import "github.com/fxamacker/cbor/v2"

// The limits of what a save holds. Save checks them, so that whatever is saved can be loaded.
const (
	maxElements = 1 << 22 // entities, or the elements of one slice or map
	maxNesting  = 256
)

// canonical encodes equal values as equal bytes, maps included.
var canonical = must(cbor.EncOptions{
	Sort: cbor.SortCoreDeterministic, ShortestFloat: cbor.ShortestFloat16, Time: cbor.TimeRFC3339Nano,
}.UserBufferEncMode())

// strict refuses a field that it has no place for, and takes a string as Go does: as any bytes.
var strict = must(cbor.DecOptions{
	ExtraReturnErrors: cbor.ExtraDecErrorUnknownField, UTF8: cbor.UTF8DecodeInvalid,
	MaxArrayElements: maxElements, MaxMapPairs: maxElements, MaxNestedLevels: maxNesting,
}.DecMode())

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unmarshal[T any](data []byte) (value T, err error) {
	err = strict.Unmarshal(data, &value)
	return value, err
}
