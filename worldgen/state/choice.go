package state

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The providers in this file choose among given states.

type simple struct {
	codec.Def
	State block.State `doc:"The state."`
}

func (s *simple) provide(*world.Region, geom.Pos) (block.State, bool) { return s.State, true }

func (*simple) Notation() codec.Notation { return codec.AsValue }

// Constant returns a provider's state, if it is written as a plain state.
func Constant(pr Provider) (s block.State, ok bool) {
	if plain, ok := pr.(*simple); ok {
		return plain.State, true
	}
	return block.Air, false
}

type weighted struct {
	codec.Def
	Entries value.Weighted[block.State] `nonempty:"true" doc:"The states to pick from."`
}

func (w *weighted) provide(r *world.Region, _ geom.Pos) (block.State, bool) {
	return w.Entries.Pick(r.Rand), true
}

type randomBlock struct {
	codec.Def
	Blocks codec.BlockSet `doc:"The blocks, each in its default state. A repeated one is likelier."`
}

func (b *randomBlock) provide(r *world.Region, _ geom.Pos) (block.State, bool) {
	if len(b.Blocks.Blocks) == 0 {
		return block.Air, false
	}
	return random.Pick(r.Rand, b.Blocks.Blocks).Default(), true
}

type ruleBased struct {
	codec.Def
	Rules    []rule   `doc:"Tried in order. One whose provider gives nothing is passed over."`
	Fallback Provider `default:"null" doc:"Asked when no rule answers."`
}

type rule struct {
	IfTrue predicate.Predicate `doc:"When the rule applies."`
	Then   Provider            `doc:"What it then asks."`
}

func (b *ruleBased) provide(r *world.Region, p geom.Pos) (block.State, bool) {
	for _, each := range b.Rules {
		if r.Spend(1) && predicate.Test(each.IfTrue, r, p) {
			if s, ok := Optional(each.Then, r, p); ok {
				return s, true
			}
		}
	}
	if b.Fallback == nil {
		return block.Air, false
	}
	return Optional(b.Fallback, r, p)
}
