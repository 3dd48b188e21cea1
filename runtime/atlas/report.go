package atlas

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"hzsh/runtime/locate"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Report is a map. Its rows run from north to south, and each from west to east.
type Report struct {
	Of        Kind     `json:"of"`
	ID        string   `json:"id,omitempty"` // of the feature or the density function
	Seed      int64    `json:"seed,string"`
	Dimension string   `json:"dimension"`
	Ground    string   `json:"ground"` // generated, saved or synthetic
	Corner    [2]int32 `json:"corner"` // the x and z of the first sample
	Spacing   int32    `json:"spacing"`
	Side      int32    `json:"side"` // the samples in a row
	Y         *int32   `json:"y"`    // nil at the surface

	// These are for a map of biomes, and for what lies under a feature's.
	Biomes    []Share `json:"biomes,omitempty"`     // the commonest first
	BiomeRows [][]int `json:"biome_rows,omitempty"` // indices in Biomes, or -1 where a save has no chunk

	// These are for heights and density functions.
	Range  *Range       `json:"range,omitempty"`
	Values [][]*float64 `json:"values,omitempty"` // nil where there is no ground, or no finite value

	Feature *Placements `json:"feature,omitempty"`

	frame    frame
	patches  [][]patch
	seaLevel int32
	lavaSea  bool
	ceiling  bool
}

// A Share is how much of a map one biome has.
type Share struct {
	ID    string  `json:"id"`
	Share float64 `json:"share"` // from 0 to 1
	Color string  `json:"color"` // as #rrggbb

	color color.RGBA
	isSea bool // most of its ground is below the sea level
}

// A Range sums up the numbers of a map.
type Range struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Mean float64 `json:"mean"`
}

func (p *Plan) newReport() *Report {
	blocks := p.world.Blocks()
	r := &Report{
		Of:        p.what.kind(),
		Seed:      blocks.Seed(),
		Dimension: blocks.Dimension().Name,
		Ground:    "synthetic",
		Corner:    [2]int32{p.frame.corner.X, p.frame.corner.Z},
		Spacing:   p.frame.spacing,
		Side:      p.frame.side,
		Y:         p.y,
		frame:     p.frame,
		seaLevel:  blocks.Dimension().SeaLevel,
		ceiling:   locate.HasCeiling(p.world),
	}
	switch source := blocks.Source().(type) {
	case *generator.Terrain:
		r.lavaSea = source.Outline().DefaultFluid.Is(block.Must("lava"))
		r.Ground = "generated"
	case *anvil.Save:
		r.Ground = "saved"
	}
	if p.what.def != nil {
		r.ID = p.what.def.Meta().Title()
	}
	return r
}

// addBiomes sums up the patches. The terrain, which may be nil, has the biomes that must differ in colour.
func (r *Report) addBiomes(terrain *generator.Terrain) {
	counts := r.countBiomes()
	found := slices.SortedFunc(maps.Keys(counts), func(a, b world.Biome) int {
		return cmp.Or(cmp.Compare(counts[b].samples, counts[a].samples), cmp.Compare(a.String(), b.String()))
	})
	total := 0
	for _, count := range counts {
		total += count.samples
	}
	var ids []string
	if terrain != nil {
		ids = slices.Clone(terrain.Outline().Biomes)
	}
	for _, b := range found {
		ids = append(ids, b.String())
	}
	colors := biomeColors(ids)
	for _, b := range found {
		c := colors[b.String()]
		r.Biomes = append(r.Biomes, Share{
			ID:    b.String(),
			Share: float64(counts[b].samples) / float64(total),
			Color: fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B),
			color: c,
			isSea: 3*counts[b].wet > 2*counts[b].samples,
		})
	}
	r.BiomeRows = mapRows(r.patches, func(p patch) int { return slices.Index(found, p.biome) })
}

// A biomeCount is how many patches have a biome, and how many of those are below the sea level.
type biomeCount struct{ samples, wet int }

func (r *Report) countBiomes() map[world.Biome]*biomeCount {
	counts := map[world.Biome]*biomeCount{}
	for _, row := range r.patches {
		var count *biomeCount
		for i, p := range row {
			if i == 0 || p.biome != row[i-1].biome {
				count = cmp.Or(counts[p.biome], new(biomeCount))
				counts[p.biome] = count
			}
			count.samples++
			if r.Y == nil && p.height < r.seaLevel {
				count.wet++
			}
		}
	}
	delete(counts, world.Biome{})
	return counts
}

func (r *Report) addValues(rows [][]float64) {
	all := Range{Min: math.Inf(1), Max: math.Inf(-1)}
	var sum, count float64
	r.Values = mapRows(rows, func(v float64) *float64 {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		all.Min = min(all.Min, v)
		all.Max = max(all.Max, v)
		sum += v
		count++
		return &v
	})
	if count > 0 {
		all.Mean = sum / count
		r.Range = &all
	}
}

// Index returns the row of the sample that stands for a block, and its place in that row.
func (r *Report) Index(p geom.Pos) (row, column int32, err error) {
	column, row, ok := r.frame.index(p)
	if !ok {
		return 0, 0, fmt.Errorf("got %d,%d, want a place on the map, which has %s", p.X, p.Z, r.extent())
	}
	return row, column, nil
}

func (r *Report) extent() string {
	last := r.frame.at(r.Side, r.Side).Offset(-1, 0, -1)
	return fmt.Sprintf("x %d..%d, z %d..%d", r.Corner[0], last.X, r.Corner[1], last.Z)
}
