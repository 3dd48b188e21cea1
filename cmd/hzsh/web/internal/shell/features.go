package shell

import (
	"context"
	"fmt"

	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/outline"
	"hzsh/runtime/place"
	"hzsh/runtime/render"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/random"
)

type feature struct {
	ID   string `json:"id"`
	Bare bool   `json:"bare"` // it is a feature, and not a placed feature
}

func (f feature) definitionIn(ws *workspace.Workspace) (codec.Definition, error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	if f.Bare {
		return registry.Feature(f.ID)
	}
	return registry.Placed(f.ID)
}

// A trial is a feature to run in a world that suits it.
type trial struct {
	feature
	Seed string `json:"seed"` // as --seed takes it
}

// handleTrial is handle for what needs the trial's definition, and the world as far as the trial names it.
func handleTrial(do func(*Shell, context.Context, scenario.Request, codec.Definition) error) handler {
	return handle(func(s *Shell, ctx context.Context, t trial) (none, error) {
		ws := workspace.New(s.options())
		what, err := t.definitionIn(ws)
		if err != nil {
			return none{}, err
		}
		where := scenario.Request{Workspace: ws, Spec: worldspec.Spec{}.WithSeed(random.SeedFromText(t.Seed))}
		return none{}, do(s, ctx, where, what)
	})
}

// place is hzsh place, with the picture first.
func (s *Shell) place(ctx context.Context, where scenario.Request, what codec.Definition) error {
	plan, err := place.Request{Where: where, What: what}.Plan(ctx)
	if err != nil {
		return err
	}
	console.Remark(s.out, plan.Scenario.Assumed())
	result, err := plan.Run(ctx)
	if err != nil {
		return err
	}
	report, err := result.Report(ctx)
	if err != nil {
		return err
	}
	if len(report.Changes) > 0 {
		if err := s.out.ShowBlocks(ctx, render.Drawing{Subjects: []render.Subject{render.OfRun(result.Run)}}); err != nil {
			return err
		}
	}
	fmt.Fprint(s.out, report.Render(s.out.Screen()))
	if plan.Scenario.Features[0].PlacedNothing {
		console.Remark(s.out, "Explain says why.")
	}
	return result.Run.Err
}

// explain is hzsh explain --graph, with the funnel first.
func (s *Shell) explain(ctx context.Context, where scenario.Request, what codec.Definition) error {
	plan, err := explain.Request{Where: where, What: what}.Plan(ctx)
	if err != nil {
		return err
	}
	console.Remark(s.out, plan.Scenario.Assumed())
	report, err := plan.Run(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintln(s.out, report.Render(s.out.Screen()))
	fmt.Fprint(s.out, outline.Graph(what, s.out.Screen()))
	return nil
}
