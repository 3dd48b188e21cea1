package codec

import "hzsh/worldgen/jsontree"

// Several families have a type named constant, with a field named value, which JSON writes as that value alone.

// ExpandNumber is the Expand of a family in which a plain number is a constant.
func ExpandNumber(_ *Decoder, n *jsontree.Node) (string, *jsontree.Node) {
	if n.Kind != jsontree.Number {
		return "", nil
	}
	return "constant", jsontree.NewObject().Set("value", n)
}

// ShortenConstant is the Shorten of such a family.
func ShortenConstant(def Definition, long *jsontree.Node) *jsontree.Node {
	if def.Meta().Type().Name != "constant" {
		return nil
	}
	return long.Get("value")
}
