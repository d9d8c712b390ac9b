package ecs

import (
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// The limits of what a save holds. Save checks them, so that whatever is saved can be loaded.
const (
	maxElements = 1 << 24 // entities, or the elements of one slice or map
	maxNesting  = 256
)

// canonical encodes equal values as equal bytes, maps included.
var canonical = must(cbor.CoreDetEncOptions().UserBufferEncMode())

// strict reads saves, and unlimited reads snapshots, which need no defence.
var strict, unlimited = decoder(maxElements, maxNesting), decoder(math.MaxInt32, math.MaxUint16)

// decoder refuses a field that it has no place for, and takes a string as Go does: as any bytes.
func decoder(elements, nesting int) cbor.DecMode {
	return must(cbor.DecOptions{
		ExtraReturnErrors: cbor.ExtraDecErrorUnknownField, UTF8: cbor.UTF8DecodeInvalid,
		MaxArrayElements: elements, MaxMapPairs: elements, MaxNestedLevels: nesting,
	}.DecMode())
}

func must[T any](value T, err error) T {
	mustSucceed(err)
	return value
}

func mustSucceed(err error) {
	if err != nil {
		panic(fmt.Errorf("ecs: %w", err))
	}
}

func unmarshal[T any](data []byte) (value T, err error) {
	err = strict.Unmarshal(data, &value)
	return value, err
}
