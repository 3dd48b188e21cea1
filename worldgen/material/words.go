package material

import (
	"fmt"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/value"
)

// This file has each condition in words, for the story of a block.

func either(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}

func is(holds bool) string { return either(holds, "is", "is not") }

func (b *inBiome) Words(holds bool) string {
	const mostNamed = 4
	ids := b.BiomeIs.IDs
	var biomes string
	switch {
	case b.BiomeIs.Tag != "":
		biomes = "in #" + b.BiomeIs.Tag
	case len(ids) == 1:
		biomes = ids[0]
	case len(ids) <= mostNamed:
		biomes = "one of " + strings.Join(ids, ", ")
	default:
		biomes = fmt.Sprintf("one of %s and %d more", strings.Join(ids[:mostNamed-1], ", "), len(ids)-mostNamed+1)
	}
	return fmt.Sprintf("its biome %s %s", is(holds), resource.ShortenAll(biomes))
}

func (n *noiseThreshold) Words(holds bool) string {
	const unbounded = 1e30 // packs leave an end open by writing the largest number there is
	bounds := fmt.Sprintf("between %.4g and %.4g", n.MinThreshold, n.MaxThreshold)
	if n.MaxThreshold > unbounded {
		bounds = fmt.Sprintf("at least %.4g", n.MinThreshold)
	} else if n.MinThreshold < -unbounded {
		bounds = fmt.Sprintf("at most %.4g", n.MaxThreshold)
	}
	return fmt.Sprintf("the noise %s %s %s", resource.Short(n.Noise.Get().Title()), is(holds), bounds)
}

func (g *verticalGradient) Words(holds bool) string {
	low, high := anchorWords(g.TrueAtAndBelow), anchorWords(g.FalseAtAndAbove)
	if holds {
		return fmt.Sprintf("it is at or below %s, or by chance below %s", low, high)
	}
	return fmt.Sprintf("it is at or above %s, or by chance above %s", high, low)
}

func anchorWords(a value.Anchor) string {
	if a.Meta().Type().Name == "absolute" {
		return "y " + codec.Inline(codec.Attributes(a)[0].Value)
	}
	return codec.Inline(jsontree.Embed(a))
}

// words is given the height that reaches is.
func (d *depthTerms) words(holds bool, height string) string {
	subject := either(d.AddStoneDepth, "the space over its rock", "it")
	return fmt.Sprintf("%s is %s %s%s", subject, either(holds, "at or above", "below"), height, depthWords(d.SurfaceDepthMultiplier))
}

// depthWords is the adding of the surface depth so many times.
func depthWords(times int32) string {
	switch {
	case times == 0:
		return ""
	case times == 1:
		return " + the surface depth"
	case times == -1:
		return " - the surface depth"
	}
	return signed(times) + " × the surface depth"
}

// signed is the adding of a number.
func signed(n int32) string {
	switch {
	case n > 0:
		return fmt.Sprintf(" + %d", n)
	case n < 0:
		return fmt.Sprintf(" - %d", -int64(n))
	}
	return ""
}

func (y *yAbove) Words(holds bool) string { return y.words(holds, anchorWords(y.Anchor)) }

func (t *water) Words(holds bool) string {
	// Under a fluid, a block is at least 2 below the first y over that fluid.
	if t.Offset >= -1 && t.depthTerms == (depthTerms{}) {
		return either(holds, "it is not under a fluid", "it is under a fluid")
	}
	opening := either(holds, "it is not under a fluid, or ", "it is under a fluid, and ")
	return opening + t.words(holds, "the fluid's surface"+signed(t.Offset))
}

func (t *stoneDepth) Words(holds bool) string {
	side := either(t.SurfaceType == floor, "top", "bottom")
	if t.Offset == 0 && !t.AddSurfaceDepth && t.SecondaryDepthRange == 0 {
		return fmt.Sprintf("it %s the %s block of its rock", is(holds), side)
	}
	count := fmt.Sprint(1 + int64(t.Offset))
	if t.AddSurfaceDepth {
		count += depthWords(1)
	}
	if t.SecondaryDepthRange != 0 {
		count += fmt.Sprintf(" + up to %d", t.SecondaryDepthRange)
	}
	return fmt.Sprintf("it %s among the %s blocks of its rock (%s)", is(holds), side, count)
}

func (*abovePreliminarySurface) Words(holds bool) string {
	return either(holds, "it is near the surface of the world, or above it", "it is far below the surface of the world")
}

func (*hole) Words(holds bool) string {
	return "the surface depth is " + either(holds, "0 or less", "above 0")
}

func (*steep) Words(holds bool) string {
	return "the ground " + either(holds, "falls", "does not fall") + " steeply to the north or the east"
}

func (*temperature) Words(holds bool) string { return "it " + is(holds) + " cold enough for snow" }

func (n *not) Words(holds bool) string { return n.Invert.Words(!holds) }
