package workspace

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A Record says how much a run keeps of what happens in it.
type Record uint8

// The amounts to keep, least first.
const (
	RecordNothing Record = iota // and neither this call nor earlier ones can be undone
	RecordWorlds                // the world before and after; nor can this be undone
	RecordWrites                // a Journal as well
	RecordEvents                // a Log as well
)

// RunOptions are what all runs have in common.
type RunOptions struct {
	Record    Record
	Budget    int64 // 0 for the workspace's
	Observers []world.Observer
	// Settle ends a run that has not failed by settling what it did. Observers
	// and the Log see none of that. The Journal has it as writes by no feature.
	Settle bool

	// These are for a placement, which advances them.
	Stream      *random.Stream // by default the one that decoration would use
	LevelStream *random.Stream // in place of the region's own second stream
}

// A Run is the outcome of placing or decorating.
type Run struct {
	Placed bool
	Stream *random.Stream // as the run left it
	Err    error          // what stopped it; the writes before that stay

	What    codec.Definition // nil for a decoration
	Origin  geom.Pos
	Root    trace.Root      // of a placement
	Chunks  []geom.ChunkPos // that were placed in, or decorated
	Whole   bool            // a decoration that left out no step or feature
	InCaves bool            // a decoration that was asked for by the name of a biome which lies underground there
	Done    int             // how many of the Chunks a decoration began, which is fewer if Err stopped it
	Halted  string          // the placed feature at which a decoration failed
	// Settled holds the blocks that settling turned into other blocks, mostly air.
	Settled []world.Change

	Observers []world.Observer // those that have watched it, at the time or in a replay

	// These are nil unless they were recorded.
	Before, After *world.World // forks, which are to be looked at only
	Journal       *trace.Journal
	Log           *trace.Log

	changes func() []world.Change
	again   *repeat
}

// ErrUnrecorded is the error for asking a run what it did not keep.
var ErrUnrecorded = errors.New("the run was not recorded")

// Changes returns each position that the run left different, in the order that
// it was first written. It is nil if the run has no Journal.
func (r *Run) Changes() []world.Change {
	if r.changes == nil {
		return nil
	}
	return r.changes()
}

// WorldBefore returns a copy of the world as it was before the run, which must have been recorded.
func (r *Run) WorldBefore() *World { return r.again.before.Fork() }

// ObserverOf returns the observer of type T that has watched a recorded run. If none
// has, it makes the run again on a fork, without settling, for one from newObserver.
// So a run need not pay for what may never be asked.
func ObserverOf[T world.Observer](ctx context.Context, r *Run, newObserver func(before *World) T) (T, error) {
	var none T
	for _, observer := range r.Observers {
		if found, ok := observer.(T); ok {
			return found, nil
		}
	}
	if r.again == nil {
		return none, ErrUnrecorded
	}
	observer := newObserver(r.again.before)
	_, _, err := r.again.run(ctx, RunOptions{Observers: []world.Observer{observer}})
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return none, err
	}
	r.Observers = append(slices.Clip(r.Observers), observer)
	return observer, nil
}

// WithJournal returns r if it has a Journal. If it kept only its worlds, it is made again
// on a fork, with a Journal and with an observer from newObserver.
func (r *Run) WithJournal(ctx context.Context, newObserver func(before *World) world.Observer) (*Run, error) {
	if r.Journal != nil {
		return r, nil
	}
	if r.again == nil {
		return nil, ErrUnrecorded
	}
	observers := []world.Observer{newObserver(r.again.before)}
	_, again, err := r.again.run(ctx, RunOptions{Record: RecordWrites, Observers: observers, Settle: r.again.settled})
	return again, cmp.Or(err, context.Cause(ctx))
}

// A Job is the part of a run that runs features. World.Do does the rest.
type Job struct {
	Verb string // what a block's history calls it
	// Once says that doing it twice would show: it calls a user's function, or
	// keeps something from one run to the next. It is asked only under CrossCheck.
	Once func() bool
	// Work runs features in regions with the given options, which hold all the
	// run's observers, and says in run what came of it.
	Work func(ctx context.Context, w *World, run *Run, options RunOptions, region world.Options)
}

// Do runs a job on w, as one call of its history. An error that stops the job is
// the run's. The error returned is one that kept it from starting.
func (w *World) Do(ctx context.Context, job Job, options RunOptions) (*Run, error) {
	if w.workspace.options.CrossCheck && !w.Scripted() && (job.Once == nil || !job.Once()) {
		return w.crossCheck(ctx, job, options)
	}
	return w.do(ctx, job, options)
}

func (w *World) do(ctx context.Context, job Job, options RunOptions) (*Run, error) {
	run := &Run{Observers: options.Observers}
	if options.Record != RecordNothing {
		run.again = w.prepareRepeat(job, options)
		run.Before = run.again.before.blocks
	}
	if err := w.begin(options.Record >= RecordWrites); err != nil {
		return nil, err
	}
	region := w.RegionOptions(options.Budget)
	region.Observers = slices.Clone(options.Observers)
	if options.Record >= RecordWrites {
		run.Journal = trace.NewJournal(w.blocks.Dimension())
		run.changes = sync.OnceValue(run.Journal.Changes)
		region.Observers = append(region.Observers, run.Journal)
	}
	if options.Record >= RecordEvents {
		run.Log = trace.NewLog(trace.DefaultLimit)
		region.Observers = append(region.Observers, run.Log)
	}
	unsettled := run.Before
	if options.Settle && unsettled == nil {
		unsettled = w.blocks.Fork()
	}

	w.whileRunning(func() {
		job.Work(ctx, w, run, options, region)
		if run.Journal != nil {
			w.remember(call{verb: job.Verb, writes: run.Journal.Writes})
		}
		if options.Settle && run.Err == nil {
			w.settleRun(ctx, run, unsettled)
		}
		if run.Before != nil {
			run.After = w.blocks.Fork()
		}
	})
	return run, nil
}

// whileRunning keeps a user's function from changing w under the features that call it.
func (w *World) whileRunning(work func()) {
	w.running = true
	defer func() {
		w.running = false
		if w.next != nil {
			_ = w.MoveTo(w.next) // which has loaded already
			w.next = nil
		}
	}()
	work()
}

// A repeat is all that it takes to make a run again.
type repeat struct {
	job                 Job
	before              *World
	budget              int64
	settled             bool
	stream, levelStream *random.Stream
}

func (w *World) prepareRepeat(job Job, options RunOptions) *repeat {
	return &repeat{
		job:         job,
		before:      w.Fork(),
		budget:      options.Budget,
		settled:     options.Settle,
		stream:      copyOf(options.Stream),
		levelStream: copyOf(options.LevelStream),
	}
}

// run makes the run again with its own budget and streams, and returns the fork that it was made on.
func (r *repeat) run(ctx context.Context, options RunOptions) (*World, *Run, error) {
	options.Budget = r.budget
	options.Stream = copyOf(r.stream)
	options.LevelStream = copyOf(r.levelStream)
	fork := r.before.Fork()
	run, err := fork.do(ctx, r.job, options)
	return fork, run, err
}

func copyOf(stream *random.Stream) *random.Stream {
	if stream == nil {
		return nil
	}
	return stream.Copy()
}
