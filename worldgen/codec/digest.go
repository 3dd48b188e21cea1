package codec

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// A Digest stands for all that a definition holds: its type and fields, the ids and
// contents of the definitions and tags in them, and in an Open family its other keys.
// Its own id is left out. It is the same in every run.
type Digest [sha256.Size]byte

// DigestOf returns the digest of a definition. It is worked out once.
func DigestOf(def Definition) Digest {
	meta := def.Meta()
	return meta.digest.Get(func() Digest {
		e, hash := Encoder{scripted: true}, sha256.New()
		fmt.Fprintf(hash, "%q%q%q", meta.typ.Family.Name, meta.typ.Name, meta.label)
		writeNode(hash, e.fields(reflect.ValueOf(def).Elem(), jsontree.NewObject()))
		if meta.typ.Family.Open {
			writeNode(hash, sortedKeys(objectOf(meta.extra)))
		}
		fmt.Fprintf(hash, "%q", e.implied)
		for _, child := range e.children {
			digest := DigestOf(child)
			fmt.Fprintf(hash, "%q%s", cmp.Or(child.Meta().id, child.Meta().alias), digest[:])
		}
		return Digest(hash.Sum(nil))
	})
}

// sortedKeys returns a copy of JSON as it was written, with the keys of each object in order.
func sortedKeys(n *jsontree.Node) *jsontree.Node {
	n = n.Clone()
	for part := range n.All() {
		slices.SortStableFunc(part.Members, func(a, b jsontree.Member) int { return strings.Compare(a.Key, b.Key) })
	}
	return n
}

// writeNode writes an Attribute's value, with only a mark for each definition in it.
func writeNode(w io.Writer, n *jsontree.Node) {
	items := n.Items
	switch v := n.Value.(type) {
	case nil, Definition:
	case Tuple:
		items = v
	default:
		fmt.Fprint(w, v)
	}
	fmt.Fprintf(w, "(%d%q", n.Kind, n.Text)
	for _, item := range items {
		writeNode(w, item)
	}
	for _, m := range n.Members {
		fmt.Fprintf(w, "%q", m.Key)
		writeNode(w, m.Value)
	}
	fmt.Fprint(w, ")")
}
