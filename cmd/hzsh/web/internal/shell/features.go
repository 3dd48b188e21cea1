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

// A trial is a feature to run in a world that suits it.
type trial struct {
	feature
	Seed string `json:"seed"` // as --seed takes it
}

func (s *Shell) resolve(t trial) (where scenario.Request, what codec.Definition, err error) {
	where = scenario.Request{Workspace: workspace.New(s.options()), Spec: worldspec.Spec{}.WithSeed(random.SeedFromText(t.Seed))}
	registry, err := where.Workspace.Registry()
	switch {
	case err != nil:
	case t.Bare:
		what, err = registry.Feature(t.ID)
	default:
		what, err = registry.Placed(t.ID)
	}
	return where, what, err
}

// place is hzsh place, with the picture first.
func (s *Shell) place(ctx context.Context, t trial) (none, error) {
	where, what, err := s.resolve(t)
	if err != nil {
		return none{}, err
	}
	plan, err := place.Request{Where: where, What: what}.Plan(ctx)
	if err != nil {
		return none{}, err
	}
	console.Remark(s.out, plan.Scenario.Assumed())
	result, err := plan.Run(ctx)
	if err != nil {
		return none{}, err
	}
	report, err := result.Report(ctx)
	if err != nil {
		return none{}, err
	}
	if len(report.Changes) > 0 {
		if err := s.out.ShowBlocks(ctx, render.Drawing{Subjects: []render.Subject{render.OfRun(result.Run)}}); err != nil {
			return none{}, err
		}
	}
	fmt.Fprint(s.out, report.Render(s.out.Screen()))
	if plan.Scenario.Features[0].PlacedNothing {
		console.Remark(s.out, "Explain says why.")
	}
	return none{}, result.Run.Err
}

// explain is hzsh explain --graph, with the funnel first.
func (s *Shell) explain(ctx context.Context, t trial) (none, error) {
	where, what, err := s.resolve(t)
	if err != nil {
		return none{}, err
	}
	plan, err := explain.Request{Where: where, What: what}.Plan(ctx)
	if err != nil {
		return none{}, err
	}
	console.Remark(s.out, plan.Scenario.Assumed())
	report, err := plan.Run(ctx)
	if err == nil {
		fmt.Fprintln(s.out, report.Render(s.out.Screen()))
		fmt.Fprint(s.out, outline.Graph(what, s.out.Screen()))
	}
	return none{}, err
}
