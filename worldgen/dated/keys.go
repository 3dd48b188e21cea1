package dated

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A Key is the history of one key of an object. Its field must have a default,
// since some versions never see it.
type Key struct {
	Name         string
	Since, Until upgrade.Format // as in a Span

	// RequiredUntil is the first format that has the key and does without it, or Always.
	RequiredUntil upgrade.Format
	// LenientUntil is the first format that refuses a bad value. Earlier ones took the default.
	LenientUntil upgrade.Format
	// ModsLift says that well-known library mods raise the limit of this number.
	ModsLift bool

	Successor string // the key or the attribute that took its place
	Lost      string // what an author loses when a later version ignores it
	Harmless  string // the text of a value that changes nothing by being ignored
}

// Always is the RequiredUntil of a key that every version with it requires.
const Always = upgrade.Current + 1

// Keys lists those keys of an object that versions differ about.
type Keys []Key

// SuccessorOf returns the key or the attribute that took the place of a key, or "".
func (keys Keys) SuccessorOf(name string) string {
	for _, key := range keys {
		if key.Name == name {
			return key.Successor
		}
	}
	return ""
}

// Apply returns n without the keys that the reading version ignores. It warns of those,
// and reports the missing ones.
func (keys Keys) Apply(d *codec.Decoder, n *jsontree.Node) *jsontree.Node {
	if n.Kind != jsontree.Object {
		return n
	}
	seen := *n
	seen.Members = slices.Clone(n.Members)
	for _, key := range keys {
		value := n.Get(key.Name)
		if value == nil {
			key.checkAbsent(d, n)
		} else if reason := key.span().Lacks(d); reason != "" {
			key.warnIgnored(d, n, reason)
			seen.Remove(key.Name)
		} else if Before(d, key.LenientUntil) && key.isHarmless(value) {
			seen.Remove(key.Name)
		} else if Before(d, key.LenientUntil) {
			Forgive(d, value, "the game keeps the default "+key.Name)
		} else if key.ModsLift && HasMods(d) && value.Kind == jsontree.Number {
			Forgive(d, value, "the game refuses it, unless a mod raises the limit")
		}
	}
	return &seen
}

func (k Key) span() Span { return Span{k.Since, k.Until} }

func (k Key) isHarmless(value *jsontree.Node) bool {
	return k.Harmless != "" && resource.Short(value.Text) == k.Harmless
}

func (k Key) checkAbsent(d *codec.Decoder, object *jsontree.Node) {
	if k.RequiredUntil == 0 || k.span().Lacks(d) != "" || !Before(d, k.RequiredUntil) {
		return
	}
	message := "missing " + k.Name
	switch {
	case k.Since != 0:
		message += ", which the game requires from " + k.Since.Version()
	case k.Until != 0:
		message += ", which the game requires before " + k.Until.Version()
	case k.RequiredUntil != Always:
		message += ", which the game requires before " + k.RequiredUntil.Version()
	}
	d.Fail(object, &codec.Problem{Code: codec.InvalidValue, Message: message, MissingField: true})
}

// warnIgnored is silent where nothing is lost, as in a file that is written for several versions.
func (k Key) warnIgnored(d *codec.Decoder, object *jsontree.Node, reason string) {
	value := object.Get(k.Name)
	if isEmpty(value) || k.isHarmless(value) {
		return
	}
	p := codec.Problem{Code: codec.UnknownField, UnknownKey: k.Name}
	p.Message = fmt.Sprintf("%s %s, so the game ignores it", k.Name, reason)
	switch {
	case Before(d, k.Since):
		p.Fix = fmt.Sprintf("declare format %d or later, or remove it", k.Since)
	case k.Successor != "" && mentions(readingOf(d).file.Root, k.Successor):
		return
	case k.Successor != "":
		p.Message += ": " + k.Lost
		p.Fix = "use " + k.Successor
	}
	i := slices.IndexFunc(object.Members, func(m jsontree.Member) bool { return m.Value == value })
	d.WarnOf(KeyOf(object.Members[i]), p)
}

// isEmpty reports whether n is only lists and objects.
func isEmpty(n *jsontree.Node) bool {
	for part := range n.All() {
		if part.Kind != jsontree.Array && part.Kind != jsontree.Object {
			return false
		}
	}
	return true
}

// mentions reports whether some object in root has a key, with or without the game's namespace.
func mentions(root *jsontree.Node, key string) bool {
	for n := range root.All() {
		if n.Get(key) != nil || n.Get(resource.Qualify(key)) != nil {
			return true
		}
	}
	return false
}

// KeyOf returns a member's key as a string that has the key's place.
func KeyOf(m jsontree.Member) *jsontree.Node {
	return &jsontree.Node{Kind: jsontree.String, Text: m.Key, Place: m.Place}
}

// Keyed is a record whose keys depend on the version.
type Keyed interface{ Keys() Keys }

// A Record is a field that holds a Keyed record.
type Record[T Keyed] struct{ Value T }

// Decode implements codec.Leaf.
func (r *Record[T]) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	d.Value(&r.Value, r.Value.Keys().Apply(d, n), f)
}

// Encode implements codec.Leaf.
func (r *Record[T]) Encode(e *codec.Encoder) *jsontree.Node { return e.Value(r.Value) }

// Shape implements codec.Leaf.
func (*Record[T]) Shape(s *codec.Schema, f *codec.Field) codec.Shape { return codec.ShapeOf[T](s, f) }
