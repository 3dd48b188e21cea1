package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

var (
	seedParam  = bind.Arg("seed", "a 64-bit int, or text that is hashed as the game does")
	chunkParam = bind.Arg("chunk", "the chunk (x, z)")
	stepHint   = wordsHint(biome.Steps[:])
)

var streamsModule = &bind.Module{
	Name: "streams",
	Doc:  "The game's sources of random numbers.",
	Members: func() []bind.Member {
		return noted("streams",
			seededFunc("legacy", "Returns the 48-bit generator of java.util.Random.", random.NewLegacy),
			seededFunc("xoroshiro", "Returns the game's xoroshiro128++ generator.", random.NewXoroshiro),
			&bind.Func{
				Name: "worldgen", Returns: "stream", Do: worldgenStream,
				Doc:    "Returns the game's WorldgenRandom, which takes bits from another stream and builds numbers from them as the legacy one does.",
				Params: []bind.Param{bind.Arg("source", "the stream that it shares and advances")},
			},
			&bind.Func{
				Name: "decoration", Returns: "stream", Do: decorationStream,
				Doc: "Returns the stream that a placed feature gets when a chunk is decorated.",
				Params: []bind.Param{
					seedParam, chunkParam,
					bind.Opt("step", "0", "the decoration step, by number or name").Completing(stepHint),
					bind.Opt("index", "0", "the feature's index in that step"),
				},
			},
			&bind.Func{
				Name: "slime_chunk", Returns: "stream", Do: slimeChunkStream,
				Doc:    "Returns the stream whose next_int(10) is 0 in a slime chunk.",
				Params: []bind.Param{seedParam, chunkParam, bind.Opt("salt", "987234911", "mixed into the seed")},
			},
		)
	},
}

func seededFunc(name, doc string, create func(int64) *random.Stream) *bind.Func {
	return &bind.Func{
		Name: name, Doc: doc, Params: []bind.Param{seedParam}, Returns: "stream",
		Do: func(c *bind.Call) (starlark.Value, error) {
			var seed int64
			err := c.Unpack(seedArg(&seed))
			return &stream{rand: create(seed)}, err
		},
	}
}

func worldgenStream(c *bind.Call) (starlark.Value, error) {
	var source *stream
	if err := c.Unpack(&source); err != nil {
		return nil, err
	}
	return &stream{rand: random.NewWorldgen(source.rand)}, nil
}

func decorationStream(c *bind.Call) (starlark.Value, error) {
	var seed int64
	var chunk geom.ChunkPos
	var step, index int32
	err := c.Unpack(seedArg(&seed), bind.AnyChunk(&chunk), stepArg(&step), &index)
	return &stream{rand: decorate.Slot{Step: int(step), Index: int(index)}.Stream(seed, chunk)}, err
}

func slimeChunkStream(c *bind.Call) (starlark.Value, error) {
	var seed, salt int64
	var chunk geom.ChunkPos
	err := c.Unpack(seedArg(&seed), bind.AnyChunk(&chunk), &salt)
	return &stream{rand: random.NewLegacy(random.SlimeChunkSeed(seed, chunk.X, chunk.Z, salt))}, err
}

var seedingMethods = []bind.Method[*stream]{{
	Name: "set_seed", Doc: "Starts again from a seed.", Params: []bind.Param{seedParam},
	Do: func(s *stream, c *bind.Call) (starlark.Value, error) {
		var seed int64
		return s.reseed(c.Unpack(seedArg(&seed)), func() { s.rand.SetSeed(seed) })
	},
}, {
	Name: "set_decoration_seed", Doc: "Reseeds it for a chunk's decoration, and returns that seed.",
	Params: []bind.Param{seedParam, bind.Arg("x", "the block x of the chunk's corner"), bind.Arg("z", "its block z")},
	Do: func(s *stream, c *bind.Call) (starlark.Value, error) {
		var seed int64
		var x, z int32
		if err := c.Unpack(seedArg(&seed), &x, &z); err != nil {
			return nil, err
		}
		return bind.Int(s.rand.SetDecorationSeed(seed, x, z)), nil
	},
}, {
	Name: "set_feature_seed", Doc: "Reseeds it for one placed feature, with decoration_seed + index + 10000 * step.",
	Params: []bind.Param{
		bind.Arg("decoration_seed", "what set_decoration_seed returned"),
		bind.Arg("index", "the feature's index in its step"), bind.Arg("step", "the decoration step").Completing(stepHint),
	},
	Do: func(s *stream, c *bind.Call) (starlark.Value, error) {
		var seed int64
		var index, step int32
		return s.reseed(c.Unpack(&seed, &index, stepArg(&step)), func() { s.rand.SetFeatureSeed(seed, index, step) })
	},
}, {
	Name: "set_large_feature_seed", Doc: "Reseeds it as carvers and structures do.", Params: []bind.Param{seedParam, chunkParam},
	Do: func(s *stream, c *bind.Call) (starlark.Value, error) {
		var seed int64
		var chunk geom.ChunkPos
		return s.reseed(c.Unpack(seedArg(&seed), bind.AnyChunk(&chunk)), func() { s.rand.SetLargeFeatureSeed(seed, chunk.X, chunk.Z) })
	},
}, {
	Name: "set_salted_seed", Doc: "Reseeds it as the grids of structures do.",
	Params: []bind.Param{seedParam, bind.Arg("x", "the grid cell's x"), bind.Arg("z", "its z"), bind.Arg("salt", "added to the seed")},
	Do: func(s *stream, c *bind.Call) (starlark.Value, error) {
		var seed int64
		var x, z, salt int32
		return s.reseed(c.Unpack(seedArg(&seed), &x, &z, &salt), func() { s.rand.SetSaltedSeed(seed, x, z, salt) })
	},
}}

// reseed runs apply unless the arguments were bad.
func (s *stream) reseed(unpacking error, apply func()) (starlark.Value, error) {
	if unpacking == nil {
		apply()
	}
	return starlark.None, unpacking
}

// seedArg unpacks a number, or text as the game's seed box takes it.
func seedArg(seed *int64) func(starlark.Value) error {
	return func(v starlark.Value) error {
		if text, ok := v.(starlark.String); ok {
			*seed = random.SeedFromText(string(text))
			return nil
		}
		return bind.Convert(v, seed)
	}
}
