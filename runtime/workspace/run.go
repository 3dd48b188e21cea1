package workspace

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"hzsh/runtime/funnel"
	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// RunOptions are what placing and decorating have in common.
type RunOptions struct {
	// Unrecorded keeps no trace and no writes, and leaves nothing to undo.
	Unrecorded bool
	Budget     int64 // 0 for the workspace's
	Observers  []world.Observer
	// Settle ends a run that has not failed by settling what it did. Observers
	// and the Log see none of that; the Journal has it as writes by no feature.
	Settle bool
}

// A Run is the outcome of placing or decorating.
type Run struct {
	Placed bool
	Stream *random.Stream // as the run left it
	Err    error          // what stopped it; the writes before that stay

	What   codec.Definition // nil for a decoration
	Origin geom.Pos
	Root   trace.Root      // of a placement
	Chunks []geom.ChunkPos // that were placed in, or decorated
	Done   int             // how many of them a decoration began, which is fewer if Err stopped it
	Halted string          // the placed feature at which a decoration failed
	// Settled holds the blocks that settling turned into other blocks, mostly air.
	Settled []world.Change

	// These are nil if the run was not recorded. A decoration has no Log, unless
	// it was asked for.
	Before, After *world.World // forks, which are to be looked at only
	Journal       *trace.Journal
	Log           *trace.Log

	unsettled *world.World // the world before the run, if that is to be settled
	changes   func() []world.Change
	watched   *funnel.Recorder
	replay    func(context.Context, world.Observer) error // of a decoration that was not watched
}

// Changes returns each position that the run left different, in the order that
// it was first written. It is nil if the run was not recorded.
func (r *Run) Changes() []world.Change {
	if r.changes == nil {
		return nil
	}
	return r.changes()
}

// Funnel returns where a recorded run lost its positions, and why. Watching for
// that would slow every decoration, so one is run again, on a fork, when asked.
func (r *Run) Funnel(ctx context.Context) (*funnel.Funnel, error) {
	if r.Journal == nil {
		return nil, errUnrecorded
	}
	if r.watched == nil {
		recorder := funnel.NewRecorder(r.Before.Dimension())
		if err := r.replay(ctx, recorder); err != nil {
			return nil, err
		}
		r.watched = recorder
	}
	return r.watched.Funnel(), nil
}

var errUnrecorded = errors.New("the run was not recorded")

// start opens a run on w, and returns the options for its regions.
func (w *World) start(run *Run, options RunOptions, traced bool) (world.Options, error) {
	if err := w.begin(!options.Unrecorded); err != nil {
		return world.Options{}, err
	}
	w.running = true
	observers := slices.Clone(options.Observers)
	if options.Settle {
		run.unsettled = w.blocks.Fork()
	}
	if !options.Unrecorded {
		run.Before, run.Journal = w.blocks.Fork(), trace.NewJournal(w.blocks.Dimension())
		run.changes = sync.OnceValue(run.Journal.Changes)
		observers = append(observers, run.Journal)
		if traced {
			run.Log = trace.NewLog(trace.DefaultLimit)
			observers = append(observers, run.Log)
		}
		if traced || w.faults != nil {
			run.watched = funnel.NewRecorder(w.blocks.Dimension())
			observers = append(observers, run.watched)
		}
	}
	budget := cmp.Or(options.Budget, w.workspace.options.Budget)
	return world.Options{Budget: budget, Observers: observers, Intercept: w.faults.interceptor()}, nil
}

// finish closes what start opened.
func (w *World) finish(ctx context.Context, verb string, run *Run) {
	w.running = false
	if run.Journal != nil {
		w.remember(operation{verb: verb, writes: run.Journal.Writes})
	}
	if run.unsettled != nil && run.Err == nil {
		w.settleRun(ctx, run)
	}
	if run.Journal != nil {
		run.After = w.blocks.Fork()
	}
}

// Probe lets ask put questions to a region around p, and changes nothing. With
// a nil stream, draws come from one that is thrown away.
func (w *World) Probe(ctx context.Context, p geom.Pos, stream *random.Stream, ask func(*placement.Context)) error {
	if stream == nil {
		stream = random.NewLegacy(0)
	}
	options := world.Options{Budget: w.workspace.options.Budget, Intercept: w.faults.interceptor()}
	c := placement.NewContext(world.NewRegion(ctx, w.Blocks().Fork(), p.Chunk(), stream, options), w.registry)
	ask(c)
	return c.Close()
}
