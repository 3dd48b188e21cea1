// Package explain answers why a feature places what it does: first how the game
// comes to it at all, and then what becomes of its positions.
package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/funnel"
	"hzsh/runtime/summary"
	"hzsh/runtime/uses"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Report is the routes to a feature, and its funnel.
type Report struct {
	Seed      int64      `json:"seed,string"`
	Dimension string     `json:"dimension"`
	Used      bool       `json:"used"` // whether the game takes any of the Routes
	Routes    []uses.Row `json:"routes"`
	*funnel.Feature
	Fleeting summary.Counts `json:"will_not_last"` // of the blocks placed, those that settling would remove
	Error    string         `json:"error,omitzero"`

	usage uses.Usage
}

// widerAreas are the numbers of chunks to try in turn, while chance alone keeps a
// feature from being tried.
var widerAreas = []int32{16, 256, 1024}

// Run places a setting's feature in each chunk of an area, and stops at a failure.
// With a nil area it takes the setting's chunk, and more only if chance leaves
// nothing to see there.
func Run(ctx context.Context, s *workspace.Setting, area *workspace.Area) (Report, error) {
	blocks := s.World.Blocks()
	report := Report{Seed: blocks.Seed(), Dimension: blocks.Dimension().Name}
	if err := report.route(s); err != nil {
		return report, err
	}
	if area != nil {
		return report, report.try(ctx, s, *area)
	}
	err := report.try(ctx, s, workspace.Square(s.Chunk, 1))
	for _, count := range widerAreas {
		if err == nil && report.Error == "" && report.Unlucky() && s.Spec.Path == "" { // a save may have no more chunks
			err = report.try(ctx, s, workspace.Square(s.Chunk, count))
		}
	}
	return report, err
}

func (r *Report) route(s *workspace.Setting) error {
	registry, err := s.World.Workspace().Registry()
	if err != nil {
		return err
	}
	meta := s.What.Meta()
	all, err := uses.New(registry).Report(meta.ID())
	kind := datapack.Noun(meta.Type().Family.Registry)
	if i := slices.IndexFunc(all.Resources, func(u uses.Usage) bool { return u.Kind == kind }); i >= 0 {
		r.usage = all.Resources[i]
	}
	r.Used, r.Routes = r.usage.Used, r.usage.Rows
	return err
}

func (r *Report) try(ctx context.Context, s *workspace.Setting, area workspace.Area) error {
	w := s.World.Fork()
	var fleeting []world.Change
	noteFleeting := func() error {
		more, err := w.Fleeting(ctx, s.World.Blocks())
		fleeting = append(fleeting, more...)
		return err
	}
	recorder := funnel.NewRecorder(w.Blocks().Dimension())
	for chunk := range area.All() {
		options := workspace.PlaceOptions{Chunk: &chunk}
		if s.At != nil {
			if err := noteFleeting(); err != nil {
				return err
			}
			w, options = s.World.Fork(), again(s, chunk)
		}
		options.RunOptions = workspace.RunOptions{Unrecorded: true, Observers: []world.Observer{recorder}}
		run, err := w.Place(ctx, s.What, options)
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

// again places at the setting's own origin with another chunk's stream: on uneven
// ground, no other origin is known to suit the feature.
func again(s *workspace.Setting, chunk geom.ChunkPos) workspace.PlaceOptions {
	options := s.PlaceOptions()
	if chunk != s.Chunk {
		options.Stream = workspace.DecorationStream(s.World.Blocks().Seed(), chunk, 0, 0)
	}
	return options
}

// maxRoutes is how many routes the text shows.
const maxRoutes = 4

// Render gives the routes, the funnel and the verdict.
func (r Report) Render(screen console.Screen) string {
	usage := r.usage
	usage.Routes = usage.Routes[:min(len(usage.Routes), maxRoutes)]
	var text strings.Builder
	text.WriteString(uses.Report{Resources: []uses.Usage{usage}}.Render(screen))
	if more := len(r.Routes) - maxRoutes; more > 0 {
		fmt.Fprintln(&text, screen.Paint(fmt.Sprintf("  … and %d more, which 'hzsh uses' lists", more), console.Faint))
	}
	heading := "In " + console.Plural(r.Chunks, "chunk")
	if !r.Used {
		heading = "If it did run, in " + console.Plural(r.Chunks, "chunk")
	}
	fmt.Fprintf(&text, "\n%s\n%s", screen.Paint(heading+":", console.Faint), r.Feature.Render(screen))
	if len(r.Fleeting) > 0 {
		fmt.Fprintln(&text, summary.FleetingText(r.Fleeting))
	}
	return text.String()
}
