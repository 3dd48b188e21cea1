// Package stats is the operation behind hzsh stats and stats(): it runs features
// in many chunks, and counts what they leave once the chunks have settled.
//
// It measures in two ways. On generated terrain, a Sample finishes plots of chunks with all
// the biomes' features, and counts the blocks in them as they would be in a save. Unless an
// area is given, the plots are scattered over the world, and the interval goes by plots.
//
// In any other world, Measure runs the features over one area. No position is kept. A meter
// on each core adds every write to whole sums, and takes it off again if the block is replaced.
// So memory does not grow with the area, and the order of the chunks does not show in the report.
//
// Two things are built on those. If a rate is zero, a second run finds out why; see zero.go.
// And a profile that names no feature ranks those of the user's packs; see ranking.go.
package stats

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"hzsh/runtime/lookup"
	"hzsh/runtime/request"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// usualChunks is the size of an area, unless the request gives one or it would take long.
const usualChunks = 1024

// A Request asks what some features leave in many chunks.
type Request struct {
	Where    scenario.Request
	Features []codec.Definition // none for those of the world's biomes
	Chunks   survey.Chunks
	Blocks   []string // the only blocks and #tags to count; none for all
	// Profile also counts reads, and times the features. If the request names no feature,
	// block, world or place, those are all the features of its packs, each in its own biomes.
	Profile bool
	// Precision, unless 0, has the sample grow until its margin is that share of its mean.
	// A number of Chunks is then the most to take.
	Precision float64
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("stats", r.Features...)
	r.Chunks.AddTo(c)
	c.Text("block", r.Blocks...)
	c.Switch("profile", r.Profile)
	if r.Precision != 0 {
		c.Text("precision", fmt.Sprintf("%.6g%%", 100*r.Precision))
	}
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	scenario *scenario.Scenario
	request  Request
	options  Options
	sample   *Sample  // in place of options, on generated terrain
	ranking  *ranking // in place of all the rest
}

// Assumed says in one line what was chosen. It is "" if there is nothing to say.
func (p *Plan) Assumed() string {
	if p.ranking != nil {
		return "ranking the features of the packs; --dimension or --biome ranks all that run there"
	}
	return p.scenario.AssumedWorld()
}

// Plan checks the request, and chooses what it leaves open.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	registry, err := r.Where.Packs().Registry()
	if err != nil {
		return nil, err
	}
	if r.Precision < 0 || r.Precision >= 1 || math.IsNaN(r.Precision) {
		return nil, request.BadArg("precision", "got %.6g%%, want above 0%% and below 100%%", 100*r.Precision)
	}
	if r.Precision != 0 && r.Chunks.NamesArea() {
		return nil, request.BadArg("precision", "got an area too, want chunks that can be added to")
	}
	if r.ranksPacks() {
		if k := newRanking(r, registry); k != nil {
			return &Plan{ranking: k}, nil
		}
	}
	blocks, err := blockSet(registry, r.Blocks)
	if err != nil {
		return nil, request.BadArg("block", "%w", err)
	}
	goal := scenario.Goal{Purpose: scenario.Measuring, Features: r.Features, Blocks: blocks, NamesArea: r.Chunks.NamesArea()}
	s, err := scenario.Choose(ctx, r.Where, goal)
	if err != nil {
		return nil, err
	}
	p := &Plan{scenario: s, request: r, options: Options{Task: s.Task(ctx), Blocks: blocks, Profile: r.Profile}}
	usual := int32(usualChunks)
	if r.Chunks.IsZero() && !p.options.Task.Scripted(s.World) { // a user's function would notice the trial
		usual = affordableChunks(ctx, s.World, p.options.Task, s.Centre())
	}
	if p.options.Area, err = r.Chunks.About(s.Centre(), usual); err != nil {
		return nil, err
	}
	if s.Ground != nil {
		p.sample = p.newSample(usual)
	}
	return p, nil
}

// newSample is given how many chunks are affordable.
func (p *Plan) newSample(affordable int32) *Sample {
	s, r := p.scenario, p.request
	run := Run{World: s.World, Task: p.options.Task, Subjects: []Subject{{r.Features, p.options.Blocks}}}
	sample := &Sample{
		Runs: []Run{run}, Ground: *s.Ground, Likely: s.Likely,
		Chunks: r.Chunks.Number(), Work: UsualWork, Precision: r.Precision, Profile: r.Profile,
	}
	if affordable < usualChunks {
		sample.Chunks = int64(affordable / 4) // the neighbours of a plot are decorated too
	}
	if r.Chunks.NamesArea() || s.NamesPlace() {
		sample.Area = &p.options.Area
	}
	return sample
}

// Run measures. If a chunk fails or ctx ends, the error comes with a report of the chunks so far.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	if p.ranking != nil {
		return p.ranking.run(ctx, pace)
	}
	if p.request.Profile {
		return p.measureEnough(ctx, pace, nil)
	}
	var watcher *funnelWatcher
	if p.options.Task.Scripted(p.scenario.World) { // a user's function would notice a second run
		watcher = newFunnelWatcher(p.scenario.World, p.request.Features)
	}
	report, err := p.measureEnough(ctx, pace, watcher)
	if err != nil {
		return report, err
	}
	return report, p.explainZeros(ctx, report, watcher)
}

// measureEnough measures as many chunks as the request asks for, or its precision needs.
func (p *Plan) measureEnough(ctx context.Context, pace survey.Pace, watcher *funnelWatcher) (*Report, error) {
	r := p.request
	if r.Precision == 0 || p.sample != nil && p.sample.Area == nil {
		return p.measure(ctx, p.options.Area, pace, watcher)
	}
	// A square cannot be added to, so each larger one is measured from the start.
	limit := cmp.Or(r.Chunks.Number(), survey.MaxChunks)
	for count := min(usualChunks/4, limit); ; {
		chunks, _ := survey.NumberOfChunks(count)
		area, err := chunks.About(p.scenario.Centre(), 0)
		if err != nil {
			return nil, err
		}
		report, err := p.measure(ctx, area, pace, watcher)
		if err != nil {
			return report, err
		}
		report.Precision = r.Precision
		needed := report.neededFor(r.Precision)
		if needed <= report.Chunks || count == limit || report.Skipped > 0 {
			return report, nil
		}
		count = min(max(needed, 2*count), 16*count, limit)
	}
}

// measure measures an area, unless the plan scatters its plots. The watcher may be nil.
func (p *Plan) measure(ctx context.Context, area survey.Area, pace survey.Pace, watcher *funnelWatcher) (*Report, error) {
	if watcher != nil {
		pace.Jobs = 1
		pace.Once = true
	}
	if p.sample == nil {
		options := p.options
		options.Area = area
		options.Pace = pace
		options.watcher = watcher
		return Measure(ctx, p.scenario.World, options)
	}
	sample := *p.sample
	sample.Pace = pace
	sample.watcher = watcher
	if sample.Area != nil {
		sample.Area = &area
	}
	reports, err := sample.Measure(ctx)
	if reports == nil {
		return nil, err
	}
	return reports[0], err
}

// blockSet returns the blocks that some ids and #tags name, or nil for no names.
func blockSet(registry *datapack.Registry, names []string) (*block.Set, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var all []string
	for _, name := range names {
		ids, err := blockIDs(registry, name)
		if err != nil {
			return nil, err
		}
		all = append(all, ids...)
	}
	return lookup.BlockSet(all), nil
}

func blockIDs(registry *datapack.Registry, name string) ([]string, error) {
	id, err := resource.Parse(name)
	if err != nil {
		return nil, err
	}
	if id.Tag {
		return registry.Tag(datapack.Blocks, id.Full())
	}
	err = registry.Exists(datapack.Blocks, id.Full())
	if err != nil && registry.Has(datapack.PlacedFeatures, id.Full()) {
		err = fmt.Errorf("%s is a placed feature, want a block; to measure it, give it as the first argument", id.Full())
	}
	return []string{id.Full()}, err
}

// affordableChunks returns how many chunks of a task take a moment, and at most
// the usual number. It goes by the attempts in one chunk, not by the clock, so that
// the answer is the same on any machine.
func affordableChunks(ctx context.Context, w *workspace.World, task survey.Task, chunk geom.ChunkPos) int32 {
	const mostAttempts, fewestChunks = 1 << 23, 4
	task.Amid = false
	report, _ := Measure(ctx, w, Options{Task: task, Area: survey.Square(chunk, 1)})
	if report == nil {
		return usualChunks // the real run meets the same failure
	}
	attempts := int64(1)
	for _, f := range report.Features {
		attempts += f.Attempts
	}
	return int32(min(max(mostAttempts/attempts, fewestChunks), usualChunks))
}
