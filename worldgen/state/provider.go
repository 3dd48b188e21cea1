// Package state holds the block-state providers.
package state

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/world"
)

// maxDepth bounds the nesting of state providers.
const maxDepth = 128

// A Provider chooses a block state. Optional and Plain are the two ways to ask.
type Provider interface {
	codec.Definition
	provide(r *world.Region, p geom.Pos) (s block.State, ok bool)
}

// Providers is the family of state providers.
var Providers = codec.NewFamily[Provider](codec.Family{
	Name:     "state provider",
	Module:   "states",
	Doc:      "Ways to choose a block state. In a script, a plain state stands for itself.",
	TypeKey:  "type",
	Registry: "worldgen/block_state_provider",
	MaxDepth: maxDepth,
	Expand:   expandState,
	Shorten:  shortenSimple,
	Types: []*codec.Type{
		codec.Declare[simple]("simple", "Always the same state."),
		codec.Declare[weighted]("weighted", "Picks a state by weight. One draw."),
		codec.Declare[rotated]("rotated", "Turns another provider's state to point in a direction."),
		codec.Declare[randomizedInt]("randomized_int", "Sets an integer property of another provider's state."),
		codec.Declare[ruleBased]("rule_based", "Asks the provider of the first rule that holds and answers. It may give nothing."),
		codec.Declare[randomBlock]("random_block", "Picks a block from a set. An empty set gives nothing."),
		codec.Declare[copyProperties]("copy_properties", "Gives another provider's state the properties of the block it replaces."),
		codec.Declare[byNoise]("noise", "Picks a state by the noise at the position. It draws nothing."),
		codec.Declare[byDualNoise]("dual_noise", "Picks by noise from a few states, which a slower noise chooses. It draws nothing."),
		codec.Declare[byThreshold]("noise_threshold", "Picks from one list where the noise is low, and now and then from another elsewhere."),
	},
})

// Optional asks a provider that may answer "nothing".
func Optional(pr Provider, r *world.Region, p geom.Pos) (block.State, bool) {
	if !r.Watching(world.OnBeginTest | world.OnEndTest) {
		return pr.provide(r, p)
	}
	r.Report(world.Event{Kind: world.OnBeginTest, Def: pr, Pos: p})
	s, ok := pr.provide(r, p)
	r.Report(world.Event{Kind: world.OnEndTest, Def: pr, Pos: p, State: s, OK: ok})
	return s, ok
}

// Plain asks a provider, and takes "nothing" to mean the block already at p.
func Plain(pr Provider, r *world.Region, p geom.Pos) block.State {
	if s, ok := Optional(pr, r, p); ok {
		return s
	}
	return r.Block(p)
}

// expandState recognises a state that stands for a simple provider. In a file
// a string does not: there it names a provider.
func expandState(d *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
	_, isState := n.Value.(block.State)
	switch {
	case isState, n.Kind == jsontree.String && d.Scripted():
	case n.Get("id") == nil && n.Get("Name") == nil:
		return "", nil
	case n.Get("type") != nil:
		if !d.Parses(func() { d.Value(new(block.State), n, nil) }) {
			return "", nil
		}
		typed := n.Clone()
		typed.Remove("id")
		if d.Parses(func() { d.Value(new(Provider), typed, nil) }) {
			d.Reject(n, "got an object that is both a block state and a typed provider, want either id or type")
		}
	}
	return "simple", jsontree.NewObject().Set("state", n)
}

func shortenSimple(def codec.Definition, _ *jsontree.Node) *jsontree.Node {
	if s, ok := def.(*simple); ok {
		return codec.StateObject(s.State)
	}
	return nil
}
