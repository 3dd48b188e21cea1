package builtins

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/world"
)

// The methods in this file read what a world holds beside blocks.

var worldContentMethods = []worldMethod{
	{
		Name: "block_entity", Doc: "Returns the data of the chest, spawner, beehive or the like at a position, or None.",
		Params: []bind.Param{posParam}, Do: worldValue.blockEntity,
	},
	contentsMethod("block_entities", "a dict of pos and data for each block entity", (*world.Chunk).BlockEntities,
		func(e world.BlockEntity) starlark.Value {
			return new(record).put("pos", bind.Pos(e.Pos)).put("data", nbtValue(e.Data)).dict()
		}),
	contentsMethod("entities", "a dict of pos and data for each entity", (*world.Chunk).Entities,
		func(e world.Entity) starlark.Value {
			pos := starlark.Tuple{starlark.Float(e.X), starlark.Float(e.Y), starlark.Float(e.Z)}
			return new(record).put("pos", pos).put("data", nbtValue(e.Data)).dict()
		}),
	contentsMethod("ticks", "a dict of pos, target, fluid and delay for each scheduled tick", (*world.Chunk).Ticks,
		func(t world.Tick) starlark.Value {
			return new(record).put("pos", bind.Pos(t.Pos)).put("target", starlark.String(t.Target)).
				put("fluid", starlark.Bool(t.Fluid)).put("delay", bind.Int(t.Delay)).dict()
		}),
	contentsMethod("marks", "each position that is marked for post-processing", (*world.Chunk).Marks,
		func(p geom.Pos) starlark.Value { return bind.Pos(p) }),
	{
		Name: "chunk", Doc: "Returns a dict of a chunk's stage, its biomes, and the heightmaps that have been worked out.",
		Params: []bind.Param{chunkParam}, Do: worldValue.chunk,
	},
	{
		Name: "saved_chunks", Doc: "Returns the chunks that the world's save holds, or None if it is not from a save.",
		Do: func(w worldValue, _ *bind.Call) (starlark.Value, error) {
			if save, ok := w.Blocks().Source().(*anvil.Save); ok {
				return bind.List(slices.Collect(save.Chunks()), bind.Chunk), nil
			}
			return starlark.None, nil
		},
	},
}

func contentsMethod[T any](name, each string, list func(*world.Chunk) []T, convert func(T) starlark.Value) worldMethod {
	return worldMethod{
		Name: name, Doc: "Returns " + each + ", chunk by chunk.",
		Params: []bind.Param{bind.Opt("chunks", "None", "the chunks to look in; by default those that were changed")},
		Do: func(w worldValue, c *bind.Call) (starlark.Value, error) {
			chunks := w.Blocks().Changed()
			if err := c.Unpack(chunkListArg(&chunks)); err != nil {
				return nil, err
			}
			var items []T
			for _, pos := range chunks {
				chunk, err := w.Blocks().Chunk(c.Context(), pos)
				if err != nil {
					return nil, err
				}
				items = append(items, list(chunk)...)
			}
			return bind.List(items, convert), nil
		},
	}
}

func (w worldValue) blockEntity(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	if err := c.Unpack(&p); err != nil {
		return nil, err
	}
	chunk, err := w.Blocks().Chunk(c.Context(), p.Chunk())
	if err != nil || chunk.BlockEntity(p) == nil {
		return starlark.None, err
	}
	return nbtValue(chunk.BlockEntity(p)), nil
}

func (w worldValue) chunk(c *bind.Call) (starlark.Value, error) {
	var pos geom.ChunkPos
	if err := c.Unpack(&pos); err != nil {
		return nil, err
	}
	chunk, err := w.Blocks().Chunk(c.Context(), pos)
	if err != nil {
		return nil, err
	}
	var biomes, primed []string
	for _, b := range chunk.Biomes() {
		biomes = append(biomes, b.String())
	}
	for _, h := range world.Heightmaps {
		if chunk.Heights(h) != nil {
			primed = append(primed, h.String())
		}
	}
	return new(record).put("stage", starlark.String(chunk.Stage.String())).
		put("biomes", bind.Strings(slices.Sorted(slices.Values(biomes)))).put("primed", bind.Strings(primed)).dict(), nil
}

// nbtValue returns NBT as plain data, which forgets how wide each number was.
func nbtValue(tag nbt.Tag) starlark.Value {
	switch tag := tag.(type) {
	case nbt.Byte:
		return bind.Int(tag)
	case nbt.Short:
		return bind.Int(tag)
	case nbt.Int:
		return bind.Int(tag)
	case nbt.Long:
		return bind.Int(tag)
	case nbt.Float:
		return starlark.Float(tag)
	case nbt.Double:
		return starlark.Float(tag)
	case nbt.String:
		return starlark.String(tag)
	case nbt.ByteArray:
		return starlark.Bytes(tag)
	case nbt.IntArray:
		return bind.List(tag, bind.Int)
	case nbt.LongArray:
		return bind.List(tag, bind.Int)
	case nbt.List:
		return bind.List(tag.Items, nbtValue)
	}
	var fields record
	compound := tag.(nbt.Compound)
	for _, key := range slices.Sorted(maps.Keys(compound)) {
		fields.put(key, nbtValue(compound[key]))
	}
	return fields.dict()
}
