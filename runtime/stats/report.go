package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"hzsh/runtime/census"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
)

// A Report is what some features left in many chunks, and how.
//
// If its plots were scattered, they are weighted. Each total is then what that many chunks
// of the world hold, by the sample, and not what those very chunks did.
type Report struct {
	census.Figures
	summary.World
	From      [2]int32   `json:"from"`
	To        [2]int32   `json:"to"`
	Plots     int64      `json:"plots"`               // the samples that the margins go by
	Scattered *Scattered `json:"scattered,omitempty"` // nil if all the chunks From and To were run
	Alone     bool       `json:"alone,omitempty"`     // the biomes' other features did not run
	Precision float64    `json:"precision,omitempty"` // that was asked for, as a share of the mean
	Skipped   int64      `json:"skipped,omitempty"`   // chunks of the area that a save does not have ready
	Stopped   string     `json:"stopped,omitempty"`   // why not all of the area was run

	Removed  summary.Counts `json:"removed_by_settling"` // which Blocks and All leave out
	Features []Feature      `json:"features"`            // in the order that they run; the slowest first in a profile
	Sources  []Source       `json:"sources,omitempty"`   // of the blocks, the greatest first; on generated terrain only

	WhyZero   []Zero     `json:"why_zero,omitempty"`   // of each feature or block that was asked for, and left nothing
	NotRanked []Omission `json:"not_ranked,omitempty"` // in a profile of all the packs' features

	// The maps go by z and then x. ByColumn has the blocks in each column of a chunk,
	// and ByArea the blocks per chunk in up to 16 by 16 parts of the area, if there is one.
	ByColumn [][]int64   `json:"by_column"`
	ByArea   [][]float64 `json:"by_area"`

	Digest uint64 `json:"-"` // is the same for two runs that leave the same blocks

	area      survey.Area // zero if the plots were scattered
	profiled  bool
	isRanking bool // it joins the profiles of several places, and of their blocks has only the total
	ofBlocks  bool // certain blocks were asked for
}

// Scattered says over what the plots were scattered.
type Scattered struct {
	Biomes []string `json:"biomes,omitempty"` // none for the whole dimension
	Share  float64  `json:"share"`            // of the dimension's chunks, those that have one of them
}

// A Source is a feature that left some of the blocks, or the terrain.
type Source struct {
	ID       string  `json:"id"` // or Terrain
	Total    int64   `json:"total"`
	PerChunk float64 `json:"per_chunk"`
}

// Terrain is the ID of the Source of the blocks that no feature placed.
const Terrain = "terrain"

// A Feature is the part that one outermost feature played, over all the chunks.
type Feature struct {
	ID    string `json:"id"`
	Step  int32  `json:"step"`
	Index int32  `json:"index"`

	Attempts    int64   `json:"attempts"`     // the most positions at any point in its chain of modifiers
	Origins     int64   `json:"origins"`      // those that got through to the feature
	Placements  int64   `json:"placements"`   // those at which it counted as placed
	SuccessRate float64 `json:"success_rate"` // placements for each attempt
	Written     int64   `json:"written"`      // writes of another block, whatever came later
	MeanSize    float64 `json:"mean_size"`    // such writes for each placement
	FarWrites   int64   `json:"far_writes"`

	OriginsByY    map[int32]int64 `json:"origins_by_y"`
	PlacementsByY map[int32]int64 `json:"placements_by_y"`
	BySize        map[int32]int64 `json:"by_size"`

	Cost  *Cost  `json:"cost,omitempty"` // in a profile only
	Where *Where `json:"where,omitzero"` // in a profile of all the packs' features only

	def codec.Definition

	// The text gives these, since a rare feature's totals may be rounded to nothing.
	origins, placements, written float64
	sizes                        string
}

// Cost is what a feature takes.
type Cost struct {
	Reads        int64   `json:"reads"`
	Microseconds float64 `json:"microseconds_per_chunk"`
}

// newReport joins the counts of some strata, as census.Estimate does.
func newReport(strata []*counts, sites int, in *workspace.World, subject Subject, profile bool) *Report {
	sum := newCounts(in.Blocks().Dimension())
	var tallies []*census.Tally
	for _, c := range strata {
		sum.add(c, 1)
		tallies = append(tallies, c.Tally)
	}
	r := &Report{
		Figures: census.Estimate(tallies, sites, subject.Blocks), World: summary.WorldOf(in), Plots: sum.Samples(),
		Removed: summary.Counts{}, Features: []Feature{}, ByArea: [][]float64{},
		profiled: profile, ofBlocks: subject.Blocks != nil, Digest: sum.digest,
	}
	for b, n := range sum.removed {
		if n > 0 {
			r.Removed[b.Name()] = max(census.Round(n), 1)
		}
	}
	// A count of certain blocks in a whole decoration lists only the features that wrote them.
	listAll := profile || subject.Blocks == nil || len(subject.Features) > 0
	for key, counted := range sum.features {
		f := counted.report(key)
		if profile {
			f.Cost = &Cost{census.Round(counted.reads), counted.microseconds / sum.Chunks}
		}
		if listAll || counted.written > 0 {
			r.Features = append(r.Features, f)
		}
	}
	slices.SortFunc(r.Features, compareFeatures)
	for _, row := range sum.inChunk {
		var blocks []int64
		for _, n := range row {
			blocks = append(blocks, census.Round(n))
		}
		r.ByColumn = append(r.ByColumn, blocks)
	}
	return r
}

func compareFeatures(a, b Feature) int {
	if a.Cost != nil && a.Cost.Microseconds != b.Cost.Microseconds {
		return cmp.Compare(b.Cost.Microseconds, a.Cost.Microseconds)
	}
	return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Index, b.Index), cmp.Compare(a.ID, b.ID),
		cmp.Compare(a.Attempts, b.Attempts), cmp.Compare(a.Written, b.Written))
}

// setArea says which chunks were run, and maps them.
func (r *Report) setArea(area survey.Area, c *counts) {
	r.area = area
	r.From = [2]int32{area.Min.X, area.Min.Z}
	r.To = [2]int32{area.Max.X, area.Max.Z}
	width := cellOf(area.Max.X, area.Min.X, area.Max.X) + 1
	depth := cellOf(area.Max.Z, area.Min.Z, area.Max.Z) + 1
	for _, row := range c.inArea[:depth] {
		var means []float64
		for _, cell := range row[:width] {
			means = append(means, ratio(cell.blocks, cell.chunks))
		}
		r.ByArea = append(r.ByArea, means)
	}
}

// setSources says who left the blocks of some strata.
func (r *Report) setSources(strata []*counts) {
	left := map[string]float64{}
	for _, c := range strata {
		left[Terrain] += c.ofTerrain
		// A name may have several keys. Their order must not show in the last bits of its sum.
		for _, key := range slices.SortedFunc(maps.Keys(c.features), c.compareKeys) {
			left[c.features[key].name] += c.features[key].left
		}
	}
	totals := census.RoundAll(left)
	for id, n := range left {
		if n > 0 {
			r.Sources = append(r.Sources, Source{id, totals[id], n / float64(r.Chunks)})
		}
	}
	slices.SortFunc(r.Sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(b.PerChunk, a.PerChunk), cmp.Compare(a.ID, b.ID))
	})
}

func (c *counts) compareKeys(a, b rootKey) int {
	return cmp.Or(cmp.Compare(a.step, b.step), cmp.Compare(a.index, b.index), cmp.Compare(c.features[a].left, c.features[b].left))
}

// neededFor returns about how many chunks would bring the margin down to a share of the mean.
func (r *Report) neededFor(precision float64) int64 {
	const giveUp = 1 << 12 // chunks in which nothing was found
	if r.All.PerChunk == 0 {
		return giveUp
	}
	excess := r.All.Margin / (precision * r.All.PerChunk)
	if excess <= 1 {
		return r.Chunks
	}
	return int64(min(math.Ceil(1.1*excess*excess*float64(r.Chunks)), survey.MaxChunks))
}

func (c *featureCounts) report(key rootKey) Feature {
	f := Feature{
		ID: c.name, Step: key.step, Index: key.index,
		Attempts: census.Round(c.attempts), Written: census.Round(c.written), FarWrites: int64(math.Ceil(c.farWrites)),
		OriginsByY:    census.RoundAll(c.originsByY),
		PlacementsByY: census.RoundAll(c.placementsByY),
		BySize:        census.RoundAll(c.bySize),
		sizes:         census.Span(c.bySize),
		def:           key.def,
		written:       c.written,
	}
	for _, y := range slices.Sorted(maps.Keys(c.originsByY)) {
		f.origins += c.originsByY[y]
	}
	var blocks float64
	for _, size := range slices.Sorted(maps.Keys(c.bySize)) {
		f.placements += c.bySize[size]
		blocks += float64(float64(size) * c.bySize[size])
	}
	f.Origins = census.Round(f.origins)
	f.Placements = census.Round(f.placements)
	f.SuccessRate = ratio(f.placements, c.attempts)
	f.MeanSize = ratio(blocks, f.placements)
	return f
}
