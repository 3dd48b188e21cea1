package block

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/suggest"
)

// State is a block with a value for each of its properties.
//
// A method that takes a property which the state lacks returns the zero value,
// or the state unchanged.
type State uint16

// Air is the zero State.
const Air State = 0

// The other airs, and the two liquids as sources.
var (
	CaveAir = Must("cave_air").Default()
	VoidAir = Must("void_air").Default()
	Water   = Must("water").Default()
	Lava    = Must("lava").Default()
)

// StateCount is the number of built-in states. Placeholders are numbered from it.
const StateCount = 35723

// MustState returns a block's default state with the given keys and values
// set. It is for states written in the program, and panics on a mistake.
func MustState(id string, keyValues ...string) State {
	s := Must(id).Default()
	for pair := range slices.Chunk(keyValues, 2) {
		var err error
		if s, err = s.Set(pair[0], pair[1]); err != nil {
			panic("block: " + err.Error())
		}
	}
	return s
}

// Block returns the block that s is a state of.
func (s State) Block() Block { return states[s].block }

// Is reports whether s is a state of b.
func (s State) Is(b Block) bool { return states[s].block == b }

// Family returns the family of s's block.
func (s State) Family() Family { return states[s].family }

func (s State) digit(p *Property) digit { return digits[states[s].layout][p.column] }

// index returns the position of s's value among p's, or -1 if s lacks p.
func (s State) index(p *Property) int {
	d := s.digit(p)
	if d.base == 0 {
		return -1
	}
	return d.of(states[s].offset)
}

func (s State) withIndex(p *Property, i int) State {
	d := s.digit(p)
	return s + State((i-d.of(states[s].offset))*int(d.stride))
}

// tryIndex is withIndex for an i that may be out of range, or a p that s may lack.
func (s State) tryIndex(p *Property, i int) (State, bool) {
	if uint(i) >= uint(s.digit(p).base) {
		return s, false
	}
	return s.withIndex(p, i), true
}

// Has reports whether s's block has the property p.
func (s State) Has(p *Property) bool { return s.digit(p).base != 0 }

// Bool returns the value of a boolean property.
func (s State) Bool(p *Property) bool { return s.index(p) == trueIndex }

// Int returns the value of an integer property.
func (s State) Int(p *Property) int32 {
	if i := s.index(p); i >= 0 {
		return p.least + int32(i)
	}
	return 0
}

// Direction returns the value of a property whose values are directions.
func (s State) Direction(p *Property) geom.Direction {
	if i := s.index(p); i >= 0 {
		return p.directions[i]
	}
	return 0
}

// Value returns the value of any property, as it is written.
func (s State) Value(p *Property) string {
	if i := s.index(p); i >= 0 {
		return p.values[i]
	}
	return ""
}

// WithBool returns s with a boolean property set.
func (s State) WithBool(p *Property, value bool) State {
	i := falseIndex
	if value {
		i = trueIndex
	}
	return s.withIndex(p, i)
}

// WithInt returns s with an integer property set, and whether s can hold n there.
func (s State) WithInt(p *Property, n int32) (State, bool) {
	return s.tryIndex(p, int(n)-int(p.least))
}

// WithDirection returns s with p set to d, or unchanged if d is not among p's values.
func (s State) WithDirection(p *Property, d geom.Direction) State {
	s, _ = s.tryIndex(p, slices.Index(p.directions, d))
	return s
}

// WithAxis returns s with the three-valued Axis set.
func (s State) WithAxis(a geom.Axis) State { return s.withIndex(Axis, int(a)) }

// WithValue returns s with any property set, and whether s can hold the value there.
func (s State) WithValue(p *Property, value string) (State, bool) {
	return s.tryIndex(p, slices.Index(p.values, value))
}

// WithPropertiesOf returns s with other's value for each property that both have.
func (s State) WithPropertiesOf(other State) State {
	for _, p := range other.Block().Properties() {
		s = s.withIndex(p, other.index(p))
	}
	return s
}

// Set returns s with the property named key set. A placeholder takes any key and value.
func (s State) Set(key, value string) (State, error) {
	b := s.Block()
	if b.IsPlaceholder() {
		return placeholders.with(s, key, value)
	}
	p := b.Property(key)
	if p == nil {
		return s, unknownProperty(b.Name(), key, s.Pairs())
	}
	changed, ok := s.WithValue(p, value)
	if !ok {
		return s, p.badValue(b.Name(), value)
	}
	return changed, nil
}

func unknownProperty(owner, key string, known []Pair) error {
	if len(known) == 0 {
		return fmt.Errorf("got property %q, want none: %s has no properties", key, owner)
	}
	keys := make([]string, len(known))
	for i, pair := range known {
		keys[i] = pair.Key
	}
	return fmt.Errorf("got property %q for %s, want %s", key, owner, suggest.Alternatives(keys))
}

func (p *Property) badValue(owner, value string) error {
	want := suggest.Alternatives(p.values)
	if p.isInt {
		want = p.values[0] + " to " + p.values[len(p.values)-1]
	}
	return fmt.Errorf("got %s %q for %s, want %s", p.name, value, owner, want)
}

// Pair is a property's name and value, as they are written.
type Pair struct{ Key, Value string }

// Pairs returns s's properties and their values, in name order.
func (s State) Pairs() []Pair {
	b := s.Block()
	if b.IsPlaceholder() {
		return placeholders.pairsOf(s)
	}
	pairs := make([]Pair, len(b.Properties()))
	for i, p := range b.Properties() {
		pairs[i] = Pair{p.name, s.Value(p)}
	}
	return pairs
}

// String returns s in the game's notation, such as minecraft:oak_log[axis=y].
func (s State) String() string { return notation(s.Block().Name(), s.Pairs()) }

func notation(name string, pairs []Pair) string {
	if len(pairs) == 0 {
		return name
	}
	settings := make([]string, len(pairs))
	for i, pair := range pairs {
		settings[i] = pair.Key + "=" + pair.Value
	}
	return name + "[" + strings.Join(settings, ",") + "]"
}
