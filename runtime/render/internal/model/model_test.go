package model

import (
	"slices"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

func TestEveryBlockShowsWithinItsCube(t *testing.T) {
	l := NewLibrary()
	for _, b := range block.All() {
		drawn := b.Family() == block.FamilyAir
		for s := range b.States() {
			m := l.Of(s)
			drawn = drawn || m.Wet || len(m.Quads) > 0
			// A mesh numbers quads in a byte, and passes over an opaque block that its neighbours enclose.
			hideable := len(m.Plan) == 0 && !slices.ContainsFunc(m.Quads, func(q Quad) bool { return !q.Flush || q.Sheet })
			if max(len(m.Quads), len(m.Plan)) > 256 || m.Opaque && !hideable {
				t.Fatalf("%v: got %d quads, want at most 256, and all in its sides if it is opaque", s, len(m.Quads))
			}
			for _, q := range m.Quads {
				if !whole.Contains(q.Origin) || !whole.Contains(q.Origin.Add(q.U).Add(q.V)) || q.Texture.Mean().A == 0 {
					t.Fatalf("%v: got a quad at %v with edges %v and %v, outside the block or blank", s, q.Origin, q.U, q.V)
				}
			}
		}
		if !drawn {
			t.Errorf("%v: no state of it is drawn", b)
		}
	}
}

func TestRingsFollowTheAxis(t *testing.T) {
	l := NewLibrary()
	want := rings.in(colorOf("oak_planks"), colorOf("oak_log"))
	for _, axis := range []geom.Axis{geom.X, geom.Y, geom.Z} {
		for _, q := range l.Of(block.MustState("oak_log").WithAxis(axis)).Quads {
			if hasRings := *q.Texture == want; hasRings != (q.Facing.Axis() == axis) {
				t.Errorf("axis %v, face %v: got rings %v", axis, q.Facing, hasRings)
			}
		}
	}
}

func TestStairsRiseWhereTheyFace(t *testing.T) {
	l := NewLibrary()
	for _, d := range geom.Horizontals {
		for _, q := range l.Of(block.MustState("oak_stairs", "facing", d.String())).Quads {
			if q.Facing == geom.Up && q.Flush && !(against(d, 8).Contains(q.Origin) && against(d, 8).Contains(q.Origin.Add(q.U).Add(q.V))) {
				t.Errorf("facing %v: got a top step at %v", d, q.Origin)
			}
		}
	}
}
