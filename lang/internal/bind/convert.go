package bind

import (
	"fmt"
	"math"
	"reflect"

	"go.starlark.net/starlark"

	"hzsh/worldgen/geom"
)

// maxElements bounds a slice argument, which a range could make endless.
const maxElements = 1 << 24

// Convert stores a Starlark value in target, which is one of:
//
//   - *int32, *int64 or *int, checked for range
//   - *float64 or *float32, which take an int too
//   - *geom.Pos or *geom.ChunkPos, from a tuple or list of ints
//   - a func(starlark.Value) error, for a conversion that needs the session
//   - a pointer to a slice of any of these, from any iterable
//   - a pointer to a pointer to any of these, to tell an absent argument from zero
//   - whatever starlark.UnpackArg takes: *string, *bool, *starlark.Value,
//     *starlark.Callable, a starlark.Unpacker, a pointer to a value's own type
func Convert(value starlark.Value, target any) error {
	switch target := target.(type) {
	case func(starlark.Value) error:
		return target(value)
	case starlark.Unpacker:
		return target.Unpack(value)
	case *int32:
		return convertInt(value, target, math.MinInt32, math.MaxInt32)
	case *int64:
		return convertInt(value, target, math.MinInt64, math.MaxInt64)
	case *int:
		return convertInt(value, target, math.MinInt, math.MaxInt)
	case *float64:
		return convertFloat(value, target)
	case *float32:
		return convertFloat(value, target)
	case *geom.Pos:
		return convertCoordinates(value, "a position (x, y, z)", &target.X, &target.Y, &target.Z)
	case *geom.ChunkPos:
		return convertChunk(value, target)
	}
	switch slot := reflect.ValueOf(target).Elem(); {
	case slot.Type().Implements(reflect.TypeFor[starlark.Value]()):
	case slot.Kind() == reflect.Slice:
		return convertSlice(value, slot)
	case slot.Kind() == reflect.Pointer:
		slot.Set(reflect.New(slot.Type().Elem()))
		return Convert(value, slot.Interface())
	}
	return starlark.UnpackArg(value, target)
}

func convertInt[T int | int32 | int64](value starlark.Value, target *T, least, most int64) error {
	whole, ok := value.(starlark.Int)
	if !ok {
		return fmt.Errorf("got %s, want int", value.Type())
	}
	n, ok := whole.Int64()
	if !ok || n < least || n > most {
		return fmt.Errorf("got %s, want %d to %d", Brief(value), least, most)
	}
	*target = T(n)
	return nil
}

func convertFloat[T float32 | float64](value starlark.Value, target *T) error {
	x, ok := starlark.AsFloat(value)
	if !ok {
		return fmt.Errorf("got %s, want float or int", value.Type())
	}
	*target = T(x)
	return nil
}

func convertCoordinates(value starlark.Value, want string, targets ...*int32) error {
	elements, ok := Elements(value)
	if !ok || elements.Len() != len(targets) {
		return fmt.Errorf("got %s, want %s", Brief(value), want)
	}
	for i, target := range targets {
		if err := Convert(elements.Index(i), target); err != nil {
			return fmt.Errorf("in %s: %w", want, err)
		}
	}
	return nil
}

const aChunk = "a chunk (x, z)"

// AnyChunk converts a chunk that is only to be hashed, and so may be any two ints.
func AnyChunk(chunk *geom.ChunkPos) func(starlark.Value) error {
	return func(value starlark.Value) error { return convertCoordinates(value, aChunk, &chunk.X, &chunk.Z) }
}

// convertChunk refuses a chunk whose blocks no int can address.
func convertChunk(value starlark.Value, chunk *geom.ChunkPos) error {
	if err := AnyChunk(chunk)(value); err != nil {
		return err
	}
	for _, n := range []int32{chunk.X, chunk.Z} {
		if n < geom.MinChunk || n > geom.MaxChunk {
			return fmt.Errorf("in %s: got %d, want %d to %d", aChunk, n, geom.MinChunk, geom.MaxChunk)
		}
	}
	return nil
}

func convertSlice(value starlark.Value, slot reflect.Value) error {
	iterable, ok := value.(starlark.Iterable)
	if !ok {
		return fmt.Errorf("got %s, want list", value.Type())
	}
	if n := starlark.Len(value); n > maxElements {
		return fmt.Errorf("got %d elements, want at most %d", n, maxElements)
	}
	slice := reflect.MakeSlice(slot.Type(), 0, max(starlark.Len(value), 0))
	for element := range starlark.Elements(iterable) {
		converted := reflect.New(slot.Type().Elem())
		if err := Convert(element, converted.Interface()); err != nil {
			return fmt.Errorf("at index %d: %w", slice.Len(), err)
		}
		slice = reflect.Append(slice, converted.Elem())
	}
	slot.Set(slice)
	return nil
}

// Elements returns value if it is a list or a tuple.
func Elements(value starlark.Value) (elements starlark.Indexable, ok bool) {
	switch value := value.(type) {
	case *starlark.List:
		return value, true
	case starlark.Tuple:
		return value, true
	}
	return nil, false
}

// Brief returns value's repr, cut short to fit in a message.
func Brief(value starlark.Value) string { return Shorten(value.String(), 60) }

// Shorten cuts text to at most limit characters, ending it with dots if it was longer.
func Shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-3]) + "..."
	}
	return text
}

// Pos returns a position as scripts see it: (x, y, z).
func Pos(p geom.Pos) starlark.Tuple { return starlark.Tuple{Int(p.X), Int(p.Y), Int(p.Z)} }

// Chunk returns a chunk as scripts see it: (x, z).
func Chunk(c geom.ChunkPos) starlark.Tuple { return starlark.Tuple{Int(c.X), Int(c.Z)} }

// Int returns a Go integer as a Starlark one.
func Int[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](n T) starlark.Value {
	return starlark.MakeInt64(int64(n))
}

// Strings returns a new list of the given strings.
func Strings(texts []string) *starlark.List {
	return List(texts, func(text string) starlark.String { return starlark.String(text) })
}

// List returns a new list of what convert makes of each item.
func List[T any, V starlark.Value](items []T, convert func(T) V) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return starlark.NewList(values)
}
