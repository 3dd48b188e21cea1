package stats

import (
	"cmp"
	"slices"
	"time"

	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/world"
)

// A Report is what a task left in an area, and how.
type Report struct {
	Chunks int64 `json:"chunks"`
	summary.World
	From    [2]int32 `json:"from"`
	To      [2]int32 `json:"to"`
	Skipped int64    `json:"skipped,omitempty"` // chunks of the area that a save does not have ready
	Stopped string   `json:"stopped,omitempty"` // why not all of the area was run

	Blocks   map[string]Blocks `json:"blocks"`
	All      Blocks            `json:"all"`
	Removed  summary.Counts    `json:"removed_by_settling"` // which Blocks and All leave out
	Features []Feature         `json:"features"`            // in the order that they run; the slowest first in a profile

	// The maps go by z and then x. ByColumn has the blocks in each column of a
	// chunk, and ByArea the blocks per chunk in up to 16 by 16 parts of the area.
	ByColumn [][]int64   `json:"by_column"`
	ByArea   [][]float64 `json:"by_area"`

	Digest uint64 `json:"-"` // is the same for two runs that leave the same blocks

	profiled bool
}

// Blocks counts the positions that ended up as a block and did not start as the
// same state.
type Blocks struct {
	Total    int64            `json:"total"`
	PerChunk float64          `json:"per_chunk"`
	Margin   float64          `json:"margin"`  // of PerChunk either way, at 95% confidence
	Exposed  float64          `json:"exposed"` // the share that touched air when written
	ByY      map[int32]int64  `json:"by_y"`
	ByBiome  map[string]int64 `json:"by_biome"`
}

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

	Cost *Cost `json:"cost,omitempty"` // in a profile only
}

// Cost is what a feature takes.
type Cost struct {
	Reads        int64   `json:"reads"`
	Microseconds float64 `json:"microseconds_per_chunk"`
}

func newReport(c *counts, in *workspace.World, options *Options, spent map[rootKey]time.Duration) *Report {
	w := in.Blocks()
	area := options.Area
	minY := w.Dimension().MinY
	r := &Report{
		Chunks: c.chunks, World: summary.WorldOf(in),
		From: [2]int32{area.Min.X, area.Min.Z}, To: [2]int32{area.Max.X, area.Max.Z},
		Blocks: map[string]Blocks{}, Removed: summary.Counts{}, Features: []Feature{},
		profiled: options.Profile, Digest: c.digest,
	}
	all := blockCounts{byY: make([]int64, w.Dimension().Height), byBiome: map[world.Biome]*int64{}}
	for b, counted := range c.blocks {
		all.add(counted)
		if counted.removed > 0 {
			r.Removed[b.Name()] = counted.removed
		}
		if counted.total != 0 {
			r.Blocks[b.Name()] = counted.report(c.chunks, minY)
		}
	}
	if options.Blocks != nil { // a block that was asked for is an answer even at zero
		for b := range options.Blocks.All() {
			r.Blocks[b.Name()] = c.block(b, 0).report(c.chunks, minY)
		}
	}
	all.squares = c.all.squares
	r.All = all.report(c.chunks, minY)

	// A count of certain blocks in a whole decoration lists only the features that wrote them.
	listAll := options.Profile || options.Blocks == nil || len(options.Task.Features) > 0
	for key, counted := range c.features {
		f := counted.report(key)
		if options.Profile {
			f.Cost = &Cost{counted.reads, float64(spent[key]) / float64(time.Microsecond)}
		}
		if listAll || f.Written > 0 {
			r.Features = append(r.Features, f)
		}
	}
	slices.SortFunc(r.Features, compareFeatures)
	r.fillMaps(c, area)
	return r
}

func compareFeatures(a, b Feature) int {
	if a.Cost != nil && a.Cost.Microseconds != b.Cost.Microseconds {
		return cmp.Compare(b.Cost.Microseconds, a.Cost.Microseconds)
	}
	return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Index, b.Index), cmp.Compare(a.ID, b.ID),
		cmp.Compare(a.Attempts, b.Attempts), cmp.Compare(a.Written, b.Written))
}

// fillMaps sets ByColumn and ByArea.
func (r *Report) fillMaps(c *counts, area survey.Area) {
	width := cellOf(area.Max.X, area.Min.X, area.Max.X) + 1
	depth := cellOf(area.Max.Z, area.Min.Z, area.Max.Z) + 1
	for _, row := range c.inChunk {
		r.ByColumn = append(r.ByColumn, row[:])
	}
	for _, row := range c.inArea[:depth] {
		var means []float64
		for _, cell := range row[:width] {
			means = append(means, ratio(cell.blocks, cell.chunks))
		}
		r.ByArea = append(r.ByArea, means)
	}
}

func (b *blockCounts) report(chunks int64, minY int32) Blocks {
	r := Blocks{
		Total:    b.total,
		PerChunk: ratio(b.total, chunks),
		Margin:   margin(b.total, b.squares, chunks),
		Exposed:  ratio(b.exposed, b.written),
		ByY:      map[int32]int64{},
		ByBiome:  map[string]int64{},
	}
	for i, n := range b.byY {
		if n != 0 {
			r.ByY[minY+int32(i)] = n
		}
	}
	for biome, n := range b.byBiome {
		if *n != 0 {
			r.ByBiome[biome.String()] = *n
		}
	}
	return r
}

func (c *featureCounts) report(key rootKey) Feature {
	f := Feature{
		ID: c.name, Step: key.step, Index: key.index, Attempts: c.attempts, Written: c.written, FarWrites: c.farWrites,
		OriginsByY: c.originsByY, PlacementsByY: c.placementsByY, BySize: c.bySize,
	}
	for _, n := range c.originsByY {
		f.Origins += n
	}
	var blocks int64
	for size, n := range c.bySize {
		f.Placements += n
		blocks += int64(size) * n
	}
	f.SuccessRate = ratio(f.Placements, f.Attempts)
	f.MeanSize = ratio(blocks, f.Placements)
	return f
}
