package material

import (
	"math"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// The game builds two kinds of spire in code, for biomes that it knows by their ids:
// the pillars of eroded badlands, and the icebergs of frozen oceans.

// spires is the three noises that shape either kind.
type spires struct {
	surface, pillar, roof  *noise.Normal
	pillarScale, roofScale float64
}

func (c *compiler) bindSpires(prefix string, pillarScale, roofScale float64) spires {
	return spires{c.noise(prefix + "_surface"), c.noise(prefix + "_pillar"), c.noise(prefix + "_pillar_roof"), pillarScale, roofScale}
}

// spireSamples is two of those noises for each column of a chunk.
type spireSamples struct {
	known           bool
	surface, pillar [256]float32
}

// strength is above 0 where a column is part of a spire, and grows toward its middle.
func (w *Walker) strength(s *spires, samples *spireSamples, p geom.Pos) float64 {
	if !samples.known {
		w.sampleColumns(&samples.surface, s.surface, 1)
		w.sampleColumns(&samples.pillar, s.pillar, s.pillarScale)
		samples.known = true
	}
	return min(math.Abs(float64(samples.surface[p.ColumnIndex()])*8.25), float64(samples.pillar[p.ColumnIndex()]*15))
}

// roofAt returns a whole number of blocks, up to about most, that flattens a spire's top.
func (s *spires) roofAt(p geom.Pos, most float64) float64 {
	return math.Ceil(math.Abs(float64(sampleFlat(s.roof, p, s.roofScale))*1.5) * most)
}

// build sets a block of a spire.
func (w *Walker) build(spire Cause, p geom.Pos, state block.State) {
	if w.Watch.covers(p) {
		w.Watch.Events = append(w.Watch.Events, Event{Cause: spire, After: state})
	}
	w.draft.Set(p, state)
}

type pillars struct {
	spires
	biome climate.Index
}

func (c *compiler) bindPillars() *pillars {
	biome := slices.Index(c.biomesIn("minecraft:eroded_badlands"), true)
	if biome < 0 {
		return nil
	}
	return &pillars{c.bindSpires("badlands", 0.2, 0.75), climate.Index(biome)}
}

// buildPillar is given the first free block of a column.
func (w *Walker) buildPillar(surface geom.Pos) {
	strength := w.strength(&w.pillars.spires, &w.pillarSamples, surface)
	if strength <= 0 {
		return
	}
	top := surface.AtY(jmath.Floor(64 + min(strength*strength*2.5, w.pillars.roofAt(surface, 50)+24)))
	if surface.Y > top.Y {
		return
	}
	top.Y = min(top.Y, w.draft.MaxY)
	for p := top; p.Y >= w.draft.MinY && !w.draft.Block(p).Is(w.defaultBlock.Block()); p.Y-- {
		if w.draft.Block(p).Is(block.Water.Block()) {
			return
		}
	}
	for p := top; p.Y >= w.draft.MinY && w.draft.Block(p).IsAir(); p.Y-- {
		w.build(Pillar, p, w.defaultBlock)
	}
}

type icebergs struct {
	spires
	biomes biomeSet
}

func (c *compiler) bindIcebergs() *icebergs {
	biomes := c.biomesIn("minecraft:frozen_ocean", "minecraft:deep_frozen_ocean")
	if biomes.isEmpty() {
		return nil
	}
	c.needBase()
	return &icebergs{c.bindSpires("iceberg", 1.28, 1.17), biomes}
}

// height returns how far a column's iceberg stands above the sea, or 0 if it has none.
func (s *icebergs) height(p geom.Pos, strength float64, c world.Climate) float64 {
	if strength <= 1.8 {
		return 0
	}
	height := min(strength*strength*1.2, s.roofAt(p, 40)+14)
	if melting := c.LowlandTemperature(p) > 0.1; melting {
		height -= 2
	}
	if height <= 2 {
		return 0
	}
	return height
}

var (
	snowBlock = block.MustState("snow_block")
	packedIce = block.MustState("packed_ice")
)

// buildIceberg is given the first free block that the column had before it was walked.
func (w *Walker) buildIceberg(surface geom.Pos, c world.Climate) {
	strength := w.strength(&w.icebergs.spires, &w.icebergSamples, surface)
	height, sea := w.icebergs.height(surface, strength, c), w.extent.SeaLevel
	if height == 0 {
		return
	}
	top, bottom := jmath.Int(height+float64(sea)), jmath.Int(float64(sea)-height-7)
	w.root.Restart(&w.rand, surface.AtY(0))
	snowLeft := 2 + w.rand.IntN(4) + 1
	snowLine := sea + 18 + w.rand.IntN(10)
	lowest := max(w.base(), w.draft.MinY)
	for p := surface.AtY(max(surface.Y, top+1)); p.Y >= lowest && w.meter.Spend(1); p.Y-- {
		var filled bool
		switch old := w.draft.Block(p); {
		case old.IsAir():
			filled = p.Y < top && w.rand.Double() > 0.01
		case old.Is(block.Water.Block()):
			filled = bottom < p.Y && p.Y < sea && w.rand.Double() > 0.15
		}
		if filled && snowLeft > 0 && p.Y > snowLine {
			w.build(Iceberg, p, snowBlock)
			snowLeft--
		} else if filled {
			w.build(Iceberg, p, packedIce)
		}
	}
}
