package template

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

type nop struct{ codec.Def }

func (*nop) process(_ *piece, c cell) (cell, bool) { return c, true }

type blockIgnore struct {
	codec.Def
	Blocks []block.State `doc:"The blocks to leave out. Their properties make no difference."`
}

func (i *blockIgnore) process(_ *piece, c cell) (cell, bool) {
	return c, !slices.ContainsFunc(i.Blocks, func(s block.State) bool { return s.Is(c.state.Block()) })
}

type blockRot struct {
	codec.Def
	Integrity      float32         `range:"0..1" doc:"The chance that a block is kept."`
	RottableBlocks *codec.BlockSet `default:"null" doc:"The blocks that may be left out, as earlier processors have left them. Without it, all may."`
}

func (r *blockRot) process(p *piece, c cell) (cell, bool) {
	if r.RottableBlocks != nil && !r.RottableBlocks.Has(c.state) {
		return c, true
	}
	return c, p.Rand.Float() <= r.Integrity
}

type gravity struct {
	codec.Def
	Heightmap world.Heightmap `default:"'WORLD_SURFACE_WG'" doc:"What counts as the ground."`
	Offset    int32           `default:"0" doc:"How far above it the structure's lowest layer goes."`
}

func (g *gravity) process(p *piece, c cell) (cell, bool) {
	c.pos.Y = p.Height(g.Heightmap, c.pos.X, c.pos.Z) + g.Offset + c.localY
	return c, true
}

type protectedBlocks struct {
	codec.Def
	Value codec.BlockSet `doc:"The blocks that are not overwritten."`
}

func (b *protectedBlocks) process(p *piece, c cell) (cell, bool) {
	return c, !b.Value.Has(p.Block(c.pos))
}

type jigsawReplacement struct{ codec.Def }

var jigsaw, structureVoid = block.Must("jigsaw"), block.Must("structure_void")

// process leaves out a jigsaw whose final state cannot be read, as the game does.
func (*jigsawReplacement) process(_ *piece, c cell) (cell, bool) {
	if !c.state.Is(jigsaw) || c.data == nil {
		return c, true
	}
	text, given := nbt.Get[nbt.String](c.data, "final_state")
	if !given {
		text = "air"
	}
	final, ok := savedata.Current.FinalState(string(text))
	c.state, c.data = final, nil
	return c, ok && !final.Is(structureVoid)
}

type lavaSubmerged struct{ codec.Def }

func (*lavaSubmerged) process(p *piece, c cell) (cell, bool) {
	if p.Block(c.pos).Is(block.Lava.Block()) && !fullOutline(c.state) {
		c.state = block.Lava
	}
	return c, true
}

// softCubes fill their space to the eye, though an entity sinks into them.
var softCubes = block.NewSet(
	block.Must("cobweb"), block.Must("honey_block"), block.Must("mud"), block.Must("powder_snow"), block.Must("soul_sand"),
)

func fullOutline(s block.State) bool {
	return s.FullCollision() || softCubes.Has(s) || s.Int(block.Layers) == 8
}
