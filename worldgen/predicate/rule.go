package predicate

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A Rule is a rule test. It reads nothing from the world.
type Rule interface {
	codec.Definition
	// Matches judges the block s, which lies at height y.
	Matches(s block.State, y int32, rand *random.Stream) bool
}

// Rules is the family of rule tests.
var Rules = codec.NewFamily[Rule](codec.Family{
	Name:    "rule test",
	Module:  "rules",
	Doc:     "Tests of one block, for ores, replacements and processors.",
	TypeKey: "predicate_type",
	Types: []*codec.Type{
		codec.Declare[alwaysTrue]("always_true", "Matches any block."),
		codec.Declare[blockMatch]("block_match", "Matches one block, in any state."),
		codec.Declare[stateMatch]("blockstate_match", "Matches exactly one state."),
		codec.Declare[tagMatch]("tag_match", "Matches the blocks of a tag."),
		codec.Declare[randomBlockMatch]("random_block_match", "Matches one block, by chance. It draws only for that block."),
		codec.Declare[randomStateMatch]("random_blockstate_match", "Matches one state, by chance. It draws only for that state."),
		codec.Declare[allRules]("all_of", "Matches if each rule does. It stops at the first that does not."),
		codec.Declare[anyRule]("any_of", "Matches if some rule does. It stops at the first that does."),
		codec.Declare[notRule]("not", "Matches what another rule does not."),
		codec.Declare[heightMatch]("height_match", "Matches any block within a range of y."),
	},
})

// Match runs a rule on the block s at p, with the region's stream, in sight of
// its observers.
func Match(rule Rule, r *world.Region, s block.State, p geom.Pos) bool {
	if !r.Watching(world.OnBeginTest | world.OnEndTest) {
		return rule.Matches(s, p.Y, r.Rand)
	}
	r.Report(world.Event{Kind: world.OnBeginTest, Def: rule, Pos: p})
	ok := rule.Matches(s, p.Y, r.Rand)
	r.Report(world.Event{Kind: world.OnEndTest, Def: rule, Pos: p, State: s, OK: ok})
	return ok
}

// ChangesAt returns the heights at which a rule may judge a block otherwise than
// just below. It reports false if more than the block and its height may decide, as a draw does.
func ChangesAt(rule Rule) (heights []int32, fixed bool) {
	switch r := rule.(type) {
	case *alwaysTrue, *blockMatch, *stateMatch, *tagMatch:
		return nil, true
	case *heightMatch:
		return []int32{r.Min, r.Max + 1}, true
	case *notRule:
		return ChangesAt(r.Rule)
	case *allRules:
		return r.changesAt()
	case *anyRule:
		return r.changesAt()
	}
	return nil, false
}

type alwaysTrue struct{ codec.Def }

func (*alwaysTrue) Matches(block.State, int32, *random.Stream) bool { return true }

type blockMatch struct {
	codec.Def
	Block block.Block `doc:"The block."`
}

func (m *blockMatch) Matches(s block.State, _ int32, _ *random.Stream) bool { return s.Is(m.Block) }

func (m *blockMatch) blocks() []string { return []string{m.Block.Name()} }

type stateMatch struct {
	codec.Def
	BlockState block.State `doc:"The state."`
}

func (m *stateMatch) Matches(s block.State, _ int32, _ *random.Stream) bool { return s == m.BlockState }

type tagMatch struct {
	codec.Def
	Tag codec.BlockTag `doc:"The tag. One that does not exist matches nothing."`
}

func (m *tagMatch) Matches(s block.State, _ int32, _ *random.Stream) bool { return m.Tag.Has(s) }

func (m *tagMatch) blocks() []string { return []string{"#" + m.Tag.ID} }

type byChance struct {
	Probability float32 `doc:"The chance of a match. It is drawn for even at 0 and 1, and may lie outside them."`
}

type randomBlockMatch struct {
	blockMatch
	byChance
}

func (m *randomBlockMatch) Matches(s block.State, _ int32, rand *random.Stream) bool {
	return s.Is(m.Block) && rand.Float() < m.Probability
}

type randomStateMatch struct {
	stateMatch
	byChance
}

func (m *randomStateMatch) Matches(s block.State, _ int32, rand *random.Stream) bool {
	return s == m.BlockState && rand.Float() < m.Probability
}

type severalRules struct {
	Rules []Rule `doc:"Tried in order. The list may be empty."`
}

// some reports whether any of the rules gives the answer.
func (m *severalRules) some(answer bool, s block.State, y int32, rand *random.Stream) bool {
	for _, rule := range m.Rules {
		if rule.Matches(s, y, rand) == answer {
			return true
		}
	}
	return false
}

func (m *severalRules) changesAt() (heights []int32, fixed bool) {
	for _, rule := range m.Rules {
		own, fixed := ChangesAt(rule)
		if !fixed {
			return nil, false
		}
		heights = append(heights, own...)
	}
	return heights, true
}

func (m *severalRules) blocks() []string { return BlocksNamedBy(m.Rules) }

type allRules struct {
	codec.Def
	severalRules
}

func (m *allRules) Matches(s block.State, y int32, rand *random.Stream) bool {
	return !m.some(false, s, y, rand)
}

type anyRule struct {
	codec.Def
	severalRules
}

func (m *anyRule) Matches(s block.State, y int32, rand *random.Stream) bool {
	return m.some(true, s, y, rand)
}

type notRule struct {
	codec.Def
	Rule Rule `doc:"The rule to turn around."`
}

func (m *notRule) Matches(s block.State, y int32, rand *random.Stream) bool {
	return !m.Rule.Matches(s, y, rand)
}

type heightMatch struct {
	codec.Def
	Min int32 `key:"min_inclusive" doc:"The lowest y."`
	Max int32 `key:"max_inclusive" doc:"The highest y. Below the lowest, nothing matches."`
}

func (m *heightMatch) Matches(_ block.State, y int32, _ *random.Stream) bool {
	return m.Min <= y && y <= m.Max
}
