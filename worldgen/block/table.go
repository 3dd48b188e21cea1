package block

import (
	"math"
	"slices"
	"strings"

	"hzsh/worldgen/resource"
)

// The arrays behind the hot methods. They hold no pointers, and have a row for
// every value of their index types, so a look-up needs no bounds check.
var (
	states   [1 << 16]facts
	defaults [1 << 16]State        // by Block
	digits   [1 << 8][1 << 8]digit // by a state's layout, then a property's column
)

// A digit says where a property's value is in a state's offset, which is a
// number with one digit for each property. It is zero for a missing property.
type digit struct {
	stride uint16 // how far apart two states are that differ by one step
	base   uint16 // the number of values
	turn   uint32 // 2³² / (stride × base), rounded up
}

// of returns offset / stride % base without dividing. The first product wraps,
// which leaves how far the digit is through its cycle, as a fraction of 2³².
func (d digit) of(offset uint16) int {
	return int(uint64(uint32(offset)*d.turn) * uint64(d.base) >> 32)
}

// builtin names the blocks. Making it fills the arrays above.
var builtin = newTable()

// facts is all that is known of one state.
type facts struct {
	shape
	block  Block
	offset uint16 // from the block's first state
	layout uint8  // row of digits, shared by the blocks of a kind; 0 if they have no properties
	family Family
	fluid  FluidState
}

// rgb is a colour as 0xRRGGBB.
type rgb uint32

// definition is all that is known of one block.
type definition struct {
	name  string
	kind  *kind
	first State
	color rgb
}

// A kind is what blocks have in common that differ only in name and colour.
type kind struct {
	family     Family
	traits     traits
	shape      shapeRule
	fluid      fluidRule
	properties []*Property
	starts     map[*Property]string // default values other than the properties' usual ones
}

func newKind(family Family, t traits, shape shapeRule, properties ...*Property) *kind {
	properties = slices.SortedFunc(slices.Values(properties), func(a, b *Property) int { return strings.Compare(a.name, b.name) })
	return &kind{family, t, shape, whenWaterlogged, properties, map[*Property]string{}}
}

// starting gives properties another default value.
func (k *kind) starting(value string, properties ...*Property) *kind {
	for _, p := range properties {
		k.starts[p] = value
	}
	return k
}

// holding replaces the rule that a block holds water when it is waterlogged.
func (k *kind) holding(fluid fluidRule) *kind {
	k.fluid = fluid
	return k
}

func (k *kind) stateCount() int {
	count := 1
	for _, p := range k.properties {
		count *= len(p.values)
	}
	return count
}

// table numbers blocks and states in the order in which they are added.
type table struct {
	blocks []definition
	byName map[string]Block // without the namespace

	nextState        State
	layouts, columns uint8
	models           map[*kind]model
}

// model is a kind's states, worked out once and copied for each of its blocks.
type model struct {
	states        []facts
	defaultOffset State
}

func newTable() *table {
	const roughCount = 1400
	t := &table{
		blocks: make([]definition, 0, roughCount),
		byName: make(map[string]Block, roughCount),
		models: map[*kind]model{},
	}
	catalog{table: t}.addAll()
	t.models = nil
	return t
}

func (t *table) addBlock(k *kind, name string, color rgb, extra traits) {
	m, ok := t.models[k]
	if !ok {
		m = t.newModel(k)
		t.models[k] = m
	}
	b, first := Block(len(t.blocks)), t.nextState
	for _, f := range m.states {
		f.block = b
		f.traits |= extra
		states[t.nextState] = f
		t.nextState++
	}
	defaults[b] = first + m.defaultOffset
	t.blocks = append(t.blocks, definition{resource.Qualify(name), k, first, color})
	t.byName[name] = b
}

// newModel runs k's rules on the states that its first block is about to take.
func (t *table) newModel(k *kind) model {
	layout := t.newLayout(k.properties)
	m := model{states: make([]facts, k.stateCount())}
	for i := range m.states {
		s := t.nextState + State(i)
		states[s] = facts{offset: uint16(i), layout: layout, family: k.family}
		f := states[s]
		f.shape, f.fluid = k.shape(s), k.fluid(s)
		f.traits |= k.traits
		m.states[i] = f
	}
	start := t.nextState
	for _, p := range k.properties {
		start = start.withIndex(p, p.usual)
		start, _ = start.WithValue(p, k.starts[p])
	}
	m.defaultOffset = start - t.nextState
	return m
}

// newLayout fills a row of digits, so that the last property changes fastest.
func (t *table) newLayout(properties []*Property) uint8 {
	if len(properties) == 0 {
		return 0
	}
	t.layouts++
	stride := uint16(1)
	for _, p := range slices.Backward(properties) {
		if p.column == 0 {
			t.columns++
			p.column = t.columns
		}
		base := uint16(len(p.values))
		digits[t.layouts][p.column] = digit{stride, base, math.MaxUint32/uint32(stride*base) + 1}
		stride *= base
	}
	return t.layouts
}
