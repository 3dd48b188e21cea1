// Package stats is the operation behind hzsh stats and stats(): it runs features
// in many chunks, and counts what they leave once the chunks have settled.
//
// No position is kept. A meter on each core adds every write to sums of integers,
// and takes it off again if the block is replaced. So memory does not grow with the
// area, and the order of the chunks does not show in the report.
package stats

import (
	"context"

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

// usualChunks is the size of the sample, unless the request gives one or it would take long.
const usualChunks = 1024

// A Request asks what some features leave in many chunks.
type Request struct {
	Where    scenario.Request
	Features []codec.Definition // none for those of the world's biomes
	Chunks   survey.Chunks
	Blocks   []string // the only blocks and #tags to count; none for all
	Profile  bool     // also count reads, and time the features
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("stats", r.Features...)
	c.Text("chunks", r.Chunks.String())
	c.Text("block", r.Blocks...)
	c.Switch("profile", r.Profile)
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	Scenario *scenario.Scenario
	options  Options
}

// Plan checks the request, and chooses what it leaves open.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	registry, err := r.Where.Packs().Registry()
	if err != nil {
		return nil, err
	}
	blocks, err := blockSet(registry, r.Blocks)
	if err != nil {
		return nil, &request.ArgError{Name: "block", Err: err}
	}
	s, err := scenario.Choose(ctx, r.Where, scenario.Goal{Features: r.Features, Blocks: blocks})
	if err != nil {
		return nil, err
	}
	options := Options{Task: s.Task(ctx), Blocks: blocks, Profile: r.Profile}
	sample := int32(usualChunks)
	if r.Chunks.IsZero() && !options.Task.Scripted(s.World) { // a user's function would notice the trial
		sample = affordableChunks(ctx, s.World, options.Task, s.Centre())
	}
	options.Area, err = r.Chunks.About(s.Centre(), sample)
	if err != nil {
		return nil, err
	}
	return &Plan{s, options}, nil
}

// Run is Measure for the plan.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	options := p.options
	options.Pace = pace
	return Measure(ctx, p.Scenario.World, options)
}

// blockSet returns the blocks that some ids and #tags name, or nil for no names.
func blockSet(registry *datapack.Registry, names []string) (*block.Set, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var blocks []block.Block
	for _, name := range names {
		ids, err := blockIDs(registry, name)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			if b, known := block.Lookup(id); known {
				blocks = append(blocks, b)
			}
		}
	}
	return new(block.NewSet(blocks...)), nil
}

func blockIDs(registry *datapack.Registry, name string) ([]string, error) {
	id, err := resource.Parse(name)
	if err != nil {
		return nil, err
	}
	if id.Tag {
		return registry.Tag(datapack.Blocks, id.Full())
	}
	return []string{id.Full()}, registry.Exists(datapack.Blocks, id.Full())
}

// affordableChunks returns how many chunks of a task take a moment, and at most
// the usual number. It goes by the attempts in one chunk, not by the clock, so that
// the answer is the same on any machine.
func affordableChunks(ctx context.Context, w *workspace.World, task survey.Task, chunk geom.ChunkPos) int32 {
	const mostAttempts, fewestChunks = 1 << 23, 4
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
