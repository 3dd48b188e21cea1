package savedata

import (
	"encoding/binary"
	"fmt"
)

// A PaletteBuilder numbers values in the order in which it first meets them.
// The zero value is ready for use.
type PaletteBuilder[T comparable] struct {
	Values  []T
	indices map[T]int32
	last    int32 // the last result of Index, which saves most look-ups: terrain comes in runs
}

// Index returns the number of value, and adds it to Values if it is new.
func (b *PaletteBuilder[T]) Index(value T) int32 {
	if len(b.Values) > 0 && b.Values[b.last] == value {
		return b.last
	}
	i, ok := b.indices[value]
	if !ok {
		if b.indices == nil {
			b.indices = map[T]int32{}
		}
		i = int32(len(b.Values))
		b.indices[value] = i
		b.Values = append(b.Values, value)
	}
	b.last = i
	return i
}

// Varints returns the number of each value, as [ReadVarints] reads them.
func (b *PaletteBuilder[T]) Varints(values []T) []byte {
	data := make([]byte, 0, len(values))
	for _, value := range values {
		data = binary.AppendUvarint(data, uint64(b.Index(value)))
	}
	return data
}

// ReadVarints fills values from data, which holds an index into the palette for
// each, seven bits to a byte and the low bits first.
func ReadVarints[T any](values []T, data []byte, palette []T) error {
	for i := range values {
		index, size := binary.Uvarint(data)
		if size <= 0 {
			return fmt.Errorf("got %d indices, want %d", i, len(values))
		}
		if index >= uint64(len(palette)) {
			return fmt.Errorf("got index %d into a palette of %d", index, len(palette))
		}
		values[i] = palette[index]
		data = data[size:]
	}
	return nil
}
