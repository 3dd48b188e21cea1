package census

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"hzsh/worldgen/block"
)

// Figures are what some chunks hold.
type Figures struct {
	Chunks int64             `json:"chunks"`
	Blocks map[string]Blocks `json:"blocks"`
	All    Blocks            `json:"all"`

	minY      int32
	mined     []float64 // by level, from minY
	hasMargin bool
}

// Blocks are the figures of one block, or of all that were counted.
type Blocks struct {
	Total    int64            `json:"total"`
	PerChunk float64          `json:"per_chunk"`
	Margin   float64          `json:"margin"`  // of PerChunk either way, at 95% confidence
	Exposed  float64          `json:"exposed"` // the share that touches air
	BestY    *int32           `json:"best_y"`  // the level that has the most; nil if there are none
	ByY      map[int32]int64  `json:"by_y"`
	ByBiome  map[string]int64 `json:"by_biome"`
	// PerThousand has the blocks among 1,000 that are mined at each level.
	PerThousand map[int32]float64 `json:"per_1000_by_y"`

	levels map[int32]float64 // ByY before rounding
}

// HasMargin reports whether there were samples enough to tell how they vary. If not, the margins are 0.
func (f Figures) HasMargin() bool { return f.hasMargin }

// Figures is Estimate for a tally whose samples are all of one kind.
func (t *Tally) Figures(wanted *block.Set) Figures { return Estimate([]*Tally{t}, 0, wanted) }

// Estimate joins the tallies of some kinds of ground. Each must have been scaled to that
// kind's share of the chunks. Sites is the number of places from which the shares were
// estimated, or 0. The wanted blocks, which may be nil, have figures even if none was found.
func Estimate(tallies []*Tally, sites int, wanted *block.Set) Figures {
	height := len(tallies[0].mined)
	sum := &Tally{minY: tallies[0].minY, mined: make([]float64, height), bedrock: make([]float64, height)}
	hasMargin := false
	for _, t := range tallies {
		sum.Add(t, 1)
		hasMargin = hasMargin || t.Samples() > 1
	}
	if wanted != nil {
		for b := range wanted.All() {
			sum.Of(b)
		}
	}
	marginOf := func(pick func(*Tally) stratum) float64 {
		var strata []stratum
		for _, t := range tallies {
			strata = append(strata, pick(t))
		}
		return margin(strata, sites)
	}
	f := Figures{Chunks: Round(sum.Chunks), Blocks: map[string]Blocks{}, minY: sum.minY, mined: sum.mined, hasMargin: hasMargin}
	all := sum.newCount()
	for b, c := range sum.blocks {
		all.add(c, 1)
		if c.Total != 0 || wanted != nil && wanted.HasBlock(b) {
			f.Blocks[b.Name()] = sum.figuresOf(c, marginOf(func(t *Tally) stratum { return t.stratumOf(b) }))
		}
	}
	f.All = sum.figuresOf(all, marginOf((*Tally).stratumOfAll))
	return f
}

func (t *Tally) figuresOf(c *Count, margin float64) Blocks {
	b := Blocks{
		Total:       Round(c.Total),
		PerChunk:    ratio(c.Total, t.Chunks),
		Margin:      margin,
		Exposed:     ratio(c.Exposed, c.Inspected),
		PerThousand: map[int32]float64{},
		levels:      map[int32]float64{},
	}
	for i, n := range c.byY {
		if n != 0 {
			y := t.minY + int32(i)
			b.levels[y] = n
			b.PerThousand[y] = perThousand(n, t.mined[i])
		}
	}
	b.ByY = RoundAll(b.levels)
	byBiome := map[string]float64{}
	for biome, n := range c.byBiome {
		byBiome[biome.String()] = *n
	}
	b.ByBiome = RoundAll(byBiome)
	if c.Total > 0 {
		b.BestY = new(t.minY + int32(t.bestLevel(c.byY)))
	}
	return b
}

// perThousand is at most 1,000, even for a block such as water, which is not mined.
func perThousand(blocks, mined float64) float64 { return 1000 * ratio(blocks, max(mined, blocks)) }

// Round returns the whole number nearest to a count.
func Round(n float64) int64 { return int64(math.Round(n)) }

// RoundAll rounds counts so that they still add up to their total, and leaves out zeros.
func RoundAll[K int32 | string](counts map[K]float64) map[K]int64 {
	rounded := map[K]int64{}
	var sum float64
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		before := Round(sum)
		sum += counts[key]
		if n := Round(sum) - before; n != 0 {
			rounded[key] = n
		}
	}
	return rounded
}

// Heights returns the lowest and highest level that has any of the blocks, as in "-64..15".
func (b Blocks) Heights() string { return Span(b.levels) }

// Span returns the lowest and highest key, as in "-64..15".
func Span[N int64 | float64](m map[int32]N) string {
	keys := slices.Sorted(maps.Keys(m))
	if len(keys) == 0 {
		return ""
	}
	return fmt.Sprintf("%d..%d", keys[0], keys[len(keys)-1])
}
