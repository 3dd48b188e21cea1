package diff

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/scenario"
	"hzsh/runtime/stats"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
)

// A comparison is one run of a Request.
type comparison struct {
	old, new *workspace.Workspace
	spec     worldspec.Spec
	chunks   survey.Chunks
	pace     survey.Pace

	// ground is the new version's terrain if the world is generated, and else nil.
	ground *generator.Terrain
}

func (c *comparison) compare(ctx context.Context) (*Report, error) {
	area, err := c.chunks.About(geom.ChunkPos{}, usualChunks)
	if err != nil {
		return nil, err
	}
	report := &Report{Chunks: area.Count, Features: []Change{}}
	pairs, err := c.pairUp(report)
	if err != nil {
		return nil, err
	}
	for _, p := range pairs {
		if p.unloadable() {
			report.Unloadable = append(report.Unloadable, p.name)
		}
	}
	pairs = slices.DeleteFunc(pairs, (*pair).unloadable)
	for change := range survey.InOrder(ctx, c.pace.Jobs, slices.Values(pairs), c.judge) {
		switch {
		case change.Verdict != "":
			report.Features = append(report.Features, change)
		case c.ground != nil && change.placedNothing():
			report.NotCompared = append(report.NotCompared, change.ID)
		default:
			report.Unchanged++
		}
		c.pace.Report(int64(report.Unchanged+len(report.Features)+len(report.NotCompared)), int64(len(pairs)))
	}
	slices.SortStableFunc(report.Features, func(a, b Change) int {
		return slices.Index(verdicts, a.Verdict) - slices.Index(verdicts, b.Verdict)
	})
	if ctx.Err() != nil {
		report.Stopped = context.Cause(ctx).Error()
	}
	return report, context.Cause(ctx)
}

// judge returns a change with no verdict for a pair that does not differ.
func (c *comparison) judge(ctx context.Context, p *pair) Change {
	change := Change{ID: p.name, NotIn: p.notIn, World: summary.World{Dimension: p.dimension}}
	if p.old != nil && p.new != nil {
		change.BiomesAdded = without(p.new.biomes, p.old.biomes)
		change.BiomesRemoved = without(p.old.biomes, p.new.biomes)
	}
	if err := c.run(ctx, p, &change); err != nil {
		change.Verdict = Broken
		change.Error = err.Error()
	}
	return change
}

func (c *comparison) run(ctx context.Context, p *pair, change *Change) error {
	if err := cmp.Or(p.err, labelled("new", p.new.failure()), labelled("old", p.old.failure())); err != nil {
		return err
	}
	inBoth := p.old != nil && p.new != nil
	edited := inBoth && !codec.Equal(p.old.what, p.new.what)
	relisted := len(change.BiomesAdded)+len(change.BiomesRemoved) > 0
	if inBoth && p.sameSupport && !edited && !p.moved() && !relisted {
		return nil
	}
	s, err := c.choose(ctx, p)
	if err != nil {
		return err
	}
	change.World = summary.WorldOf(s.World)
	var oldErr, newErr error
	change.Old, oldErr = c.measure(ctx, c.old, s, p.old, p.old)
	change.New, newErr = c.measure(ctx, c.new, s, p.new, p.new)
	seededAsBefore := change.New
	if p.moved() && newErr == nil {
		seededAsBefore, newErr = c.measure(ctx, c.new, s, p.new, p.old)
	}
	if err := cmp.Or(labelled("new", newErr), labelled("old", oldErr)); err != nil {
		return err
	}
	switch {
	case p.old == nil:
		change.Verdict = Added
	case p.new == nil:
		change.Verdict = Removed
	case seededAsBefore.digest != change.Old.digest:
		change.Verdict = Changed
	case relisted:
		change.Verdict = Relisted
	case edited:
		change.Verdict = Edited
	case p.moved():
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

// choose finds one world for both versions, in a biome that lists the feature in both if any does.
func (c *comparison) choose(ctx context.Context, p *pair) (*scenario.Scenario, error) {
	where := scenario.Request{Workspace: c.new, Spec: c.spec}
	l := p.new
	if l == nil {
		where.Workspace = c.old
		l = p.old
	}
	if p.dimension != "" {
		where.Spec.Dimension = p.dimension
	}
	if c.ground != nil {
		where.Chunk = &geom.ChunkPos{} // the area lies about it, so a search for another would only make terrain
	}
	inline := l.what.Meta().ID() == "" // it is written out in a biome
	if c.spec.LeavesBiomeOpen() && len(l.biomes) > 0 {
		shared := p.sharedBiomes()
		if len(shared) > 0 && len(shared) < len(l.biomes) {
			where.Spec.Biome = shared[0]
		} else if inline || p.notIn != "" {
			where.Spec.Biome = l.biomes[0]
		}
	}
	if !inline {
		return scenario.Choose(ctx, where, scenario.Goal{Features: []codec.Definition{l.what}})
	}
	s, err := scenario.Choose(ctx, where, scenario.Goal{})
	if err != nil {
		return nil, err
	}
	s.Features = []scenario.Feature{{What: l.what}}
	return s, nil
}

// measure runs one version of a feature with the seed of another, or of the same.
func (c *comparison) measure(ctx context.Context, ws *workspace.Workspace, s *scenario.Scenario, l, seededAs *listed) (*Version, error) {
	if l == nil {
		return nil, nil
	}
	spec := s.Spec
	if _, err := ws.Biome(spec.Biome); err != nil { // only the other version has it
		spec.Biome = ""
	}
	w, err := spec.Build(ws)
	if err != nil {
		return nil, err
	}
	area, err := c.chunks.About(s.Centre(), usualChunks)
	if err != nil {
		return nil, err
	}
	task := s.Task(ctx)
	task.Features[0].What = l.what
	task.Features[0].Slot = seededAs.Slot
	r, err := stats.Measure(ctx, w, stats.Options{Task: task, Area: area, Pace: survey.Pace{Jobs: c.pace.Jobs}})
	if err != nil {
		return nil, err
	}
	v := &Version{
		Step: l.Step, Index: l.Index, PerChunk: r.All.PerChunk, Margin: r.All.Margin,
		Blocks: map[string]int64{}, Heights: r.All.Heights(), digest: r.Digest,
	}
	for id, b := range r.Blocks {
		v.Blocks[id] = b.Total
	}
	return v, nil
}
