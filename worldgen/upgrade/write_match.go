package upgrade

import (
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file recognises the expressions that 26.3 writes for what was once a type, or in code.

// resolve looks through the ids, caches and constants around a function, which change no value.
func (t *terrainWriter) resolve(n *node) *node {
	for range maxTerrainDepth {
		inner := t.functionNamed(n)
		if kind := typeOf(n); kind == "cache" || kind == "constant" {
			inner = argumentOf(n)
		}
		if inner == nil {
			break
		}
		n = inner
	}
	return n
}

func (t *terrainWriter) literal(n *node) (float64, bool) { return floatOf(t.resolve(n)) }

// hole stands in a pattern for any value. Holes of one name must hold the same.
func hole(name string) *node { return jsontree.Embed(name) }

// match returns what the holes of a pattern hold in n, or nil if n is not of that form.
func (t *terrainWriter) match(pattern, n *node) map[string]*node {
	m := matcher{terrainWriter: t, holes: map[string]*node{}}
	t.comparisons = 0
	if !m.function(pattern, n) {
		return nil
	}
	return m.holes
}

// same reports whether two functions are one, but for their spelling.
func (t *terrainWriter) same(a, b *node) bool { return t.match(a, b) != nil }

// sameButForCells is same, whatever the sizes of their interpolated.
func (t *terrainWriter) sameButForCells(a, b *node) bool {
	m := matcher{terrainWriter: t, anyCells: true}
	t.comparisons = 0
	return m.function(a, b)
}

type matcher struct {
	*terrainWriter
	holes    map[string]*node
	anyCells bool
}

func (m *matcher) function(pattern, n *node) bool {
	m.comparisons++
	switch {
	case pattern == nil || n == nil || m.comparisons > maxTerrainParts:
		return false
	case pattern.Is(jsontree.String) && nameOf(pattern) == nameOf(n):
		return true
	case typeOf(pattern) == "cache" && typeOf(n) == "cache":
		return m.function(pattern.Get("input"), n.Get("input"))
	}
	pattern = m.resolve(pattern)
	if pattern.Is(jsontree.Embedded) {
		return m.fill(pattern, n, m.function)
	}
	n = m.resolve(n)
	switch {
	case pattern.Is(jsontree.Array):
		return n.Is(jsontree.Array) && slices.EqualFunc(pattern.Items, n.Items, m.function)
	case !pattern.Is(jsontree.Object) || !n.Is(jsontree.Object):
		return m.value(pattern, n)
	case typeOf(pattern) != typeOf(n):
		return false
	case slices.Contains([]string{"add", "mul", "min", "max"}, typeOf(n)):
		return m.operands(pattern, n.Get("left"), n.Get("right")) || m.operands(pattern, n.Get("right"), n.Get("left"))
	}
	return m.fields(pattern, n)
}

// operands leaves the holes as they were if it fails.
func (m *matcher) operands(pattern, left, right *node) bool {
	before := maps.Clone(m.holes)
	if m.function(pattern.Get("left"), left) && m.function(pattern.Get("right"), right) {
		return true
	}
	m.holes = before
	return false
}

func (m *matcher) fill(hole, n *node, equal func(a, b *node) bool) bool {
	name := hole.Value.(string)
	if held := m.holes[name]; held != nil {
		return equal(held, n)
	}
	m.holes[name] = n
	return true
}

func (m *matcher) fields(pattern, n *node) bool {
	holdsInputs := inputTest(n)
	members := slices.Clone(pattern.Members)
	for _, member := range n.Members {
		if !has(pattern, member.Key) {
			members = append(members, member)
		}
	}
	for _, member := range members {
		want, got := fieldOrDefault(pattern, member.Key), fieldOrDefault(n, member.Key)
		var equal bool
		switch key := member.Key; {
		case isRemark(key) || m.anyCells && strings.HasPrefix(key, "cell_size_"):
			equal = true
		case holdsInputs(member):
			equal = m.function(want, got)
		case strings.HasSuffix(key, "_scale"): // these have double precision
			equal = jsontree.Equal(want, got)
		default:
			equal = m.value(want, got)
		}
		if !equal {
			return false
		}
	}
	return true
}

func fieldOrDefault(n *node, key string) *node {
	switch value := n.Get(key); {
	case value != nil:
		return value
	case key == "tiling":
		return text("clamp_to_edge")
	case slices.Contains(shiftKeys, key):
		return decimal(0)
	}
	return nil
}

// value compares what is no function.
func (m *matcher) value(pattern, n *node) bool {
	if pattern.Is(jsontree.Embedded) {
		return n != nil && m.fill(pattern, n, m.value)
	}
	return sameValue(pattern, n)
}

// sameValue compares numbers in single precision, and ids whether or not they state the game's namespace.
func sameValue(a, b *node) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return a == b
	}
	switch a.Kind {
	case jsontree.Number:
		x, _ := floatOf(a)
		y, _ := floatOf(b)
		return float32(x) == float32(y)
	case jsontree.String:
		return nameOf(a) == nameOf(b)
	case jsontree.Array:
		return slices.EqualFunc(a.Items, b.Items, sameValue)
	case jsontree.Object:
		differs := func(m jsontree.Member) bool { return !isRemark(m.Key) && !sameValue(a.Get(m.Key), b.Get(m.Key)) }
		return !slices.ContainsFunc(slices.Concat(a.Members, b.Members), differs)
	}
	return jsontree.Equal(a, b)
}
