// Package explain is the operation behind hzsh explain and run.explain. It says why
// a feature places what it does: how the game comes to it at all, and where its
// positions are lost.
//
// A placed feature is a pipeline of stages: its modifiers, and then its feature,
// which may hold further placed features. A Recorder watches the engine's events
// and keeps a tally for each stage: how many positions went in, how many came out,
// and the causes of the losses. It keeps counts and not positions, so its memory
// does not grow with the number of chunks. Recorder.Funnel then turns the tallies
// into a Funnel, and only then are causes put into words.
//
// The words come from the types themselves. A feature gives its reason as it runs,
// a modifier is a placement.Dropper, and a predicate says what it wants. The
// warnings about a definition's mistakes come from package lint.
package explain

import (
	"context"

	"hzsh/runtime/scenario"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/uses"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/world"
)

// A Request asks why a feature places what it does.
type Request struct {
	Where scenario.Request
	What  codec.Definition
	// Chunks are those to run it in. By default that is the scenario's chunk, and
	// more only if chance leaves nothing to see there.
	Chunks survey.Chunks
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := r.Where.Command("explain", r.What)
	r.Chunks.AddTo(c)
	return c.String()
}

// A Plan is a request with nothing left open.
type Plan struct {
	Scenario *scenario.Scenario
	area     survey.Area
	mayWiden bool
}

// Plan checks the request, and chooses what it leaves open.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	s, err := scenario.Choose(ctx, r.Where, scenario.Goal{
		Purpose: scenario.Explaining, Features: []codec.Definition{r.What}, NamesArea: r.Chunks.NamesArea(),
	})
	if err != nil {
		return nil, err
	}
	area, err := r.Chunks.KeptAbout(s.Chunk, 1)
	if err != nil {
		return nil, err
	}
	mayWiden := r.Chunks.IsZero() && r.Where.Chunk == nil && s.Spec.Path == "" // a save may have no more chunks
	return &Plan{s, area, mayWiden}, nil
}

// widerAreas are the numbers of chunks to try in turn, while chance alone keeps a
// feature from being tried.
var widerAreas = []int32{16, 256, 1024}

// mostAmid bounds those on generated terrain, where each chunk needs its neighbours decorated.
const mostAmid = 256

// Run places the feature in each chunk of the area, and stops at a failure.
func (p *Plan) Run(ctx context.Context) (Report, error) {
	s := p.Scenario
	blocks := s.World.Blocks()
	report := Report{Seed: blocks.Seed(), Dimension: blocks.Dimension().Name}
	if err := report.findRoutes(s.World.Registry(), s.Features[0].What); err != nil {
		return report, err
	}
	if err := report.try(ctx, s, p.area); err != nil {
		return report, err
	}
	for _, count := range widerAreas {
		if !p.mayWiden || report.Error != "" || !report.Unlucky() || s.Amid && count > mostAmid {
			break
		}
		if err := report.try(ctx, s, survey.Square(s.Chunk, count)); err != nil {
			return report, err
		}
	}
	return report, nil
}

func (r *Report) findRoutes(registry *datapack.Registry, what codec.Definition) error {
	all, err := uses.New(registry).Report(what.Meta().ID())
	kind := datapack.Noun(what.Meta().Type().Family.Registry)
	for _, usage := range all.Resources {
		if usage.Kind == kind {
			r.usage = usage
			r.Used = usage.Used
			r.Routes = usage.Rows
			break
		}
	}
	return err
}

// try fills in the funnel of an area.
func (r *Report) try(ctx context.Context, s *scenario.Scenario, area survey.Area) error {
	untouched := s.World.Blocks()
	recorder := NewRecorder(s.World)
	w := s.World.Fork()
	var fleeting []world.Change
	noteFleeting := func() error {
		more, err := workspace.Fleeting(ctx, untouched, w.Blocks())
		fleeting = append(fleeting, more...)
		return err
	}
	for chunk := range area.All() {
		options := workspace.PlaceOptions{Chunk: &chunk}
		options.Observers = []world.Observer{recorder}
		// On uneven ground, no other origin is known to suit the feature. So it
		// starts afresh at its own each time, with the other chunk's stream.
		if s.Features[0].At != nil || s.Amid {
			if err := noteFleeting(); err != nil {
				return err
			}
			w = s.World.Fork()
		}
		if s.Features[0].At != nil {
			options.Chunk = &s.Chunk
			if chunk != s.Chunk {
				options.Stream = decorate.Slot{}.Stream(untouched.Seed(), chunk)
			}
		}
		if s.Amid {
			s.LeadUp(ctx, w, *options.Chunk)
			untouched = w.Blocks().Fork()
		}
		run, err := s.Place(ctx, w, options)
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if run.Err != nil {
			r.Error = run.Err.Error()
			break
		}
	}
	r.Feature = recorder.Funnel().Features[0]
	err := noteFleeting()
	r.Fleeting = summary.Losses(fleeting)
	return err
}
