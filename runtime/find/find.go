// Package find is the operation behind hzsh find and find(): it tries a feature in
// chunk after chunk, or seed after seed, until a run has some rare outcome.
//
// Every trial has an untouched world, so that a match can be replayed alone. Trials
// run ahead on all cores, but are judged in order: the match is always the one
// with the lowest seed, and of those the first chunk.
package find

import (
	"context"

	"hzsh/runtime/decoration"
	"hzsh/runtime/place"
	"hzsh/runtime/scenario"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/worldgen/codec"
)

// The chunks to try, unless the request says or searches seeds. Generated ones take far longer.
const (
	usualChunks          = 1 << 16
	usualGeneratedChunks = 1 << 12
)

// A Request asks for the first run that matches.
type Request struct {
	Where  scenario.Request
	What   codec.Definition // nil for the features of the world's biomes
	Chunks survey.Chunks
	Seeds  *survey.Seeds // in place of the world's own; then the area is by default one chunk
	Traced bool          // runs keep every event, and not only the writes

	// A trial matches if it has one of the faults asked for, if any is, and the
	// Condition holds, if there is one. With none of the three, either fault matches.
	Error, FarWrite bool
	Condition       *Condition
}

// A Condition is a user's test of a trial.
type Condition struct {
	Holds  func(*Trial) (bool, error) // is called in order, on the caller's goroutine
	Source string                     // the expression that --where takes; "" for a script's function

	// MayHold, unless nil, is asked about a trial that has not yet run, on any goroutine. It
	// reports false only if it can tell without any blocks that Holds would.
	MayHold func(*Trial) bool
}

func (r Request) features() []codec.Definition {
	if r.What == nil {
		return nil
	}
	return []codec.Definition{r.What}
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	where := r.Where
	if r.Seeds != nil {
		where.Spec.HasSeed = false
	}
	c := where.Command("find", r.features()...)
	r.Chunks.AddTo(c)
	if r.Seeds != nil {
		c.Text("seeds", r.Seeds.String())
	}
	c.Switch("trace", r.Traced)
	c.Switch("error", r.Error)
	c.Switch("far-write", r.FarWrite)
	if r.Condition != nil {
		if r.Condition.Source == "" {
			c.Impossible()
		}
		c.Text("where", r.Condition.Source)
	}
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	Scenario *scenario.Scenario

	request  Request
	task     survey.Task
	area     survey.Area
	seeds    survey.Seeds
	scripted bool // a trial calls a user's functions

	// On generated terrain, a search with no place goes outward through the biomes in question. Only
	// the count of the area then matters.
	outward bool

	generatesSeeds bool // each seed has generated terrain of its own
}

// Plan checks the request, and chooses what it leaves open.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	if r.Condition == nil && !r.Error && !r.FarWrite {
		r.Error, r.FarWrite = true, true
	}
	if r.Where.World != nil {
		r.Where.World = r.Where.World.Fork() // the condition may change it while other cores fork it
	}
	if r.Seeds != nil {
		// The world is chosen for one fixed seed, so that any share of a range gets the same.
		r.Where.Spec = r.Where.Spec.WithSeed(0)
	}
	goal := scenario.Goal{
		Purpose: scenario.Measuring, Features: r.features(), NamesArea: r.Chunks.NamesArea(), ManySeeds: r.Seeds != nil,
	}
	s, err := scenario.Choose(ctx, r.Where, goal)
	if err != nil {
		return nil, err
	}
	chunks := int32(usualChunks)
	if r.Seeds != nil {
		chunks = 1
	} else if s.World.Terrain() != nil {
		chunks = usualGeneratedChunks
	}
	p := &Plan{Scenario: s, request: r, task: s.Task(ctx)}
	p.scripted = p.task.Scripted(s.World)
	p.seeds = survey.Seeds{First: s.World.Blocks().Seed(), Last: s.World.Blocks().Seed()}
	if r.Seeds != nil {
		p.seeds = *r.Seeds
	}
	p.area, err = r.Chunks.About(s.Centre(), chunks)
	if err != nil {
		return nil, err
	}
	p.generatesSeeds = r.Seeds != nil && s.Spec.Generated != nil
	p.outward = s.Ground != nil && !r.Chunks.NamesArea() && !s.NamesPlace()
	return p, nil
}

// Run searches. The trial is nil if none matched. Even with an error, the report
// says how many trials were judged.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (Report, *Trial, error) {
	trial, tried, err := p.search(ctx, pace)
	report := Report{Tried: tried, ground: summary.WorldOf(p.Scenario.World)}
	if err != nil {
		report.Stopped = err.Error()
	}
	if trial != nil {
		report.Match = trial.describe(p.replay(ctx, trial))
		report.Match.Held, err = p.held(ctx, trial)
	}
	return report, trial, err
}

// held tries a match in other orders of the chunks. It returns nil where that tells nothing.
func (p *Plan) held(ctx context.Context, trial *Trial) (*summary.Held, error) {
	changes := trial.Run.Changes()
	if p.Scenario.Ground == nil || p.request.Where.Alone || p.scripted || len(changes) == 0 {
		return nil, nil
	}
	untouched, err := p.Scenario.WorldOfSeed(trial.Seed)
	if err != nil {
		return nil, err
	}
	orders, held, err := p.task.Held(ctx, untouched, trial.Chunk, changes)
	return summary.HeldOf(orders, held), err
}

// replay returns the command that runs a trial again, or "" if none can.
func (p *Plan) replay(ctx context.Context, trial *Trial) string {
	where := p.Scenario.Pinned(trial.Seed, trial.Chunk)
	if p.request.What == nil {
		one, _ := survey.NumberOfChunks(1)
		return decoration.Request{Where: where, Chunks: one, Settle: true}.Command()
	}
	again := place.Request{Where: where, What: p.request.What}
	if again.Command() != "" && p.needsOrigin(ctx, again) {
		again.Where.At = &trial.Run.Origin
	}
	return again.Command()
}

// needsOrigin reports whether the search or its replay would choose an origin.
func (p *Plan) needsOrigin(ctx context.Context, replay place.Request) bool {
	if at := p.Scenario.Features[0].At; at != nil || p.Scenario.Ground != nil {
		return at != nil
	}
	plan, err := replay.Plan(ctx)
	return err != nil || plan.Scenario.Features[0].At != nil
}
