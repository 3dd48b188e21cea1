package state

import (
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The providers in this file change the properties of another's state. They
// make plain requests, so they always answer.

type rotated struct {
	codec.Def
	State     Provider        `doc:"The provider to ask."`
	Direction *geom.Direction `default:"null" doc:"Where the block points. If absent, one of the six is drawn first."`
}

// provide leaves alone the properties that only share a name with those it
// sets: a portal's axis, and a hopper's facing.
func (t *rotated) provide(r *world.Region, p geom.Pos) (block.State, bool) {
	var d geom.Direction
	if t.Direction != nil {
		d = *t.Direction
	} else {
		d = random.Pick(r.Rand, geom.Directions[:])
	}
	s := Plain(t.State, r, p).WithAxis(d.Axis()).WithDirection(block.Facing, d)
	if d.Horizontal() {
		s = s.WithDirection(block.HorizontalFacing, d)
	}
	return s, true
}

type copyProperties struct {
	codec.Def
	Source Provider `doc:"The provider to ask. A property is copied if both blocks have it, with the same set of values."`
}

func (t *copyProperties) provide(r *world.Region, p geom.Pos) (block.State, bool) {
	s := Plain(t.Source, r, p)
	return s.WithPropertiesOf(r.Block(p)), true
}

type randomizedInt struct {
	codec.Def
	Source   Provider  `doc:"The provider to ask."`
	Property string    `doc:"The property's name. A state that lacks it passes through, with no draw."`
	Values   value.Int `doc:"Its new value. One that the property cannot hold is an error."`

	properties map[block.Block]*block.Property // those of that name that hold integers
}

func (t *randomizedInt) Prepare(*codec.Decoder) {
	t.properties = map[block.Block]*block.Property{}
	for _, b := range block.All() {
		if property := b.Property(t.Property); property != nil && property.IsInt() {
			t.properties[b] = property
		}
	}
}

func (t *randomizedInt) provide(r *world.Region, p geom.Pos) (block.State, bool) {
	s := Plain(t.Source, r, p)
	property := t.properties[s.Block()]
	if property == nil {
		return s, true
	}
	n := t.Values.Sample(r.Rand)
	changed, ok := s.WithInt(property, n)
	if !ok {
		values := property.Values()
		r.Fail(fmt.Errorf("randomized_int: got %s %d for %s, want %s to %s", t.Property, n, s.Block(), values[0], values[len(values)-1]))
	}
	return changed, true
}
