// Package stats runs features in many chunks, to measure what they leave, to
// find a rare outcome, or to compare two versions of a pack.
package stats

import (
	"cmp"
	"context"
	"strings"
	"time"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// Options say what to measure.
type Options struct {
	Task    workspace.Task
	Area    workspace.Area
	Blocks  *block.Set // the only blocks to count; nil for all
	Profile bool       // also count reads, and time the features
	workspace.Pace
}

// BlockSet returns the blocks that some ids and #tags name, or nil for no names.
func BlockSet(ws *workspace.Workspace, names []string) (*block.Set, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var blocks []block.Block
	for _, name := range names {
		text, isTag := strings.CutPrefix(name, "#")
		id, err := resource.ParseFull(text)
		ids := []string{id}
		if err == nil && isTag {
			ids, err = ws.Tag(datapack.Blocks, id)
		} else if err == nil {
			err = ws.Exists(datapack.Blocks, id)
		}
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

// Measure does a task in each chunk of an area, counts what is left after
// settling, and leaves w as it was. If a chunk fails or ctx ends, the error
// comes with a report of the chunks so far.
func Measure(ctx context.Context, w *workspace.World, options Options) (*Report, error) {
	var spent map[rootKey]time.Duration
	if options.Profile {
		spent = timeFeatures(ctx, w, options)
	}
	sum := newCounts()
	err := workspace.Survey(ctx, w, options.Task, options.Area, options.Pace,
		func(plot workspace.Plot) *meter {
			return &meter{counts: newCounts(), options: &options, plot: plot, minY: plot.Before.Dimension().MinY}
		},
		func(plot workspace.Plot, meters []*meter) { sum.addPlot(plot, options.Area, meters) })
	if sum.chunks == 0 {
		return nil, cmp.Or(err, workspace.ErrNoneReady)
	}
	report := newReport(&sum, w.Blocks(), &options, spent)
	if err != nil {
		report.Stopped = err.Error()
	} else {
		report.Skipped = options.Area.Count - report.Chunks
	}
	return report, err
}

// Affordable returns how many chunks of a task take a moment, and at most
// wanted. It goes by the attempts in one chunk, not by the clock, so that the
// answer is the same on any machine.
func Affordable(ctx context.Context, w *workspace.World, task workspace.Task, chunk geom.ChunkPos, wanted int32) int32 {
	const mostAttempts, fewestChunks = 1 << 23, 4
	report, _ := Measure(ctx, w, Options{Task: task, Area: workspace.Square(chunk, 1)}) // the real run meets any failure again
	if report == nil {
		return wanted
	}
	attempts := int64(1)
	for _, f := range report.Features {
		attempts += f.Attempts
	}
	return int32(min(max(mostAttempts/attempts, fewestChunks), int64(wanted)))
}

// maxTimed bounds the chunks that a profile runs a second time.
const maxTimed = 1 << 10

// timeFeatures returns each feature's time for one chunk. It runs apart from the
// counting, which would slow most the features that read and write most.
func timeFeatures(ctx context.Context, w *workspace.World, options Options) map[rootKey]time.Duration {
	timed := options.Area
	timed.Count = 0
	for ready := 0; ready < maxTimed && timed.Count < options.Area.Count && ctx.Err() == nil; timed.Count++ {
		if w.Ready(options.Area.At(timed.Count)) {
			ready++
		}
	}
	spent := map[rootKey]time.Duration{}
	ran := map[geom.ChunkPos]bool{}
	// The counting meets any failure again, and reports it.
	_ = workspace.Survey(ctx, w, options.Task, timed, options.Pace,
		func(workspace.Plot) *stopwatch { return &stopwatch{spent: map[rootKey]time.Duration{}} },
		func(_ workspace.Plot, stopwatches []*stopwatch) {
			for _, s := range stopwatches {
				addTo(spent, s.spent)
				for _, chunk := range s.ran {
					ran[chunk] = true
				}
			}
		})
	for key := range spent {
		spent[key] /= time.Duration(len(ran))
	}
	return spent
}

// A stopwatch is the workspace.Meter that times outermost features.
type stopwatch struct {
	spent   map[rootKey]time.Duration
	ran     []geom.ChunkPos
	running rootKey
	since   time.Time
}

func (*stopwatch) Kinds() world.EventKind { return world.OnRoot | world.OnEnd }

func (*stopwatch) End() {}

func (*stopwatch) Settled(int, world.Change) {}

// Begin makes the terrain, so that no feature is charged for it.
func (s *stopwatch) Begin(_ int, r *world.Region) {
	s.ran = append(s.ran, r.Centre())
	for i := range int32(9) {
		r.Peek(r.Centre().Corner(0).Offset(i/3*16-16, 0, i%3*16-16))
	}
}

func (s *stopwatch) Observe(e *world.Event) {
	if e.Kind == world.OnRoot {
		s.running, s.since = keyOf(e), time.Now()
	} else if e.Def == s.running.def {
		s.spent[s.running] += time.Since(s.since)
	}
}
