package predicate

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

// shifted is the field of the predicates that may look beside the position.
type shifted struct {
	Offset geom.Pos `default:"[0,0,0]" range:"-16..16" doc:"Where to look, from the position."`
}

func (s *shifted) block(r *world.Region, p geom.Pos) block.State { return r.Block(p.Add(s.Offset)) }

func (s *shifted) traits() Traits { return Traits{Offset: s.Offset} }

// freeBlocks are the ids and tags by which authors ask whether there is room.
var freeBlocks = []string{
	"minecraft:air", "minecraft:cave_air", "minecraft:void_air",
	"#minecraft:air", "#minecraft:replaceable", "#minecraft:replaceable_by_trees",
}

func areFree(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(freeBlocks, name) })
}

type matchingBlocks struct {
	codec.Def
	Blocks codec.BlockSet `doc:"The blocks that pass, in any state."`
	shifted
}

func (m *matchingBlocks) test(r *world.Region, p geom.Pos) bool { return m.Blocks.Has(m.block(r, p)) }

func (m *matchingBlocks) traits() Traits {
	names := namesOf(m.Blocks.IDSet)
	return Traits{Offset: m.Offset, Blocks: names, AsksRoom: areFree(names), Impossible: len(names) == 0}
}

func (m *matchingBlocks) wants() string { return setText(m.Blocks.IDSet) }

type matchingTag struct {
	codec.Def
	Tag codec.BlockTag `doc:"The tag. One that does not exist matches nothing."`
	shifted
}

func (m *matchingTag) test(r *world.Region, p geom.Pos) bool { return m.Tag.Has(m.block(r, p)) }

func (m *matchingTag) traits() Traits {
	names := []string{"#" + m.Tag.ID}
	return Traits{Offset: m.Offset, Blocks: names, AsksRoom: areFree(names)}
}

func (m *matchingTag) wants() string { return "#" + m.Tag.ID }

type matchingFluids struct {
	codec.Def
	Fluids codec.FluidSet `doc:"The fluids that pass. The fluid flowing_water is not water, and a block with no fluid holds empty."`
	shifted
}

func (m *matchingFluids) test(r *world.Region, p geom.Pos) bool {
	return m.Fluids.Has(m.block(r, p).Fluid().Fluid())
}

func (m *matchingFluids) traits() Traits {
	passesDryBlocks := slices.Contains(namesOf(m.Fluids.IDSet), "minecraft:empty")
	return Traits{Offset: m.Offset, Fluid: !passesDryBlocks}
}

func (m *matchingFluids) wants() string { return "the fluid " + setText(m.Fluids.IDSet) }

type solid struct {
	codec.Def
	shifted
}

func (s *solid) test(r *world.Region, p geom.Pos) bool { return s.block(r, p).Solid() }

func (s *solid) traits() Traits { return Traits{Offset: s.Offset, Solid: true} }
func (*solid) wants() string    { return "a solid block" }

type replaceable struct {
	codec.Def
	shifted
}

func (s *replaceable) test(r *world.Region, p geom.Pos) bool { return s.block(r, p).Replaceable() }

func (s *replaceable) traits() Traits { return Traits{Offset: s.Offset, AsksRoom: true} }
func (*replaceable) wants() string    { return "a replaceable block" }

type sturdyFace struct {
	codec.Def
	Direction geom.Direction `doc:"The face."`
	shifted
}

func (s *sturdyFace) test(r *world.Region, p geom.Pos) bool {
	return r.Sturdy(p.Add(s.Offset), s.Direction)
}

func (s *sturdyFace) wants() string { return "a sturdy " + s.Direction.String() + " face" }

type wouldSurvive struct {
	codec.Def
	State block.State `doc:"The block to try. It is not placed."`
	shifted
}

func (w *wouldSurvive) test(r *world.Region, p geom.Pos) bool {
	return survival.Survives(r, w.State, p.Add(w.Offset))
}

func (w *wouldSurvive) traits() Traits { return Traits{Offset: w.Offset, Supports: new(w.State)} }

func (w *wouldSurvive) wants() string {
	return "a place where " + codec.Inline(jsontree.Embed(w.State)) + " survives"
}
