package jsontree

import (
	"reflect"
	"slices"
	"strconv"
)

// Equal reports whether a and b mean the same. Numbers are compared by value,
// and objects as Get sees them: the order of keys, overridden keys and null
// values make no difference. Embedded nodes are equal if they hold the very same
// value.
func Equal(a, b *Node) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return a == b
	}
	switch a.Kind {
	case Number:
		return a.Text == b.Text || sameNumber(a.Text, b.Text)
	case Array:
		return slices.EqualFunc(a.Items, b.Items, Equal)
	case Object:
		return sameMembers(a, b)
	case Embedded:
		return reflect.ValueOf(a.Value).Comparable() && a.Value == b.Value
	}
	return a.Text == b.Text
}

// sameNumber keeps all 64 bits of whole numbers, since they may be seeds.
func sameNumber(a, b string) bool {
	i, errA := strconv.ParseInt(a, 10, 64)
	j, errB := strconv.ParseInt(b, 10, 64)
	if errA == nil && errB == nil {
		return i == j
	}
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x == y
}

func sameMembers(a, b *Node) bool {
	ours, theirs := a.effective(), b.effective()
	for key, value := range ours {
		if !Equal(value, theirs[key]) {
			return false
		}
	}
	return len(ours) == len(theirs)
}

// effective returns what Get gives for each key.
func (n *Node) effective() map[string]*Node {
	values := make(map[string]*Node, len(n.Members))
	for _, m := range n.Members {
		values[m.Key] = m.Value
		if m.Value.Kind == Null {
			delete(values, m.Key)
		}
	}
	return values
}
