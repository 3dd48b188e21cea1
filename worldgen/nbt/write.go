package nbt

import (
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
)

// WriteGzip writes a tree in the form that [ReadGzip] reads.
func WriteGzip(w io.Writer, name string, root Compound) error {
	data, err := Encode(name, root)
	if err != nil {
		return err
	}
	deflated := gzip.NewWriter(w)
	if _, err := deflated.Write(data); err != nil {
		return err
	}
	return deflated.Close()
}

// Encode returns the uncompressed bytes of a tree. The game's own files leave
// the root's name empty.
func Encode(name string, root Compound) ([]byte, error) {
	var e encoder
	e.entry(name, root, 1)
	if e.err != nil {
		return nil, e.err
	}
	if len(e.data) > MaxSize {
		return nil, fmt.Errorf("got %d MiB of NBT, want at most %d", len(e.data)>>20, MaxSize>>20)
	}
	return e.data, nil
}

type encoder struct {
	data []byte
	err  error
}

func (e *encoder) kind(k Kind)     { e.data = append(e.data, byte(k)) }
func (e *encoder) bits32(n uint32) { e.data = binary.BigEndian.AppendUint32(e.data, n) }
func (e *encoder) bits64(n uint64) { e.data = binary.BigEndian.AppendUint64(e.data, n) }
func (e *encoder) length(n int)    { e.bits32(uint32(n)) }

func (e *encoder) text(s string) {
	start := len(e.data)
	e.data = appendModifiedUTF8(append(e.data, 0, 0), s)
	size := len(e.data) - start - 2
	if size > math.MaxUint16 {
		e.err = fmt.Errorf("got an NBT string of %d bytes, want at most %d", size, math.MaxUint16)
	}
	binary.BigEndian.PutUint16(e.data[start:], uint16(size))
}

func (e *encoder) entry(key string, tag Tag, depth int) {
	e.kind(tag.Kind())
	e.text(key)
	e.tag(tag, depth)
}

func (e *encoder) tag(tag Tag, depth int) {
	if depth > maxDepth {
		e.err = fmt.Errorf("NBT tags nest deeper than the limit of %d", maxDepth)
	}
	if e.err != nil {
		return
	}
	switch tag := tag.(type) {
	case Byte:
		e.data = append(e.data, byte(tag))
	case Short:
		e.data = binary.BigEndian.AppendUint16(e.data, uint16(tag))
	case Int:
		e.bits32(uint32(tag))
	case Long:
		e.bits64(uint64(tag))
	case Float:
		e.bits32(math.Float32bits(float32(tag)))
	case Double:
		e.bits64(math.Float64bits(float64(tag)))
	case String:
		e.text(string(tag))
	case ByteArray:
		e.length(len(tag))
		e.data = append(e.data, tag...)
	case IntArray:
		e.length(len(tag))
		for _, n := range tag {
			e.bits32(uint32(n))
		}
	case LongArray:
		e.length(len(tag))
		for _, n := range tag {
			e.bits64(uint64(n))
		}
	case List:
		e.list(tag, depth)
	case Compound:
		for _, key := range slices.Sorted(maps.Keys(tag)) {
			e.entry(key, tag[key], depth+1)
		}
		e.kind(KindEnd)
	}
}

func (e *encoder) list(l List, depth int) {
	kind := l.storedKind()
	e.kind(kind)
	e.length(len(l.Items))
	for _, item := range l.Items {
		// A compound that looks like a wrapper is wrapped too, or reading would strip it.
		if _, looksWrapped := unwrap(item); looksWrapped || item.Kind() != kind {
			item = Compound{"": item}
		}
		e.tag(item, depth+1)
	}
}

// storedKind is the element kind that a file declares for l.
func (l List) storedKind() Kind {
	if len(l.Items) == 0 {
		return l.EmptyKind
	}
	kind := l.Items[0].Kind()
	if slices.ContainsFunc(l.Items, func(item Tag) bool { return item.Kind() != kind }) {
		return KindCompound
	}
	return kind
}
