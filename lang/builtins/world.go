package builtins

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

type worldValue struct {
	bind.Opaque
	*workspace.World
	recipe *recipe
}

func (w worldValue) Type() string        { return "world" }
func (w worldValue) AttrNames() []string { return worldClass.AttrNames() }

func (w worldValue) Attr(name string) (starlark.Value, error) {
	w.NoticeOtherPacks()
	return worldClass.Attr(w, name)
}

func (w worldValue) String() string {
	blocks := w.Blocks()
	d := blocks.Dimension()
	return fmt.Sprintf("<world %s, seed %d, y %d..%d>", d.Name, blocks.Seed(), d.MinY, d.MaxY())
}

type worldMethod = bind.Method[worldValue]

var (
	posParam     = bind.Arg("pos", "the position (x, y, z)")
	stateParam   = bind.Arg("state", "the block").Completing(datapack.Blocks)
	cornerParams = []bind.Param{bind.Arg("a", "one corner, included"), bind.Arg("b", "the opposite corner, included")}
	columnParams = []bind.Param{
		bind.Arg("kind", "the heightmap, such as MOTION_BLOCKING").Completing(heightmapHint),
		bind.Arg("x", "the column's x"), bind.Arg("z", "its z"),
	}
)

// boundsAttrs are the attributes that a world and a region share.
func boundsAttrs[T any](describe func(T) (world.Dimension, int64)) []bind.Attr[T] {
	attr := func(name, doc string, get func(world.Dimension, int64) starlark.Value) bind.Attr[T] {
		return bind.Attr[T]{Name: name, Doc: doc, Get: func(v T) (starlark.Value, error) { return get(describe(v)), nil }}
	}
	return []bind.Attr[T]{
		attr("seed", "The world's seed.", func(_ world.Dimension, seed int64) starlark.Value { return bind.Int(seed) }),
		attr("dimension", "The id of its dimension.", func(d world.Dimension, _ int64) starlark.Value { return starlark.String(d.Name) }),
		attr("min_y", "The y of its lowest block.", func(d world.Dimension, _ int64) starlark.Value { return bind.Int(d.MinY) }),
		attr("max_y", "The y of its highest block.", func(d world.Dimension, _ int64) starlark.Value { return bind.Int(d.MaxY()) }),
		attr("sea_level", "The generator's sea level.", func(d world.Dimension, _ int64) starlark.Value { return bind.Int(d.SeaLevel) }),
	}
}

var worldClass = &bind.Class[worldValue]{
	Name:  "world",
	Doc:   "One dimension's blocks. A chunk is made when it is first needed. Reading blocks never changes what features do later.",
	Attrs: boundsAttrs(func(w worldValue) (world.Dimension, int64) { return w.Blocks().Dimension(), w.Blocks().Seed() }),
	Methods: notedMethods(slices.Concat(
		worldBlockMethods,
		worldContentMethods,
		worldRunMethods,
		worldWhyMethods,
		[]worldMethod{worldLocateMethod, worldMapMethod},
		worldScriptedMethods,
		worldFileMethods,
	)),
}

var worldBlockMethods = []worldMethod{
	{Name: "get", Doc: "Returns the block at a position.", Params: []bind.Param{posParam}, Returns: "state", Do: worldValue.get},
	{Name: "set", Doc: "Edits one block. Unlike a feature, it can reach any chunk. The heightmaps are kept up to date.", Params: []bind.Param{posParam, stateParam}, Do: worldValue.set},
	{Name: "fill", Doc: "Fills a box with a block.", Params: slices.Concat(cornerParams, []bind.Param{stateParam}), Do: worldValue.fill},
	{
		Name: "replace", Doc: "Replaces the blocks of a box that fit a pattern, and returns how many changed.", Do: worldValue.replace,
		Params: slices.Concat(cornerParams, []bind.Param{patternParam("old"), bind.Arg("new", "what replaces them").Completing(datapack.Blocks)}),
	},
	{Name: "count", Doc: "Returns a dict of how many of each block a box holds.", Params: cornerParams, Do: worldValue.count},
	{Name: "height", Doc: "Returns the first free y of a column.", Params: columnParams, Do: worldValue.height},
	{
		Name: "base_height", Params: columnParams, Do: worldValue.baseHeight,
		Doc: "Returns the first free y of a generated column as it is filled, before materials, carvers, features and edits.\n\n" +
			"It makes no chunk, and so is the quick way to look over a wide area.",
	},
	{Name: "biome", Doc: "Returns the id of the biome at a position.", Params: []bind.Param{posParam}, Do: worldValue.biome},
	{
		Name: "set_biome", Doc: "Gives a biome to each cell of 4×4×4 blocks that a box touches. The blocks stay as they are.", Do: worldValue.setBiome,
		Params: slices.Concat(cornerParams, []bind.Param{bind.Arg("biome", "its id").Completing(datapack.Biomes)}),
	},
	{
		Name: "fork", Doc: "Returns an independent copy, which costs only what then changes.", Returns: "world", Do: worldValue.fork,
		Params: []bind.Param{bind.Keyword("seed", "None", "another seed for the copy's features; its terrain stays as it is")},
	},
	{Name: "undo", Doc: "Reverts the last call that changed the world, and reports whether there was one. The last 64 are kept.", Do: worldValue.undo},
	{
		Name: "diff", Doc: "Returns (pos, this world's block, the other's) for each position where the two differ.", Do: worldValue.diff,
		Params: []bind.Param{
			bind.Arg("other", "with a box, any world; without one, a world with the same terrain, such as a fork"),
			bind.Opt("a", "None", "one corner of the box to compare, included"),
			bind.Opt("b", "None", "the opposite corner, included"),
		},
	},
}

func (w worldValue) get(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	if err := c.Unpack(&p); err != nil {
		return nil, err
	}
	state, err := w.Blocks().Block(c.Context(), p)
	return stateValue{state}, err
}

func (w worldValue) set(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	var s block.State
	if err := c.Unpack(&p, stateArg(&s)); err != nil {
		return nil, err
	}
	return starlark.None, w.Set(c.Context(), p, s)
}

func (w worldValue) fill(c *bind.Call) (starlark.Value, error) {
	var a, b geom.Pos
	var s block.State
	if err := c.Unpack(&a, &b, stateArg(&s)); err != nil {
		return nil, err
	}
	_, err := w.Edit(c.Context(), "fill", geom.Between(a, b), func(block.State) block.State { return s })
	return starlark.None, err
}

func (w worldValue) replace(c *bind.Call) (starlark.Value, error) {
	var a, b geom.Pos
	var old pattern
	var replacement block.State
	if err := c.Unpack(&a, &b, patternArg(c, &old), stateArg(&replacement)); err != nil {
		return nil, err
	}
	edited, err := w.Edit(c.Context(), "replace", geom.Between(a, b), func(s block.State) block.State {
		if old.matches(s) {
			return replacement
		}
		return s
	})
	return bind.Int(edited), err
}

func (w worldValue) count(c *bind.Call) (starlark.Value, error) {
	var a, b geom.Pos
	if err := c.Unpack(&a, &b); err != nil {
		return nil, err
	}
	// Runs of one block are long, so the map is touched only where one ends.
	byName := map[string]int{}
	var last block.Block
	var run int
	flush := func() {
		if run > 0 {
			byName[last.Name()] += run
		}
	}
	err := w.Blocks().Scan(c.Context(), geom.Between(a, b), func(_ geom.Pos, s block.State) {
		if s.Block() != last {
			flush()
			last, run = s.Block(), 0
		}
		run++
	})
	flush()
	return countsByName(byName), err
}

func countsByName(counts map[string]int) *starlark.Dict {
	var sorted record
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		sorted.put(name, bind.Int(counts[name]))
	}
	return sorted.dict()
}

func (w worldValue) height(c *bind.Call) (starlark.Value, error) {
	var kind world.Heightmap
	var x, z int32
	if err := c.Unpack(enumArg(&kind), &x, &z); err != nil {
		return nil, err
	}
	y, err := w.Blocks().Height(c.Context(), kind, x, z)
	return bind.Int(y), err
}

func (w worldValue) baseHeight(c *bind.Call) (starlark.Value, error) {
	var kind world.Heightmap
	var x, z int32
	if err := c.Unpack(enumArg(&kind), &x, &z); err != nil {
		return nil, err
	}
	if w.Terrain() == nil {
		return nil, errors.New("got a world that is not generated; use height, or a world from worlds.generate")
	}
	y, err := w.Terrain().Height(c.Context(), kind, x, z)
	return bind.Int(y), err
}

func (w worldValue) biome(c *bind.Call) (starlark.Value, error) {
	var p geom.Pos
	if err := c.Unpack(&p); err != nil {
		return nil, err
	}
	b, err := w.Blocks().Biome(c.Context(), p)
	return starlark.String(b.String()), err
}

func (w worldValue) setBiome(c *bind.Call) (starlark.Value, error) {
	var a, b geom.Pos
	var biome world.Biome
	if err := c.Unpack(&a, &b, biomeArg(sessionOf(c))(&biome)); err != nil {
		return nil, err
	}
	return starlark.None, w.SetBiome(c.Context(), geom.Between(a, b), biome)
}

func (w worldValue) fork(c *bind.Call) (starlark.Value, error) {
	seed := w.Blocks().Seed()
	if err := c.Unpack(seedArg(&seed)); err != nil {
		return nil, err
	}
	return sessionOf(c).hold(w.ForkWithSeed(seed)), nil
}

func (w worldValue) undo(*bind.Call) (starlark.Value, error) {
	undone, err := w.Undo()
	return starlark.Bool(undone), err
}

func (w worldValue) diff(c *bind.Call) (starlark.Value, error) {
	var other worldValue
	var a, b *geom.Pos
	if err := c.Unpack(&other, &a, &b); err != nil {
		return nil, err
	}
	var changes []world.Change
	var err error
	switch {
	case a == nil && b == nil:
		changes, err = w.Blocks().Diff(c.Context(), other.Blocks())
	case a == nil || b == nil:
		err = errors.New("got one corner of a box, want both or neither")
	default:
		changes, err = w.Blocks().DiffBox(c.Context(), other.Blocks(), geom.Between(*a, *b))
	}
	if err != nil {
		return nil, err
	}
	return bind.List(changes, changeOf), nil
}

func changeOf(c world.Change) starlark.Tuple {
	return starlark.Tuple{bind.Pos(c.Pos), stateValue{c.Before}, stateValue{c.After}}
}
