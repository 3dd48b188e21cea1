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
	"hzsh/worldgen/geom"
)

// A comparison is one run of a Request.
type comparison struct {
	old, new *workspace.Workspace
	spec     worldspec.Spec
	chunks   survey.Chunks
	pace     survey.Pace

	alone, asSaved bool

	// These are what scope finds.
	dimension, biome string // the ids of the only ones to compare, or "" for all
	isReal           bool   // the figures are to come from generated terrain
	grounds          map[string]*realGround
}

func (c *comparison) where(ws *workspace.Workspace) scenario.Request {
	return scenario.Request{Workspace: ws, Spec: c.spec, AsSaved: c.asSaved}
}

func (c *comparison) compare(ctx context.Context) (*Report, error) {
	area, err := c.chunks.About(geom.ChunkPos{}, usualChunks)
	if err != nil {
		return nil, err
	}
	v, err := c.load()
	if err != nil {
		return nil, err
	}
	if err := c.scope(ctx); err != nil {
		return nil, err
	}
	report := &Report{Chunks: area.Count, Features: []Change{}, Terrain: c.compareTerrain(ctx, v), onOwnTerrain: c.isReal}
	var pairs []*pair
	if pairs, report.Repaired, err = c.pairUp(ctx, v); err != nil {
		return nil, err
	}
	for _, p := range pairs {
		if p.unloadable() {
			report.Unloadable = append(report.Unloadable, p.name)
		}
	}
	pairs = slices.DeleteFunc(pairs, (*pair).unloadable)
	changes := c.judgeAll(ctx, pairs)
	for i, change := range changes {
		switch {
		case change.Verdict != "":
			report.Features = append(report.Features, *change)
		case pairs[i].needsRates("") && (!change.Generated || change.placedNothing()):
			report.NotCompared = append(report.NotCompared, change.ID)
		default:
			report.Unchanged++
		}
	}
	slices.SortStableFunc(report.Features, func(a, b Change) int {
		return slices.Index(verdicts, a.Verdict) - slices.Index(verdicts, b.Verdict)
	})
	if ctx.Err() != nil {
		report.Stopped = context.Cause(ctx).Error()
	}
	return report, context.Cause(ctx)
}

// judgeAll returns a change for each pair, or if ctx ends for the first few.
func (c *comparison) judgeAll(ctx context.Context, pairs []*pair) (changes []*Change) {
	var groups []*group
	for change := range survey.InOrder(ctx, c.pace.Jobs, slices.Values(pairs), c.judge) {
		if p := pairs[len(changes)]; p.needsRates(change.Verdict) {
			groups = c.join(groups, member{p, &change})
		}
		changes = append(changes, &change)
		if !c.isReal {
			c.pace.Report(100*int64(len(changes))/int64(len(pairs)), 100)
		}
	}
	c.measureGroups(ctx, groups)
	return changes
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
	where := c.where(c.new)
	goal := scenario.Goal{Purpose: scenario.Estimating}
	if p.ground != nil {
		// Solid stone shows best whether two versions differ, and the figures come later.
		where.Spec = worldspec.Spec{Seed: c.spec.Seed, Biome: c.spec.Biome, Light: c.spec.Light}
		goal.Purpose = scenario.Testing
	}
	l := p.new
	if l == nil {
		where.Workspace = c.old
		l = p.old
	}
	if p.dimension != "" {
		where.Spec.Dimension = p.dimension
	}
	inline := l.what.Meta().ID() == "" // it is written out in a biome
	if where.Spec.LeavesBiomeOpen() && len(l.biomes) > 0 {
		shared := p.sharedBiomes()
		if len(shared) > 0 && len(shared) < len(l.biomes) {
			where.Spec.Biome = shared[0]
		} else if inline || p.notIn != "" {
			where.Spec.Biome = l.biomes[0]
		}
	}
	if !inline {
		goal.Features = []codec.Definition{l.what}
		return scenario.Choose(ctx, where, goal)
	}
	s, err := scenario.Choose(ctx, where, goal)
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
	chunks := c.chunks
	if c.isReal && s.Spec.Preset != "" {
		chunks = survey.Chunks{} // those asked for are of the real world
	}
	area, err := chunks.About(s.Centre(), usualChunks)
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
	return versionOf(l, r), nil
}

// versionOf returns nil if the version lacks the feature.
func versionOf(l *listed, r *stats.Report) *Version {
	if l == nil {
		return nil
	}
	v := &Version{
		Step: l.Step, Index: l.Index, Chunks: r.Chunks, PerChunk: r.All.PerChunk, Margin: r.All.Margin,
		Blocks: map[string]int64{}, Heights: r.All.Heights(), digest: r.Digest,
	}
	for id, b := range r.Blocks {
		v.Blocks[id] = b.Total
	}
	return v
}
