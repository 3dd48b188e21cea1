package predicate

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

type always struct{ codec.Def }

func (*always) test(*world.Region, geom.Pos) bool { return true }

func (*always) traits() Traits { return Traits{Always: true, Blind: true} }

type not struct {
	codec.Def
	Predicate Predicate `doc:"The predicate to turn around."`
}

func (n *not) test(r *world.Region, p geom.Pos) bool { return !Test(n.Predicate, r, p) }

func (n *not) traits() Traits {
	return Traits{Never: TraitsOf(n.Predicate).Always, Negates: n.Predicate}
}

func (n *not) wants() string { return "anything but " + Wants(n.Predicate) }

type several struct {
	Predicates []Predicate `doc:"Tried in order. The list may be empty."`
}

// some reports whether any of the predicates gives the answer.
func (s *several) some(answer bool, r *world.Region, p geom.Pos) bool {
	for _, each := range s.Predicates {
		if r.Spend(1) && Test(each, r, p) == answer {
			return true
		}
	}
	return false
}

// wantsSeveral joins what the predicates want. A thing that is wanted in more than
// two places is said once, with a quantifier such as "each".
func (s *several) wantsSeveral(owner *codec.Def, conjunction, quantifier string) string {
	if len(s.Predicates) == 0 {
		return "an empty " + owner.Title()
	}
	var things, phrases []string
	for _, each := range s.Predicates {
		thing := wantsThing(each)
		things = append(things, thing)
		phrases = append(phrases, thing+where(TraitsOf(each).Offset))
	}
	if len(phrases) > 2 && len(slices.Compact(things)) == 1 {
		return fmt.Sprintf("%s at %s of %d offsets", things[0], quantifier, len(phrases))
	}
	return strings.Join(phrases, conjunction)
}

type allOf struct {
	codec.Def
	several
}

func (a *allOf) test(r *world.Region, p geom.Pos) bool { return !a.some(false, r, p) }

func (a *allOf) traits() Traits { return Traits{Logic: All, Parts: a.Predicates} }
func (a *allOf) wants() string  { return a.wantsSeveral(a.Meta(), ", and ", "each") }

type anyOf struct {
	codec.Def
	several
}

func (a *anyOf) test(r *world.Region, p geom.Pos) bool { return a.some(true, r, p) }

func (a *anyOf) traits() Traits {
	return Traits{Logic: Any, Parts: a.Predicates, Never: len(a.Predicates) == 0}
}
func (a *anyOf) wants() string { return a.wantsSeveral(a.Meta(), " or ", "one") }

type volumeMatch struct {
	codec.Def
	Min   geom.Pos  `range:"-16..16" doc:"The offset of the box's lowest corner."`
	Max   geom.Pos  `range:"-16..16" doc:"The offset of its highest corner."`
	Match Predicate `doc:"What must hold at each position."`
}

func (v *volumeMatch) Prepare(d *codec.Decoder) {
	if geom.Between(v.Min, v.Max).Min != v.Min {
		d.RejectField("max", "got %v, want at least min, %v, on each axis", v.Max, v.Min)
	}
}

// test does not go in box order: y is fastest, then z, then x.
func (v *volumeMatch) test(r *world.Region, p geom.Pos) bool {
	for x := v.Min.X; x <= v.Max.X; x++ {
		for z := v.Min.Z; z <= v.Max.Z; z++ {
			for y := v.Min.Y; y <= v.Max.Y; y++ {
				if !r.Spend(1) || !Test(v.Match, r, p.Offset(x, y, z)) {
					return false
				}
			}
		}
	}
	return true
}

func (v *volumeMatch) traits() Traits { return Traits{Volume: geom.Box{Min: v.Min, Max: v.Max}} }

func (v *volumeMatch) wants() string {
	return fmt.Sprintf("%s from %s to %s", Wants(v.Match), posText(v.Min), posText(v.Max))
}
