// Package decoration is the operation behind hzsh decorate and world.decorate: it
// gives some chunks the features of their biomes, and keeps them.
package decoration

import (
	"context"
	"fmt"

	"hzsh/runtime/explain"
	"hzsh/runtime/scenario"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// usualChunks is the size of the area, unless the request gives one.
const usualChunks = 16

// A Request asks for some chunks to be decorated.
type Request struct {
	Where  scenario.Request
	Chunks survey.Chunks
	Steps  []int    // the only steps to run; nil for all
	Only   []string // the only placed features to run, which keep their seeds; nil for all
	Settle bool     // then do what the game does when the chunks first tick

	// Only a script can give these.
	List          []geom.ChunkPos // unless nil, the chunks, in place of Chunks
	Ordered       bool            // take the List in its order, and not by x and then z
	OwnBiomesOnly bool            // see survey.DecorateOptions
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("decorate")
	if !r.Settle || r.List != nil || r.OwnBiomesOnly {
		c.Impossible()
	}
	r.Chunks.AddTo(c)
	for _, step := range r.Steps {
		c.Text("step", fmt.Sprint(step))
	}
	for _, id := range r.Only {
		c.Text("only", resource.Short(id))
	}
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	Scenario *scenario.Scenario
	Chunks   []geom.ChunkPos

	request Request
	area    survey.Area
}

// Plan checks the request, and chooses what it leaves open. Of a save that it
// opens itself, it leaves out the chunks that are not ready. A script's world is
// taken as it is, so there a missing chunk fails the run.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	goal := scenario.Goal{Purpose: scenario.Decorating, NamesArea: r.Chunks.NamesArea()}
	if len(r.Only) > 0 {
		goal.Listed = r.Only[0]
	}
	s, err := scenario.Choose(ctx, r.Where, goal)
	if err != nil {
		return nil, err
	}
	if r.List != nil {
		return &Plan{s, r.List, r, survey.Around(r.List)}, survey.CheckKept(int64(len(r.List)))
	}
	area, err := r.Chunks.KeptAbout(s.Chunk, usualChunks)
	if err != nil {
		return nil, err
	}
	var chunks []geom.ChunkPos
	for chunk := range area.All() {
		if r.Where.World != nil || survey.Ready(ctx, s.World.Blocks(), chunk) {
			chunks = append(chunks, chunk)
		}
	}
	return &Plan{s, chunks, r, area}, nil
}

// RunOptions say what to keep of a decoration, and how fast to run it. They change no block.
type RunOptions struct {
	Record workspace.Record
	Count  bool // count the writes as they happen; otherwise Report has to replay the run
	survey.Pace
}

// Run decorates the chunks in the scenario's world. An error that stops it is the result's.
func (p *Plan) Run(ctx context.Context, how RunOptions) (*Result, error) {
	if len(p.Chunks) == 0 && p.area.Count > 0 {
		return nil, survey.ErrNoneReady
	}
	r, w := p.request, p.Scenario.World
	result := &Result{World: summary.WorldOf(w), area: p.area}
	options := survey.DecorateOptions{
		RunOptions:    workspace.RunOptions{Record: how.Record, Budget: r.Where.Budget, Settle: r.Settle},
		Pace:          how.Pace,
		Steps:         r.Steps,
		Only:          r.Only,
		Ordered:       r.Ordered,
		OwnBiomesOnly: r.OwnBiomesOnly,
	}
	if how.Count || w.Scripted() && how.Record != workspace.RecordNothing {
		CountWrites(&options.RunOptions)
	}
	explain.Watch(w, &options.RunOptions, w.Scripted())
	var err error
	result.Run, err = survey.Decorate(ctx, w, p.Chunks, options)
	if err != nil {
		return nil, err
	}
	result.Run.InCaves = p.biomeIsUnderground(ctx)
	return result, nil
}

// biomeIsUnderground reports whether the request names a biome that does not reach the surface of its chunk.
func (p *Plan) biomeIsUnderground(ctx context.Context) bool {
	if p.Scenario.Ground == nil || p.request.Where.Spec.Biome == "" {
		return false
	}
	surface := *p.Scenario.Ground
	surface.OnTop = true
	onTop, err := surface.Has(ctx, p.Scenario.Chunk)
	return err == nil && !onTop
}

// CountWrites has a run count its writes as they happen, so that Report need not replay it.
func CountWrites(options *workspace.RunOptions) {
	options.Observers = append(options.Observers, new(summary.Tally))
}

// A Result is a decoration that has run.
type Result struct {
	Run   *workspace.Run
	World summary.World

	area   survey.Area
	report *summary.Decoration
}

// ResultOf returns the result of a recorded decoration that something else ran in w.
func ResultOf(run *workspace.Run, w *workspace.World) *Result {
	return &Result{Run: run, World: summary.WorldOf(w), area: survey.Around(run.Chunks)}
}

// Report says what each feature did.
func (r *Result) Report(ctx context.Context) (summary.Decoration, error) {
	if r.report != nil {
		return *r.report, nil
	}
	tally, err := workspace.ObserverOf(ctx, r.Run, func(*workspace.World) *summary.Tally { return new(summary.Tally) })
	if err != nil {
		return summary.Decoration{}, err
	}
	r.report = new(summary.OfDecoration(r.World, r.area, r.Run, tally))
	return *r.report, nil
}
