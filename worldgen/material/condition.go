package material

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// A Condition is a test of a cell of terrain. None has any effect.
type Condition interface {
	codec.Definition
	bind(c *compiler) test
	// Words says what is true of a block, "it", where the condition holds or where it does not.
	Words(holds bool) string
}

// Conditions is the family of material conditions.
var Conditions = codec.NewFamily[Condition](codec.Family{
	Name:     "material condition",
	Module:   "materials",
	Doc:      "A material condition says where a rule applies. Several read the column's surface depth, which noise varies from about 0 to 6.",
	TypeKey:  "type",
	Registry: "worldgen/material_condition",
	Types: []*codec.Type{
		codec.Declare[inBiome]("biome", "The block is in one of some biomes."),
		codec.Declare[noiseThreshold]("noise_threshold", "A noise is within a range."),
		codec.Declare[verticalGradient]("vertical_gradient", "Holds below one height, and ever more rarely up to another, as for bedrock and deepslate."),
		codec.Declare[yAbove]("y_above", "The block is at or above a height."),
		codec.Declare[water]("water", "The block is under no fluid, or not too deep under it."),
		codec.Declare[stoneDepth]("stone_depth", "The block is near the top or the bottom of the rock that it is in."),
		codec.Declare[abovePreliminarySurface]("above_preliminary_surface", "The block is near the router's chunk_surface_level, or above it. This keeps grass out of caves."),
		codec.Declare[hole]("hole", "The column's surface depth is 0 or less."),
		codec.Declare[steep]("steep", "The ground falls by 4 or more toward the north or the east."),
		codec.Declare[temperature]("temperature", "It is cold enough for snow."),
		codec.Declare[not]("not", "Another condition does not hold."),
	},
})

// unfoldable is for tests that differ from cell to cell of most layers.
type unfoldable struct{}

func (unfoldable) across(*Walker, int32) verdict { return varies }

type inBiome struct {
	codec.Def
	BiomeIs codec.BiomeSet `doc:"The biomes."`
}

func (b *inBiome) bind(c *compiler) test { return c.biomesIn(b.BiomeIs.IDs...) }

func (s biomeSet) holds(w *Walker) bool { return s[w.biome()] }

func (s biomeSet) across(w *Walker, y int32) verdict {
	biomes := w.area.Layer(y)
	for _, b := range biomes[1:] {
		if s[b] != s[biomes[0]] {
			return varies
		}
	}
	return verdictOf(s[biomes[0]])
}

type noiseThreshold struct {
	codec.Def
	Noise        density.NoiseRef `doc:"The noise."`
	MinThreshold float64          `doc:"The lowest value that passes."`
	MaxThreshold float64          `doc:"The highest value that passes."`
	Is3D         bool             `key:"is_3d" default:"false" doc:"Whether it is sampled at the block's own y, and not at 0."`
}

type noiseTest struct {
	unfoldable
	*noiseThreshold
	noise *noise.Normal
	slot  int // among the program's flatNoises
}

func (n *noiseThreshold) bind(c *compiler) test {
	t := &noiseTest{noiseThreshold: n, noise: c.world.Builder.Noise(n.Noise.Get())}
	if !n.Is3D {
		t.slot = c.flatSlot(t.noise)
	}
	return t
}

func (c *compiler) flatSlot(n *noise.Normal) int {
	if !slices.Contains(c.flatNoises, n) {
		c.flatNoises = append(c.flatNoises, n)
	}
	return slices.Index(c.flatNoises, n)
}

func (t *noiseTest) holds(w *Walker) bool {
	var sample float32
	if t.Is3D {
		w.tests += int64(t.noise.Layers())
		sample = t.noise.At(float64(w.at.X), float64(w.at.Y), float64(w.at.Z))
	} else {
		sample = w.flatNoise(t.slot)
	}
	return float64(sample) >= t.MinThreshold && float64(sample) <= t.MaxThreshold
}

type verticalGradient struct {
	codec.Def
	RandomName      streamName   `doc:"Seeds the chances. Gradients with the same name draw alike."`
	TrueAtAndBelow  value.Anchor `doc:"The highest level where it always holds."`
	FalseAtAndAbove value.Anchor `doc:"The lowest level where it never does."`
}

// A streamName is an id that names nothing.
type streamName string

func (s *streamName) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	id, _ := d.ID(n)
	*s = streamName(id)
}

func (s *streamName) Encode(*codec.Encoder) *jsontree.Node        { return jsontree.NewString(string(*s)) }
func (*streamName) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: "id"} }

type gradientTest struct {
	low, high int32
	streams   random.Positional
}

func (g *verticalGradient) bind(c *compiler) test {
	return &gradientTest{g.TrueAtAndBelow.Resolve(c.extent), g.FalseAtAndAbove.Resolve(c.extent), c.root.Named(string(g.RandomName))}
}

func (t *gradientTest) across(_ *Walker, y int32) verdict {
	if t.low < y && y < t.high {
		return varies
	}
	return verdictOf(y <= t.low)
}

func (t *gradientTest) holds(w *Walker) bool {
	y := w.at.Y
	if v := t.across(w, y); v != varies {
		return v == always
	}
	t.streams.Restart(&w.rand, w.at)
	return float64(w.rand.Float()) < 1-float64(y-t.low)/float64(t.high-t.low)
}

// depthTerms are the fields with which a height follows the column's surface.
type depthTerms struct {
	SurfaceDepthMultiplier int32 `range:"-20..20" doc:"The surface depth, times this, is added to the height."`
	AddStoneDepth          bool  `doc:"Whether the block counts as being at the top of the rock that it is in."`
}

func (d *depthTerms) prepare(c *compiler) {
	if d.SurfaceDepthMultiplier != 0 {
		c.needDepth()
	}
}

// reaches reports whether the walker's cell is at or above a height.
func (d *depthTerms) reaches(w *Walker, height int32) bool {
	y := w.at.Y
	if d.AddStoneDepth {
		y += w.above
	}
	return y >= height+w.depth*d.SurfaceDepthMultiplier
}

type yAbove struct {
	codec.Def
	Anchor value.Anchor `doc:"The height."`
	depthTerms
}

type heightTest struct {
	*depthTerms
	height int32
}

func (y *yAbove) bind(c *compiler) test {
	y.prepare(c)
	return &heightTest{&y.depthTerms, y.Anchor.Resolve(c.extent)}
}

func (t *heightTest) holds(w *Walker) bool { return t.reaches(w, t.height) }

func (t *heightTest) across(_ *Walker, y int32) verdict {
	if t.SurfaceDepthMultiplier != 0 || t.AddStoneDepth && y < t.height {
		return varies
	}
	return verdictOf(y >= t.height)
}

type water struct {
	codec.Def
	unfoldable
	Offset int32 `doc:"Added to the height of the fluid's surface, which the block must reach."`
	depthTerms
}

func (t *water) bind(c *compiler) test {
	t.prepare(c)
	return t
}

func (t *water) holds(w *Walker) bool { return w.water == noWater || t.reaches(w, w.water+t.Offset) }

type surfaceType uint8

const (
	ceiling surfaceType = iota
	floor
)

func (surfaceType) Names() []string { return []string{"ceiling", "floor"} }

type stoneDepth struct {
	codec.Def
	Offset              int32       `doc:"How many blocks pass, beyond the outermost."`
	AddSurfaceDepth     bool        `doc:"Whether the column's surface depth is added to that."`
	SecondaryDepthRange int32       `doc:"Up to this many more, by a second noise."`
	SurfaceType         surfaceType `doc:"With floor it counts from the top of the rock, and with ceiling from the bottom."`
}

func (t *stoneDepth) bind(c *compiler) test {
	if t.AddSurfaceDepth {
		c.needDepth()
	}
	if t.SecondaryDepthRange == 0 {
		return &depthTest{stoneDepth: t}
	}
	return &depthTest{stoneDepth: t, secondary: c.flatSlot(c.noise("surface_secondary"))}
}

type depthTest struct {
	unfoldable
	*stoneDepth
	secondary int // its noise's slot
}

func (t *depthTest) holds(w *Walker) bool {
	limit := 1 + t.Offset
	if t.AddSurfaceDepth {
		limit += w.depth
	}
	if t.SecondaryDepthRange != 0 {
		limit += jmath.Int((float64(w.flatNoise(t.secondary)) + 1) / 2 * float64(t.SecondaryDepthRange))
	}
	if t.SurfaceType == floor {
		return w.above <= limit
	}
	return w.below() <= limit
}

type abovePreliminarySurface struct{ codec.Def }

func (t *abovePreliminarySurface) bind(c *compiler) test {
	c.needBase()
	return t
}

func (*abovePreliminarySurface) holds(w *Walker) bool { return w.at.Y >= w.base() }

func (*abovePreliminarySurface) across(w *Walker, y int32) verdict {
	if !w.levelsAreKnown() || w.lowestBase <= y && y < w.highestBase {
		return varies
	}
	return verdictOf(y >= w.highestBase)
}

type hole struct {
	codec.Def
	unfoldable
}

func (t *hole) bind(c *compiler) test {
	c.needDepth()
	return t
}

func (*hole) holds(w *Walker) bool { return w.depth <= 0 }

type steep struct {
	codec.Def
	unfoldable
}

func (t *steep) bind(*compiler) test { return t }
func (*steep) holds(w *Walker) bool  { return w.steep }

type temperature struct {
	codec.Def
	unfoldable
}

func (t *temperature) bind(*compiler) test { return t }

func (*temperature) holds(w *Walker) bool {
	return world.IsCold(w.climates[w.biome()].LowlandTemperature(w.at), w.at, w.extent.SeaLevel)
}

type not struct {
	codec.Def
	Invert Condition `doc:"The other condition."`
}

type inverted struct{ test test }

// bind cancels a pair, so that a long chain costs no more than the one test that it is charged as.
func (n *not) bind(c *compiler) test {
	t := n.Invert.bind(c)
	if twice, ok := t.(inverted); ok {
		return twice.test
	}
	return inverted{t}
}

func (t inverted) holds(w *Walker) bool { return !t.test.holds(w) }

func (t inverted) across(w *Walker, y int32) verdict {
	return [...]verdict{varies: varies, always: never, never: always}[t.test.across(w, y)]
}
