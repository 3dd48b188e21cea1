package stats

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/internal/sweep"
	"hzsh/runtime/summary"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

// A Comparison says how to run two versions of some packs against each other.
type Comparison struct {
	Old, New *workspace.Workspace
	World    workspace.WorldSpec // what it leaves open is chosen to suit each feature
	// Area returns the chunks to run about a centre. That is (0, 0), unless a file gives the world.
	Area func(centre geom.ChunkPos) (workspace.Area, error)
	workspace.Pace
}

// A Verdict sums up how a placed feature differs.
type Verdict string

// The verdicts, in the order that a Difference lists them.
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

// A Difference is the placed features that differ between two versions.
type Difference struct {
	Chunks     int64    `json:"chunks"`
	Features   []Change `json:"features"`
	Unchanged  int      `json:"unchanged"`
	Unloadable []string `json:"unloadable,omitempty"` // the features that neither version can load
	Repaired   []Cycle  `json:"repaired,omitempty"`
	Stopped    string   `json:"stopped,omitempty"` // why not every feature was compared
}

// A Change is one placed feature of one dimension, in both versions.
type Change struct {
	ID            string   `json:"id"`
	Verdict       Verdict  `json:"change"`
	Old           *Version `json:"old"`
	New           *Version `json:"new"`
	summary.World          // in which both were run

	// NotIn is set for what no dimension reaches. It says what it is in none of:
	// "dimension", "biome" or, for a bare feature, "placed feature".
	NotIn string `json:"not_in,omitempty"`

	BiomesAdded   []string `json:"biomes_added,omitempty"`
	BiomesRemoved []string `json:"biomes_removed,omitempty"`
	Error         string   `json:"error,omitempty"`
}

// A Version is where a placed feature stands, and what it leaves when run alone.
type Version struct {
	Step     int              `json:"step"`
	Index    int              `json:"index"`
	PerChunk float64          `json:"per_chunk"`
	Margin   float64          `json:"margin"`
	Blocks   map[string]int64 `json:"blocks"`
	Heights  string           `json:"heights"` // of those blocks, as in "-64..15"

	digest uint64
}

// Compare runs each placed feature that may differ, alone, in both versions. If
// ctx ends, the error comes with the differences so far.
func Compare(ctx context.Context, c Comparison) (*Difference, error) {
	area, badArea := c.Area(geom.ChunkPos{})
	if badArea != nil {
		return nil, badArea
	}
	pairs, repaired, err := c.pairUp()
	if err != nil {
		return nil, err
	}
	d, done := &Difference{Chunks: area.Count, Features: []Change{}, Repaired: repaired}, int64(0)
	for _, p := range pairs {
		if p.unloadable() {
			d.Unloadable = append(d.Unloadable, p.name)
		}
	}
	pairs = slices.DeleteFunc(pairs, (*pair).unloadable)
	for change := range sweep.InOrder(ctx, c.Jobs, slices.Values(pairs), c.judge) {
		if change.Verdict == "" {
			d.Unchanged++
		} else {
			d.Features = append(d.Features, change)
		}
		if done++; c.Progress != nil {
			c.Progress(done, int64(len(pairs)))
		}
	}
	slices.SortStableFunc(d.Features, func(a, b Change) int { return slices.Index(verdicts, a.Verdict) - slices.Index(verdicts, b.Verdict) })
	if err = context.Cause(ctx); err != nil {
		d.Stopped = err.Error()
	}
	return d, err
}

func (c *Comparison) judge(ctx context.Context, p *pair) Change {
	change := Change{ID: p.name, NotIn: p.notIn, World: summary.World{Dimension: p.dimension}}
	if p.old != nil && p.new != nil {
		change.BiomesAdded, change.BiomesRemoved = without(p.new.biomes, p.old.biomes), without(p.old.biomes, p.new.biomes)
	}
	if err := c.run(ctx, p, &change); err != nil {
		change.Verdict, change.Error = Broken, err.Error()
	}
	return change
}

func (c *Comparison) run(ctx context.Context, p *pair, change *Change) error {
	oldErr, newErr := p.old.failure(), p.new.failure()
	if err := cmp.Or(p.err, labelled("new", newErr), labelled("old", oldErr)); err != nil {
		return err
	}
	both := p.old != nil && p.new != nil
	edited, moved := both && !codec.Equal(p.old.what, p.new.what), p.moved()
	relisted := len(change.BiomesAdded)+len(change.BiomesRemoved) > 0
	if both && p.sameSupport && !edited && !moved && !relisted {
		return nil
	}
	setting, err := c.suit(ctx, p)
	if err != nil {
		return err
	}
	change.World = summary.WorldOf(setting)
	change.Old, oldErr = c.measure(ctx, c.Old, setting, p.old, p.old)
	change.New, newErr = c.measure(ctx, c.New, setting, p.new, p.new)
	reseeded := change.New
	if moved && newErr == nil {
		reseeded, newErr = c.measure(ctx, c.New, setting, p.new, p.old)
	}
	switch err := cmp.Or(labelled("new", newErr), labelled("old", oldErr)); {
	case err != nil:
		return err
	case p.old == nil:
		change.Verdict = Added
	case p.new == nil:
		change.Verdict = Removed
	case reseeded.digest != change.Old.digest:
		change.Verdict = Changed
	case relisted:
		change.Verdict = Relisted
	case edited:
		change.Verdict = Edited
	case moved:
		change.Verdict = Moved
	}
	return nil
}

func labelled(version string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in the %s version: %w", version, err)
}

// suit chooses one world for both versions, in a biome that lists the feature in both if any does.
func (c *Comparison) suit(ctx context.Context, p *pair) (*workspace.Setting, error) {
	ws, l, spec := c.New, p.new, c.World
	if l == nil {
		ws, l = c.Old, p.old
	}
	spec.Dimension = cmp.Or(p.dimension, spec.Dimension)
	inline := l.what.Meta().ID() == "" // it is written out in a biome
	switch shared := p.sharedBiomes(); {
	case spec.Biome != "" || spec.HasOwnBiomes() || len(l.biomes) == 0:
	case len(shared) > 0 && len(shared) < len(l.biomes):
		spec.Biome = shared[0]
	case inline || p.notIn != "":
		spec.Biome = l.biomes[0]
	}
	if inline {
		return ws.SuitDecoration(spec, nil)
	}
	return ws.Suit(ctx, workspace.Request{What: l.what, World: spec})
}

// measure runs one version of a feature with the seed of another, or of the same.
func (c *Comparison) measure(ctx context.Context, ws *workspace.Workspace, setting *workspace.Setting, l, seededAs *listed) (*Version, error) {
	if l == nil {
		return nil, nil
	}
	spec, centre := setting.Spec, geom.ChunkPos{}
	if _, err := ws.Biome(spec.Biome); err != nil { // only the other version has it
		spec.Biome = ""
	}
	if spec.Path != "" {
		centre = setting.Chunk
	}
	w, badWorld := ws.NewWorld(spec)
	area, badArea := c.Area(centre)
	if err := cmp.Or(badWorld, badArea); err != nil {
		return nil, err
	}
	task := setting.Task()
	task.Features, task.Slot = []codec.Definition{l.what}, &seededAs.Slot
	r, err := Measure(ctx, w, Options{Task: task, Area: area, Pace: workspace.Pace{Jobs: c.Jobs}})
	if err != nil {
		return nil, err
	}
	v := &Version{l.Step, l.Index, r.All.PerChunk, r.All.Margin, map[string]int64{}, span(r.All.ByY), r.digest}
	for id, b := range r.Blocks {
		v.Blocks[id] = b.Total
	}
	return v, nil
}
