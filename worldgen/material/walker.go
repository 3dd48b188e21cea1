package material

import (
	"math"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// noWater is the water level of a cell that has no fluid above it.
const noWater = math.MinInt32

// chargeEvery is how many tests may go uncharged. One column of a large rule can take minutes.
const chargeEvery = 1 << 10

// A Walker asks a Program about the cells of one chunk after another. It is for one goroutine.
type Walker struct {
	*Program
	Watch *Watch // nil unless a block is being watched

	meter   *world.Meter
	density *density.Context
	draft   *world.Draft
	area    *climate.Area
	biomeAt func(geom.Pos) climate.Index
	rand    random.Stream
	tests   int64 // made since the meter was last told

	// Of the chunk.
	folded                        []instruction
	layers                        []layer // from the bottom of the world
	surfaceSamples                [256]float32
	depths                        [256]int32
	pillarSamples, icebergSamples spireSamples
	levelGrid                     geom.Grid
	levels                        []float32 // of chunk_surface_level over that grid; empty until needed
	lowestBase, highestBase       int32
	veinGrid                      geom.Grid
	veinSamples                   []veinSamples
	veinRuns                      []geom.Run
	batch                         noise.Batch

	// Of the column.
	column      []block.State
	depth       int32
	steep       bool
	flatSamples []flatSample

	// Of the cell.
	at           geom.Pos
	above, water int32
	rockBottom   int32 // the lowest y of the solid blocks that it is among, or above at.Y if not yet known
	cellBiome    climate.Index
	hasBiome     bool
	veinPart     VeinPart // which a vein last gave
}

// A layer is where one height's instructions are among the folded ones.
type layer struct {
	from, to int32
	// only is the block that they give for every cell, if they do and it is solid. Otherwise it is air.
	only block.State
}

func isSolid(s block.State) bool { return !s.IsAir() && s.Fluid().IsEmpty() }

type flatSample struct {
	value float32
	known bool
}

// NewWalker returns a walker that samples density functions through a context.
func (p *Program) NewWalker(c *density.Context) *Walker {
	return &Walker{
		Program:     p,
		density:     c,
		veinSamples: make([]veinSamples, len(p.veins)),
		flatSamples: make([]flatSample, len(p.flatNoises)),
	}
}

// Walk gives every solid block of a filled chunk its material. The fill began at bottom.
func (w *Walker) Walk(meter *world.Meter, draft *world.Draft, area *climate.Area, bottom int32) {
	w.meter = meter
	w.draft = draft
	w.area = area
	w.biomeAt = area.At
	corner := draft.Pos.Corner(0)
	sectionsTop := (draft.Highest() + 15) &^ 15
	if !w.sampleVeins(geom.BlockGrid(corner.AtY(bottom), geom.Pos{X: 16, Y: max(sectionsTop-bottom, 1), Z: 16})) {
		return
	}
	w.levelGrid = geom.BlockGrid(corner, geom.Pos{X: 16, Y: 1, Z: 16})
	w.levels = w.levels[:0]
	w.findDepths(corner)
	w.pillarSamples.known = false
	w.icebergSamples.known = false
	w.foldLayers()
	for x := range int32(16) {
		for z := range int32(16) {
			if !w.chargeTests() {
				return
			}
			w.finishColumn(corner.Offset(x, 0, z))
		}
	}
}

// chargeTests pays for the tests made so far, and reports whether the work may go on.
func (w *Walker) chargeTests() bool {
	tests := w.tests
	w.tests = 0
	return w.meter.Spend(tests)
}

// foldLayers works out what is left of the program at each height that has blocks.
func (w *Walker) foldLayers() {
	w.folded = w.folded[:0]
	w.layers = w.layers[:0]
	if w.density.Plain() {
		return
	}
	// The game asks for the surface level on first need. Asking sooner is safe if no cache can tell.
	if w.surfaceLevel != nil && w.surfaceLevel.Stable() && !w.MayAskPoints(w.area) {
		w.lowestBase = math.MaxInt32
		w.highestBase = math.MinInt32
		for i, depth := range w.depths {
			base := w.baseAt(int32(i), depth)
			w.lowestBase = min(w.lowestBase, base)
			w.highestBase = max(w.highestBase, base)
		}
	}
	const mostFolded = 1 << 18 // past which the rest of the layers run the whole program
	for y, top := w.draft.MinY, w.draft.Highest(); y < top && len(w.folded) < mostFolded && w.chargeTests(); y++ {
		from := len(w.folded)
		w.folded, _ = w.fold(w.folded, w.code, y)
		l := layer{from: int32(from), to: int32(len(w.folded))}
		if left := w.folded[from:]; len(left) == 1 && left[0].isBlock() && isSolid(left[0].state) {
			l.only = left[0].state
		}
		w.layers = append(w.layers, l)
	}
}

// levelsAreKnown reports whether asking for a column's base can no longer have any effect.
func (w *Walker) levelsAreKnown() bool { return w.surfaceLevel == nil || len(w.levels) > 0 }

func (w *Walker) finishColumn(p geom.Pos) {
	p.Y = w.draft.Surface(p)
	var biome climate.Index
	if w.pillars != nil || w.icebergs != nil {
		biome = w.area.At(p)
	}
	if w.pillars != nil && biome == w.pillars.biome {
		w.buildPillar(p)
	}
	w.enterColumn(p)
	w.walkColumn()
	if w.icebergs != nil && w.icebergs.biomes[biome] {
		w.buildIceberg(p, w.climates[biome])
	}
}

func (w *Walker) enterColumn(p geom.Pos) {
	w.at = p
	w.column = w.draft.Column(p)
	w.depth = w.depths[p.ColumnIndex()]
	clear(w.flatSamples)
	// Slopes are measured within the chunk, and only two of the four directions count.
	x, z := p.X&15, p.Z&15
	height := func(x, z int32) int32 {
		return w.draft.Surface(geom.Pos{X: jmath.Clamp(x, 0, 15), Z: jmath.Clamp(z, 0, 15)})
	}
	w.steep = height(x+1, z)-height(x-1, z) <= -4 || height(x, z+1)-height(x, z-1) >= 4
}

// findDepths works out the surface depth of each column.
func (w *Walker) findDepths(corner geom.Pos) {
	if w.surface == nil {
		return
	}
	w.sampleColumns(&w.surfaceSamples, w.surface, 1)
	for i, sample := range &w.surfaceSamples {
		w.root.Restart(&w.rand, corner.Offset(int32(i&15), 0, int32(i>>4)))
		w.depths[i] = jmath.Int(float64(float64(sample)*2.75) + 3 + float64(w.rand.Double()*0.25))
	}
}

// walkColumn goes down from the surface. What it writes on the way changes none of its counts.
func (w *Walker) walkColumn() {
	minY := w.draft.MinY
	w.above = 0
	w.water = noWater
	w.rockBottom = math.MaxInt32
	for y := w.draft.Surface(w.at) - 1; y >= minY; y-- {
		switch old := w.column[y-minY]; {
		case old.IsAir():
			w.above, w.water = 0, noWater
			continue
		case !old.Fluid().IsEmpty():
			if w.water == noWater {
				w.water = y + 1
			}
			continue
		}
		if passed := w.passPlainRock(y); passed > 0 {
			w.above += passed
			y -= passed - 1
			continue
		}
		w.above++
		code := w.code
		if i := int(y - minY); i < len(w.layers) {
			code = w.folded[w.layers[i].from:w.layers[i].to]
		}
		if len(code) > 0 || w.Watch != nil {
			w.at.Y, w.hasBiome = y, false
			w.ask(code)
			if w.tests >= chargeEvery && !w.chargeTests() {
				return
			}
		}
	}
}

// passPlainRock goes down from y for as long as the column has the default block and
// each layer gives one solid block or none. It returns how many blocks that was.
func (w *Walker) passPlainRock(y int32) int32 {
	top := int(y - w.draft.MinY)
	if top >= len(w.layers) || w.Watch != nil {
		return 0
	}
	layers, column, rock := w.layers[:top+1], w.column[:top+1], w.defaultBlock
	i := top
	for ; i >= 0 && column[i] == rock; i-- {
		if l := &layers[i]; l.only != block.Air {
			column[i] = l.only
		} else if l.from != l.to {
			break
		}
	}
	return int32(top - i)
}

// ask writes any block that some instructions give for the cell.
func (w *Walker) ask(code []instruction) {
	state, giver := w.run(code)
	if w.Watch.covers(w.at) {
		w.noteAnswer(state, giver)
	}
	if giver == nil {
		return
	}
	w.draft.Set(w.at, state)
	if !state.Fluid().IsEmpty() {
		w.draft.Mark(w.at)
	}
}

// Restore asks the rule again about a block of dirt that a carver has laid bare, in the
// chunk last walked. The game looks up biomes afresh for this, in place of the stored ones.
func (w *Walker) Restore(p geom.Pos, underFluid bool, biomeAt func(geom.Pos) climate.Index) {
	one := geom.Pos{X: 1, Y: 1, Z: 1}
	if !w.sampleVeins(geom.BlockGrid(p, one)) {
		return
	}
	w.levelGrid = geom.BlockGrid(p.AtY(0), one)
	w.levels = w.levels[:0]
	w.enterColumn(p)
	w.above = 1
	w.rockBottom = p.Y
	w.water = noWater
	if underFluid {
		w.water = p.Y + 1
	}
	w.biomeAt, w.hasBiome = biomeAt, false
	w.ask(w.code)
	w.chargeTests()
}

func (w *Walker) biome() climate.Index {
	if !w.hasBiome {
		w.cellBiome, w.hasBiome = w.biomeAt(w.at), true
	}
	return w.cellBiome
}

// below returns the number of solid blocks from the cell downward.
func (w *Walker) below() int32 {
	if w.rockBottom > w.at.Y {
		w.rockBottom = w.at.Y
		for _, s := range slices.Backward(w.column[:w.at.Y-w.draft.MinY]) {
			if !isSolid(s) {
				break
			}
			w.rockBottom--
		}
	}
	return w.at.Y - w.rockBottom + 1
}

// base returns the lowest y of the column that counts as near the surface.
func (w *Walker) base() int32 {
	from := w.at.Sub(w.levelGrid.Start)
	return w.baseAt(from.Z*16+from.X, w.depth)
}

func (w *Walker) baseAt(column, depth int32) int32 {
	if len(w.levels) == 0 {
		w.levels = w.density.Volume(*w.surfaceLevel, w.levelGrid, w.levels)
	}
	return jmath.Floor(w.levels[column]) + depth - 8
}

func (w *Walker) flatNoise(slot int) float32 {
	sample := &w.flatSamples[slot]
	if !sample.known {
		w.tests += int64(w.flatNoises[slot].Layers())
		*sample = flatSample{sampleFlat(w.flatNoises[slot], w.at, 1), true}
	}
	return sample.value
}

// sampleFlat samples a noise for a column, after scaling x and z.
func sampleFlat(n *noise.Normal, p geom.Pos, scale float64) float32 {
	return n.At(float64(float64(p.X)*scale), 0, float64(float64(p.Z)*scale))
}

// sampleColumns is sampleFlat for every column of the chunk, in the order of geom.Pos.ColumnIndex.
func (w *Walker) sampleColumns(samples *[256]float32, n *noise.Normal, scale float64) {
	corner := w.draft.Pos.Corner(0)
	w.batch.Start(n, samples[:])
	for i := range int32(len(samples)) {
		w.batch.Add(i, float64(float64(corner.X+i&15)*scale), 0, float64(float64(corner.Z+i>>4)*scale))
	}
	w.batch.Flush()
}
