package find

import (
	"context"
	"strings"

	"hzsh/runtime/decoration"
	"hzsh/runtime/explain"
	"hzsh/runtime/place"
	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Trial is one run of a search.
type Trial struct {
	Seed  int64
	Chunk geom.ChunkPos
	World *workspace.World // as the run left it, settled
	Run   *workspace.Run

	// One of these reports the run as the command that replays it would.
	Placement  *place.Result
	Decoration *decoration.Result

	number    int64            // within its batch, counted from 1
	untouched *workspace.World // the world before it, if the features that come earlier were left out
}

// search returns the first match or nil, and how many trials it has judged. It
// passes over chunks that a save does not have ready.
func (p *Plan) search(ctx context.Context, pace survey.Pace) (match *Trial, tried int64, err error) {
	if p.scripted {
		pace.Jobs = 1
	}
	for b := range survey.InOrder(ctx, pace.Jobs, p.batches(ctx, pace.Jobs), p.runBatch) {
		for _, trial := range b.candidates {
			matches, err := p.meetsCondition(trial)
			if matches && err == nil {
				err = p.complete(ctx, trial)
			}
			if err != nil {
				return nil, tried + trial.number - 1, err
			}
			if matches {
				return trial, tried + trial.number, nil
			}
		}
		if b.err != nil {
			return nil, tried, b.err
		}
		tried += b.tried
		pace.Report(b.end, p.trialsThrough(p.seeds.Last))
	}
	if ctx.Err() == nil && tried == 0 && p.outward {
		return nil, 0, sampling.ErrNotFound
	}
	if ctx.Err() == nil && tried == 0 {
		return nil, 0, survey.ErrNoneReady
	}
	return nil, tried, context.Cause(ctx)
}

func (p *Plan) meetsCondition(trial *Trial) (bool, error) {
	if p.request.Condition == nil {
		return true, nil
	}
	return p.request.Condition.Holds(trial)
}

// hasFault reports whether a run has one of the faults that the request asks for, if it asks for any.
func (r Request) hasFault(run *workspace.Run) bool {
	if !r.Error && !r.FarWrite {
		return true
	}
	return r.Error && run.Err != nil || r.FarWrite && run.Journal.FarCount > 0
}

// An outcome is what has come of a batch.
type outcome struct {
	batch
	tried      int64
	candidates []*Trial // those left for the condition to judge
}

func (p *Plan) runBatch(ctx context.Context, b batch) outcome {
	o := outcome{batch: b}
	if b.world != nil && b.err == nil {
		o.err = p.tryChunks(ctx, &o, b.world, b.chunks)
		return o
	}
	for i := int64(0); i <= b.seeds.Last-b.seeds.First && o.err == nil; i++ {
		o.err = p.trySeed(ctx, &o, b.seeds.First+i)
	}
	return o
}

func (p *Plan) trySeed(ctx context.Context, o *outcome, seed int64) error {
	w, err := p.Scenario.WorldOfSeed(seed)
	if err != nil {
		return err
	}
	for chunks, err := range p.chunksIn(ctx, w, int(p.area.Count)) {
		if err == nil {
			err = p.tryChunks(ctx, o, w, chunks)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tryChunks runs a trial in each chunk, on a fork of w.
func (p *Plan) tryChunks(ctx context.Context, o *outcome, w *workspace.World, chunks []geom.ChunkPos) error {
	untouched := w.ForkApart()
	for _, chunk := range chunks {
		if ctx.Err() != nil || !survey.Ready(ctx, untouched.Blocks(), chunk) {
			continue
		}
		o.tried++
		trial := &Trial{Seed: w.Blocks().Seed(), Chunk: chunk, World: untouched.Fork(), number: o.tried}
		if p.isRuledOut(ctx, trial, o.isFirst && o.tried == 1) {
			continue
		}
		task := p.taskFor(ctx, untouched, chunk)
		if task.Amid != p.task.Amid {
			trial.untouched = untouched
		}
		if err := p.try(ctx, task, trial); err != nil {
			return err
		}
		if p.request.hasFault(trial.Run) {
			o.candidates = append(o.candidates, trial)
		}
	}
	return nil
}

// try runs a task in a trial's world, and notes in the trial what came of it.
func (p *Plan) try(ctx context.Context, task survey.Task, trial *Trial) error {
	run, err := task.Try(ctx, trial.World, trial.Chunk, p.runOptions(trial.World))
	if err != nil {
		return err
	}
	trial.Run = run
	if p.request.What == nil {
		trial.Decoration = decoration.ResultOf(run, trial.World)
	} else {
		trial.Placement = place.ResultOf(run, trial.World)
	}
	return nil
}

// complete makes a match again with the earlier features, if they were left out, since a script gets its world.
func (p *Plan) complete(ctx context.Context, match *Trial) error {
	if match.untouched == nil {
		return nil
	}
	match.World = match.untouched.Fork()
	return p.try(ctx, p.task, match)
}

// taskFor returns the task of a trial. Most of its time goes on what comes before the feature. That
// is left out if chance ends the feature before it looks at the world, and nothing else will look.
func (p *Plan) taskFor(ctx context.Context, untouched *workspace.World, chunk geom.ChunkPos) survey.Task {
	condition := p.request.Condition
	if !p.task.Amid || p.scripted || condition != nil && strings.Contains(condition.Source, "world") {
		return p.task
	}
	alone := p.task
	alone.Amid = false
	looked := false
	const looks = world.OnRead | world.OnWrite | world.OnHeight | world.OnQuery
	watcher := world.ObserverFunc(looks, func(*world.Event) { looked = true })
	_, _ = alone.Try(ctx, untouched.Fork(), chunk, workspace.RunOptions{Observers: []world.Observer{watcher}})
	if looked {
		return p.task
	}
	return alone
}

func (p *Plan) runOptions(w *workspace.World) workspace.RunOptions {
	options := workspace.RunOptions{Record: workspace.RecordWrites, Settle: true}
	if p.request.Traced {
		options.Record = workspace.RecordEvents
	}
	explain.Watch(w, &options, p.scripted)
	if p.scripted && p.request.What == nil {
		decoration.CountWrites(&options)
	}
	return options
}
