package codec

import "hzsh/worldgen/jsontree"

// ExpandRange turns a range written as one number or as a pair into an object with
// the given keys for its ends. It returns anything else as it is.
func ExpandRange(n *jsontree.Node, low, high string) *jsontree.Node {
	switch {
	case n.Kind == jsontree.Number:
		return jsontree.NewObject().Set(low, n).Set(high, n)
	case len(n.Items) == 2:
		return jsontree.NewObject().Set(low, n.Items[0]).Set(high, n.Items[1])
	}
	return n
}
