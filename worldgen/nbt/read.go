package nbt

import (
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"slices"
)

// MaxSize is the most bytes that a tree may take, uncompressed.
const MaxSize = 128 << 20

const (
	maxDepth = 512 // the game's own limit

	// One byte of input can stand for an empty compound, so the size of the
	// input does not bound the size of the tree. Each tag is charged roughly
	// what it takes in memory.
	maxMemory    = 512 << 20
	itemCost     = 32
	entryCost    = 64
	compoundCost = 192
)

// ReadGzip reads a gzip-compressed tree, the form of level.dat, structure
// files and schematics.
func ReadGzip(r io.Reader) (Compound, error) {
	inflated, err := gzip.NewReader(r)
	if err != nil {
		return nil, fmt.Errorf("not gzip-compressed NBT: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(inflated, MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("damaged gzip data: %w", err)
	}
	return Decode(data)
}

// Decode reads an uncompressed tree, whose root must be a compound. Like the
// game, it ignores the root's name and whatever follows the root.
func Decode(data []byte) (Compound, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("got more than the limit of %d MiB of NBT", MaxSize>>20)
	}
	d := decoder{data: data}
	if kind := d.kind(); kind != KindCompound {
		d.failf("got %s at the root, want compound", kind)
	}
	d.text()
	root := d.compound(1)
	if d.err != nil {
		return nil, d.err
	}
	return root, nil
}

// A decoder keeps its first error and reads zeros from then on.
type decoder struct {
	data   []byte
	offset int
	memory int64
	err    error
}

func (d *decoder) failf(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("bad NBT at byte %d: %s", d.offset, fmt.Sprintf(format, args...))
	}
}

func (d *decoder) charge(bytes int64) {
	d.memory += bytes
	if d.memory > maxMemory {
		d.failf("the tags need more than the limit of %d MiB of memory", maxMemory>>20)
	}
}

func (d *decoder) left() int { return len(d.data) - d.offset }

// take returns the next n bytes, or nil after an error.
func (d *decoder) take(n int) []byte {
	if n > d.left() {
		d.failf("the data ends early")
	}
	if d.err != nil {
		return nil
	}
	d.offset += n
	return d.data[d.offset-n : d.offset]
}

// bits reads a big-endian number of the given size in bytes.
func (d *decoder) bits(size int) uint64 {
	var n uint64
	for _, b := range d.take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (d *decoder) kind() Kind { return Kind(d.bits(1)) }

// length reads a count of items that take at least itemSize bytes each.
func (d *decoder) length(itemSize int) int {
	n := int(int32(d.bits(4)))
	if most := d.left() / itemSize; n < 0 || n > most {
		d.failf("got length %d, want 0 to %d", n, most)
		return 0
	}
	return n
}

func (d *decoder) text() string {
	s, ok := decodeModifiedUTF8(d.take(int(d.bits(2))))
	if !ok {
		d.failf("a string is not in modified UTF-8")
	}
	return s
}

func (d *decoder) tag(kind Kind, depth int) Tag {
	if depth > maxDepth {
		d.failf("tags nest deeper than the limit of %d", maxDepth)
		return nil
	}
	switch kind {
	case KindByte:
		return Byte(d.bits(1))
	case KindShort:
		return Short(d.bits(2))
	case KindInt:
		return Int(d.bits(4))
	case KindLong:
		return Long(d.bits(8))
	case KindFloat:
		return Float(math.Float32frombits(uint32(d.bits(4))))
	case KindDouble:
		return Double(math.Float64frombits(d.bits(8)))
	case KindString:
		return String(d.text())
	case KindByteArray:
		return ByteArray(slices.Clone(d.take(d.length(1))))
	case KindIntArray:
		array := make(IntArray, d.length(4))
		for i := range array {
			array[i] = int32(d.bits(4))
		}
		return array
	case KindLongArray:
		array := make(LongArray, d.length(8))
		for i := range array {
			array[i] = int64(d.bits(8))
		}
		return array
	case KindList:
		return d.list(depth)
	case KindCompound:
		return d.compound(depth)
	}
	d.failf("got %s, want a kind of tag from 1 to %d", kind, uint8(KindLongArray))
	return nil
}

func (d *decoder) list(depth int) List {
	kind := d.kind()
	n := d.length(1)
	d.charge(int64(n) * itemCost)
	if n == 0 || d.err != nil {
		return List{EmptyKind: kind}
	}
	items := make([]Tag, n)
	for i := 0; i < n && d.err == nil; i++ {
		items[i] = d.tag(kind, depth+1)
		if inner, ok := unwrap(items[i]); ok {
			items[i] = inner
		}
	}
	return List{Items: items}
}

// unwrap undoes the wrapping that lets a list hold several kinds: since 1.21.5
// such a list is stored as compounds, each other tag under the empty key.
func unwrap(tag Tag) (Tag, bool) {
	if c, ok := tag.(Compound); ok && len(c) == 1 {
		inner, ok := c[""]
		return inner, ok
	}
	return nil, false
}

func (d *decoder) compound(depth int) Compound {
	d.charge(compoundCost)
	c := Compound{}
	for kind := d.kind(); kind != KindEnd; kind = d.kind() {
		d.charge(entryCost)
		key := d.text()
		c[key] = d.tag(kind, depth+1)
	}
	return c
}
