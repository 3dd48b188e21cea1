package block

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"sync"

	"hzsh/worldgen/resource"
)

// Placeholder returns a state that stands for a block which is not built in,
// such as a mod's. It behaves like stone, and keeps its name and properties for
// printing and saving. The same arguments always give the same state, and all
// states of one id share a Block. It is safe for concurrent use.
func Placeholder(id string, properties map[string]string) (State, error) {
	id = resource.Qualify(id)
	if _, ok := Lookup(id); ok {
		return Air, fmt.Errorf("got built-in block %s, want an unknown one for a placeholder", id)
	}
	var pairs []Pair
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		pairs = append(pairs, Pair{key, properties[key]})
	}
	return placeholders.intern(id, pairs)
}

var placeholders placeholderTable

// placeholderTable only grows. It fills in a state's row of the lock-free
// arrays before it hands the state out, so their readers never race with it.
type placeholderTable struct {
	mu     sync.RWMutex
	byKey  map[string]State
	blocks []*definition // by Block, counted from the last built-in one
	pairs  [][]Pair      // by State, counted from StateCount
}

func (t *placeholderTable) intern(id string, pairs []Pair) (State, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	plain, err := t.state(id, nil, Block(len(builtin.blocks)+len(t.blocks)))
	if err != nil {
		return Air, err
	}
	b := plain.Block()
	if int(b) == len(builtin.blocks)+len(t.blocks) {
		defaults[b] = plain
		t.blocks = append(t.blocks, &definition{name: id, kind: cube, first: plain, color: placeholderColor(id)})
	}
	return t.state(id, pairs, b)
}

// state finds a state, or adds it as one of b.
func (t *placeholderTable) state(id string, pairs []Pair, b Block) (State, error) {
	key := fmt.Sprintf("%q%q", id, pairs)
	if s, ok := t.byKey[key]; ok {
		return s, nil
	}
	if StateCount+len(t.pairs) == len(states) {
		return Air, fmt.Errorf("%q: got more than %d states of unknown blocks, want at most that many", id, len(t.pairs))
	}
	if t.byKey == nil {
		t.byKey = map[string]State{}
	}
	s := State(StateCount + len(t.pairs))
	states[s] = states[Must("stone").Default()]
	states[s].block = b
	t.byKey[key] = s
	t.pairs = append(t.pairs, pairs)
	return s, nil
}

// placeholderColor tells unknown blocks apart, in shades of a purple that no terrain has.
func placeholderColor(id string) rgb { return 0xa020a0 + rgb(crc32.ChecksumIEEE([]byte(id)))&0x3f3f3f }

func (t *placeholderTable) with(s State, key, value string) (State, error) {
	properties := map[string]string{}
	for _, pair := range t.pairsOf(s) {
		properties[pair.Key] = pair.Value
	}
	properties[key] = value
	return Placeholder(s.Block().Name(), properties)
}

func (t *placeholderTable) definition(b Block) *definition {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.blocks[int(b)-len(builtin.blocks)]
}

func (t *placeholderTable) pairsOf(s State) []Pair {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.Clone(t.pairs[s-StateCount])
}
