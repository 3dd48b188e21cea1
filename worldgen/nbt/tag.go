// Package nbt reads and writes the binary format of Java Edition's saves,
// structures and block entities.
//
// A tree is made of the twelve types that implement [Tag]. Compounds are
// written in sorted key order, so equal trees give equal bytes.
package nbt

import "fmt"

// Kind is the number that stands for a tag's type in a file.
type Kind uint8

// The kinds, as the format numbers them. KindEnd closes a compound and is the
// usual element kind of an empty list; no tag has it.
const (
	KindEnd Kind = iota
	KindByte
	KindShort
	KindInt
	KindLong
	KindFloat
	KindDouble
	KindByteArray
	KindString
	KindList
	KindCompound
	KindIntArray
	KindLongArray
)

var kindNames = [...]string{
	"end", "byte", "short", "int", "long", "float", "double",
	"byte array", "string", "list", "compound", "int array", "long array",
}

func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprintf("kind %d", uint8(k))
}

// Tag is one value of a tree. Only this package's types implement it.
type Tag interface {
	// Kind tells which of the twelve types the tag has.
	Kind() Kind
	// appendText appends the tag in the notation of the game's commands.
	appendText(text []byte) []byte
}

// The tags that hold no other tag. The game stores a boolean as a Byte.
type (
	Byte      int8
	Short     int16
	Int       int32
	Long      int64
	Float     float32
	Double    float64
	String    string
	ByteArray []byte
	IntArray  []int32
	LongArray []int64
)

// List is a sequence of tags, which may differ in kind.
type List struct {
	Items []Tag
	// EmptyKind is the element kind that a file declares for a list without
	// items. It means nothing once there are items.
	EmptyKind Kind
}

// Compound maps names to tags, none of them nil. Its getters work on a nil
// Compound, so they can be chained.
type Compound map[string]Tag

func (Byte) Kind() Kind      { return KindByte }
func (Short) Kind() Kind     { return KindShort }
func (Int) Kind() Kind       { return KindInt }
func (Long) Kind() Kind      { return KindLong }
func (Float) Kind() Kind     { return KindFloat }
func (Double) Kind() Kind    { return KindDouble }
func (ByteArray) Kind() Kind { return KindByteArray }
func (String) Kind() Kind    { return KindString }
func (List) Kind() Kind      { return KindList }
func (Compound) Kind() Kind  { return KindCompound }
func (IntArray) Kind() Kind  { return KindIntArray }
func (LongArray) Kind() Kind { return KindLongArray }

// Bool returns the byte that stands for b.
func Bool(b bool) Byte {
	if b {
		return 1
	}
	return 0
}

// ListOf returns a list of the given items.
func ListOf[T Tag](items ...T) List {
	var list List
	for _, item := range items {
		list.Items = append(list.Items, item)
	}
	return list
}

// Get returns c's entry for key, if there is one of type T.
func Get[T Tag](c Compound, key string) (T, bool) {
	tag, ok := c[key].(T)
	return tag, ok
}

// Need is [Get] for an entry that must be there: its error names the key and
// what was found instead.
func Need[T Tag](c Compound, key string) (T, error) {
	tag, ok := c[key].(T)
	switch {
	case ok:
		return tag, nil
	case c[key] == nil:
		return tag, fmt.Errorf("%s: got nothing, want %s", key, tag.Kind())
	}
	return tag, fmt.Errorf("%s: got %s, want %s", key, c[key].Kind(), tag.Kind())
}

// Items returns the items of type T in c's list for key.
func Items[T Tag](c Compound, key string) []T {
	list, _ := c[key].(List)
	items := make([]T, 0, len(list.Items))
	for _, tag := range list.Items {
		if item, ok := tag.(T); ok {
			items = append(items, item)
		}
	}
	return items
}

// Long returns the entry for key if it is an integer of any width, or else 0.
func (c Compound) Long(key string) int64 {
	switch n := c[key].(type) {
	case Byte:
		return int64(n)
	case Short:
		return int64(n)
	case Int:
		return int64(n)
	case Long:
		return int64(n)
	}
	return 0
}

// Int returns the low 32 bits of [Compound.Long].
func (c Compound) Int(key string) int32 { return int32(c.Long(key)) }

// Text returns the entry for key if it is a string, or else "".
func (c Compound) Text(key string) string {
	s, _ := c[key].(String)
	return string(s)
}

// Compound returns the entry for key if it is a compound, or else nil.
func (c Compound) Compound(key string) Compound {
	inner, _ := c[key].(Compound)
	return inner
}

// Footprint estimates the bytes of memory that a tree takes. Nil takes none.
func Footprint(tag Tag) (bytes int64) {
	switch tag := tag.(type) {
	case Compound:
		bytes = compoundCost
		for key, entry := range tag {
			bytes += entryCost + int64(len(key)) + Footprint(entry)
		}
	case List:
		for _, item := range tag.Items {
			bytes += itemCost + Footprint(item)
		}
	case String:
		return int64(len(tag))
	case ByteArray:
		return int64(len(tag))
	case IntArray:
		return 4 * int64(len(tag))
	case LongArray:
		return 8 * int64(len(tag))
	}
	return bytes
}
