// Package place is the operation behind hzsh place and world.place: one run of a
// feature or a placed feature.
package place

import (
	"context"

	"hzsh/runtime/explain"
	"hzsh/runtime/scenario"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
)

// A Request asks for one run of a feature.
type Request struct {
	Where      scenario.Request
	What       codec.Definition
	Unrecorded bool // keep nothing of the run, not even enough to undo it

	// Only a script can give these; see workspace.PlaceOptions.
	Stream, LevelStream *random.Stream
	Step, Index         *int32
	Filter              workspace.BiomeFilter
	Placer              *placement.Placer
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	ownStream := r.Stream != nil || r.LevelStream != nil || r.Step != nil || r.Index != nil
	if ownStream || r.Filter != workspace.FilterAuto || r.Placer != nil {
		return ""
	}
	return r.Where.Command("place", r.What).String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	Scenario *scenario.Scenario
	request  Request
}

// Plan checks the request, and chooses what it leaves open.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	s, err := scenario.Choose(ctx, r.Where, scenario.Goal{Purpose: scenario.Showing, Features: []codec.Definition{r.What}})
	if err != nil {
		return nil, err
	}
	return &Plan{s, r}, nil
}

// Run is Plan and then that plan's Run.
func (r Request) Run(ctx context.Context) (*Result, error) {
	plan, err := r.Plan(ctx)
	if err != nil {
		return nil, err
	}
	return plan.Run(ctx)
}

// Run places the feature in the scenario's world, which it does not settle. An
// error that stops the feature is the result's.
func (p *Plan) Run(ctx context.Context) (*Result, error) {
	r, w := p.request, p.Scenario.World
	options := workspace.PlaceOptions{
		RunOptions: workspace.RunOptions{Stream: r.Stream, LevelStream: r.LevelStream},
		Step:       r.Step,
		Index:      r.Index,
		Filter:     r.Filter,
		Placer:     r.Placer,
	}
	if !r.Unrecorded {
		options.Record = workspace.RecordEvents
		explain.Watch(w, &options.RunOptions, w.Scripted())
	}
	var untouched *workspace.World
	if p.Scenario.Amid && !workspace.HoldsFunction(r.What) { // a user's function would notice more runs
		untouched = w.Fork()
	}
	p.Scenario.LeadUp(ctx, w, p.Scenario.Chunk)
	run, err := p.Scenario.Place(ctx, w, options)
	if err != nil {
		return nil, err
	}
	result := ResultOf(run, w)
	if untouched != nil {
		result.untouched = untouched
		result.task = p.Scenario.Task(ctx)
	}
	return result, nil
}

// A Result is a placement that has run.
type Result struct {
	Run   *workspace.Run
	World summary.World

	// These are for trying other orders of the chunks. The world is nil if there is no point.
	untouched *workspace.World
	task      survey.Task
}

// ResultOf returns the result of a placement that has run in w.
func ResultOf(run *workspace.Run, w *workspace.World) *Result {
	return &Result{Run: run, World: summary.WorldOf(w)}
}

// Report sums up a recorded run, with the blocks that will not last, and those that depend on the order of the chunks.
func (r *Result) Report(ctx context.Context) (summary.Placement, error) {
	if r.Run.Journal == nil {
		return summary.Placement{}, workspace.ErrUnrecorded
	}
	fleeting, err := r.Run.Fleeting(ctx)
	if err != nil {
		return summary.Placement{}, err
	}
	report := summary.OfPlacement(r.World, r.Run, fleeting)
	if r.untouched == nil || len(report.Changes) == 0 {
		return report, nil
	}
	orders, held, err := r.task.Held(ctx, r.untouched, r.Run.Root.Chunk, r.Run.Changes())
	report.SetHeld(orders, held)
	return report, err
}
