package trace

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
)

// A Filter matches a node if every condition of some clause holds for it.
type Filter [][]Condition

// Matches reports whether n passes.
func (f Filter) Matches(n *Node) bool {
	return slices.ContainsFunc(f, func(clause []Condition) bool {
		return !slices.ContainsFunc(clause, func(c Condition) bool { return !c(n) })
	})
}

// A Condition is one question about a node.
type Condition func(*Node) bool

// numberKeys read the numbers that a condition can bound, if the node has them.
var numberKeys = map[string]func(*Node) (float64, bool){
	"x": coordinate(0), "y": coordinate(1), "z": coordinate(2),
	"depth": func(n *Node) (float64, bool) { return float64(n.Depth), true },
	"out":   func(n *Node) (float64, bool) { return float64(len(n.Out)), n.Kind == Modifier },
	"value": func(n *Node) (float64, bool) { return n.Value.number(64) },
	"bound": func(n *Node) (float64, bool) { return optional(n.Bound) },
	"flags": func(n *Node) (float64, bool) { return optional(n.Flags) },
}

func coordinate(axis int) func(*Node) (float64, bool) {
	return func(n *Node) (float64, bool) {
		if n.Pos == nil || n.Kind == Height && axis == 1 {
			return 0, false
		}
		return float64(n.Pos[axis]), true
	}
}

func optional(n *int32) (float64, bool) {
	if n == nil {
		return 0, false
	}
	return float64(*n), true
}

// wordKeys make the condition that a key equals a word.
var wordKeys = map[string]func(word string) (Condition, error){
	"kind":   ofKind,
	"result": withResult,
	"name":   func(word string) (Condition, error) { return named(word), nil },
	"in":     func(word string) (Condition, error) { return inside(named(word)), nil },
	"state":  func(word string) (Condition, error) { return ofState(word, func(n *Node) string { return n.State }) },
	"before": func(word string) (Condition, error) { return ofState(word, func(n *Node) string { return n.Before }) },
}

// NewCondition returns the condition that a key stands in a relation to a value.
// The relation is one of = < <= > >=, and a number may equal a range, a..b.
func NewCondition(key, relation, value string) (Condition, error) {
	if read := numberKeys[key]; read != nil {
		low, high, err := bounds(relation, value)
		return func(n *Node) bool { x, has := read(n); return has && low <= x && x <= high }, err
	}
	switch equals := wordKeys[key]; {
	case equals == nil:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(wordKeys)), maps.Keys(numberKeys))
		slices.Sort(keys)
		return nil, fmt.Errorf("got the key %.40q, want one of %s", key, strings.Join(keys, ", "))
	case relation != "=":
		return nil, fmt.Errorf("got %s after %s, want = or !=", relation, key)
	default:
		return equals(value)
	}
}

func bounds(relation, value string) (low, high float64, err error) {
	first, last, isRange := strings.Cut(value, "..")
	low, badLow := strconv.ParseFloat(first, 64)
	high, badHigh := strconv.ParseFloat(either(isRange, last, first), 64)
	if badLow != nil || badHigh != nil || !(low <= high) || isRange && relation != "=" {
		return 0, 0, fmt.Errorf("got %.40q, want a number%s", value, either(relation == "=", " or a range such as 60..70", ""))
	}
	switch top := math.Inf(1); relation {
	case "<":
		return -top, math.Nextafter(high, -top), nil
	case "<=":
		return -top, high, nil
	case ">":
		return math.Nextafter(low, top), top, nil
	case ">=":
		return low, top, nil
	}
	return low, high, nil
}

func (k Kind) check() error {
	if slices.Contains(allKinds, k) {
		return nil
	}
	return fmt.Errorf("got the kind %.40q, want one of %s", k, listKinds(allKinds))
}

func listKinds(kinds []Kind) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(kinds), "[]"), " ", ", ")
}

func ofKind(word string) (Condition, error) {
	return func(n *Node) bool { return n.Kind == Kind(word) }, Kind(word).check()
}

func withResult(word string) (Condition, error) {
	want, err := strconv.ParseBool(word)
	if err != nil {
		return nil, fmt.Errorf("got %.40q, want true or false", word)
	}
	return func(n *Node) bool { return n.Result != nil && *n.Result == want }, nil
}

func named(word string) Condition {
	return func(n *Node) bool {
		return resource.Short(n.Name) == resource.Short(word) || resource.Short(n.ID) == resource.Short(word)
	}
}

func inside(c Condition) Condition {
	return func(n *Node) bool {
		for n = n.Parent; n != nil && !c(n); {
			n = n.Parent
		}
		return n != nil
	}
}

// ofState matches a block on the properties that the pattern names.
func ofState(pattern string, read func(*Node) string) (Condition, error) {
	name, properties := splitState(pattern)
	if _, known := block.Lookup(name); !known && !resource.HasNamespace(name) {
		return nil, fmt.Errorf("got %.40q, want a block", pattern)
	}
	return func(n *Node) bool {
		hasName, has := splitState(read(n))
		return hasName == name && includes(has, properties)
	}, nil
}

// splitState works on text alone: an imported trace may hold any block.
func splitState(text string) (name string, properties []string) {
	name, rest, _ := strings.Cut(text, "[")
	return resource.Short(name), strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || r == ']' || r == ' ' })
}

func includes(all, some []string) bool {
	return !slices.ContainsFunc(some, func(p string) bool { return !slices.Contains(all, p) })
}
