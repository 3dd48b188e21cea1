package diff

import (
	"slices"

	"hzsh/runtime/summary"
)

// A Verdict sums up how a placed feature differs.
type Verdict string

// The verdicts, in the order that a Report lists them.
const (
	Broken   Verdict = "broken"   // a version cannot be loaded, or fails
	Added    Verdict = "added"    // to the dimension, or to the pack
	Removed  Verdict = "removed"  // from either
	Changed  Verdict = "changed"  // it leaves other blocks, even when seeded as before
	Relisted Verdict = "relisted" // other biomes list it
	Edited   Verdict = "edited"   // its definition differs, but left the same blocks here
	Moved    Verdict = "moved"    // only its step or index differs, and so its seed
)

var verdicts = []Verdict{Broken, Added, Removed, Changed, Relisted, Edited, Moved}

// A Report is the placed features that differ between two versions.
type Report struct {
	Chunks    int64    `json:"chunks"`
	Features  []Change `json:"features"`
	Unchanged int      `json:"unchanged"`
	// NotCompared holds the features that may differ, but placed nothing in the plots of generated terrain.
	NotCompared []string        `json:"not_compared,omitempty"`
	Unloadable  []string        `json:"unloadable,omitempty"` // the features that neither version can load
	Repaired    []Cycle         `json:"repaired,omitempty"`
	Terrain     []TerrainChange `json:"terrain,omitempty"`
	Stopped     string          `json:"stopped,omitempty"` // why not every feature was compared

	onOwnTerrain bool // each version's features ran on that version's terrain
}

// A Change is one placed feature of one dimension, in both versions.
type Change struct {
	ID            string   `json:"id"`
	Verdict       Verdict  `json:"change"`
	Old           *Version `json:"old"`
	New           *Version `json:"new"`
	summary.World          // in which both were run

	// NotIn is set for what no dimension uses. It names the missing link, as in "in no biome":
	// "dimension", "biome" or, for a bare feature, "placed feature".
	NotIn string `json:"not_in,omitempty"`

	BiomesAdded   []string `json:"biomes_added,omitempty"`
	BiomesRemoved []string `json:"biomes_removed,omitempty"`
	Error         string   `json:"error,omitempty"`
}

// placedNothing reports whether both versions were run, and neither left a block.
func (c *Change) placedNothing() bool {
	return c.Old != nil && c.New != nil && c.Old.PerChunk == 0 && c.New.PerChunk == 0
}

// A Version is where a placed feature stands, and what it leaves.
type Version struct {
	Step     int              `json:"step"`
	Index    int              `json:"index"`
	Chunks   int64            `json:"chunks"`
	PerChunk float64          `json:"per_chunk"`
	Margin   float64          `json:"margin"`
	Blocks   map[string]int64 `json:"blocks"`
	Heights  string           `json:"heights"` // of those blocks, as in "-64..15"

	digest uint64 // as in stats.Report
}

// AnyBroken reports whether some feature cannot be loaded, or fails, in just one version.
func (r *Report) AnyBroken() bool {
	return slices.ContainsFunc(r.Features, func(c Change) bool { return c.Verdict == Broken })
}
