package material

import (
	"fmt"
	"math"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/random"
)

// maxVeins bounds the ore_vein rules of a dimension, each of which holds two samples for every block.
const maxVeins = 64

// maxVeinSamples bounds those samples for one chunk: 256 MB. Only a tall world can reach it.
const maxVeinSamples = 1 << 26

type oreVein struct {
	codec.Def
	OreBlock     block.State      `doc:"The ore."`
	RawOreBlock  block.State      `doc:"What now and then takes the place of the ore."`
	FillerBlock  block.State      `doc:"The rest of the vein."`
	RawOreChance float32          `range:"0..1" doc:"The chance that an ore is the raw block."`
	Density      density.Function `doc:"The chance that a block is part of the vein."`
	Richness     density.Function `doc:"The chance that a part of the vein is ore."`
	FillerGap    density.Function `doc:"Where this is 0 or more, there is only filler."`
}

// A vein is an ore_vein rule bound to a world.
type vein struct {
	*oreVein
	index                  int // among the program's veins
	density, richness, gap density.Root
	streams                random.Positional
}

func (r *oreVein) compile(c *compiler) {
	if len(c.veins) == maxVeins {
		c.fail(fmt.Errorf("the material rule passes the limit of %d ore veins", maxVeins))
		return
	}
	b := c.world.Builder
	v := &vein{r, len(c.veins), b.Add(r.Density), b.Add(r.Richness), b.AddPointwise(r.FillerGap), c.root.Named("minecraft:ore")}
	c.veins = append(c.veins, v)
	c.emit(instruction{answer: v})
}

// veinSamples is one vein's functions over the walker's veinGrid.
type veinSamples struct {
	density  []float32
	richness []float32 // only where the density is above 0
	present  []bool    // whether it is anywhere at each height
}

// sampleVeins asks for the density and then the richness of every vein, whether the
// rule can reach it or not. It reports whether the work may go on.
func (w *Walker) sampleVeins(grid geom.Grid) bool {
	if 2*len(w.veins)*grid.Len() > maxVeinSamples {
		w.meter.Fail(fmt.Errorf("%d ore veins in terrain %d blocks tall need more than the limit of %d values at once",
			len(w.veins), grid.Count.Y, maxVeinSamples))
		return false
	}
	w.veinGrid = grid
	for i, v := range w.veins {
		s := &w.veinSamples[i]
		s.density = w.density.Volume(v.density, grid, s.density)
		if w.meter.Err() != nil {
			return false
		}
		w.veinRuns = s.locate(w.veinRuns[:0], grid)
		s.richness = w.density.VolumeOver(v.richness, grid, w.veinRuns, s.richness)
	}
	return w.meter.Err() == nil
}

// locate appends the runs where the density is above 0, and notes their heights.
func (s *veinSamples) locate(runs []geom.Run, grid geom.Grid) []geom.Run {
	height, lowest := grid.Count.Y, float32(math.Inf(-1))
	s.present = slices.Grow(s.present[:0], int(height))[:height]
	clear(s.present)
	for column := range grid.Count.X * grid.Count.Z {
		chances := s.density[column*height:][:height]
		for y := int32(0); ; {
			y += int32(vector.Inside(chances[y:], lowest, 0))
			length := int32(vector.Outside(chances[y:], lowest, 0))
			if length == 0 {
				break
			}
			runs = append(runs, grid.Run(geom.Pos{X: column % grid.Count.X, Y: y, Z: column / grid.Count.X}, length))
			for range length {
				s.present[y] = true
				y++
			}
		}
	}
	return runs
}

func (v *vein) absent(w *Walker, y int32) bool {
	present := w.veinSamples[v.index].present
	i := y - w.veinGrid.Start.Y
	return i >= 0 && int(i) < len(present) && !present[i]
}

// sample returns the cell's value from a volume, or as a point if it lies outside.
func (v *vein) sample(w *Walker, f density.Root, volume []float32) float32 {
	steps := w.at.Sub(w.veinGrid.Start)
	if uint32(steps.Y) >= uint32(w.veinGrid.Count.Y) {
		return w.density.Point(f, w.at)
	}
	return volume[w.veinGrid.Index(steps)]
}

func (v *vein) give(w *Walker) (block.State, bool) {
	samples := &w.veinSamples[v.index]
	chance := v.sample(w, v.density, samples.density)
	if chance <= 0 {
		return block.Air, false
	}
	v.streams.Restart(&w.rand, w.at)
	if w.rand.Float() > chance {
		return block.Air, false
	}
	if !(w.rand.Float() < v.sample(w, v.richness, samples.richness) && w.density.Point(v.gap, w.at) < 0) {
		w.veinPart = Filler
		return v.FillerBlock, true
	}
	if w.rand.Float() < v.RawOreChance {
		w.veinPart = RawOre
		return v.RawOreBlock, true
	}
	w.veinPart = Ore
	return v.OreBlock, true
}
