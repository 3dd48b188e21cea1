package predicate

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

type always struct{ codec.Def }

func (*always) test(*world.Region, geom.Pos) bool { return true }

type not struct {
	codec.Def
	Predicate Predicate `doc:"The predicate to turn around."`
}

func (n *not) test(r *world.Region, p geom.Pos) bool { return !Test(n.Predicate, r, p) }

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

type allOf struct {
	codec.Def
	several
}

func (a *allOf) test(r *world.Region, p geom.Pos) bool { return !a.some(false, r, p) }

type anyOf struct {
	codec.Def
	several
}

func (a *anyOf) test(r *world.Region, p geom.Pos) bool { return a.some(true, r, p) }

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
