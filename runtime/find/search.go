package find

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"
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

	number int64 // within its batch, counted from 1
}

// search returns the first match or nil, and how many trials it has judged. It
// passes over chunks that a save does not have ready.
func (p *Plan) search(ctx context.Context, pace survey.Pace) (match *Trial, tried int64, err error) {
	if p.scripted {
		pace.Jobs = 1
	}
	for b := range survey.InOrder(ctx, pace.Jobs, p.batches(pace.Jobs), p.runBatch) {
		for _, trial := range b.candidates {
			matches, err := p.meetsCondition(trial)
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
		pace.Report(b.end, p.total())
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

// total returns the number of trials, or as many as could ever be run.
func (p *Plan) total() int64 {
	moreSeeds := uint64(p.seeds.Last - p.seeds.First)
	if moreSeeds >= uint64(math.MaxInt64/p.area.Count) {
		return math.MaxInt64
	}
	return int64(moreSeeds+1) * p.area.Count
}

// A batch is some neighbouring trials, which can then share their terrain. Trials
// are numbered with the seed outer and the chunk inner.
type batch struct {
	first, end int64
	tried      int64
	candidates []*Trial // those left for the condition to judge
	err        error
}

func (p *Plan) batches(jobs int) iter.Seq[batch] {
	// Runs wait in memory until they are judged, so more cores take fewer each.
	size := int64(max(32/cmp.Or(jobs, runtime.GOMAXPROCS(0)), 1))
	if p.scripted || p.request.Traced {
		size = 1
	}
	return func(yield func(batch) bool) {
		total := p.total()
		for first := int64(0); first < total; {
			end := first + min(size, total-first)
			if p.generatesSeeds { // a waiting trial keeps all the terrain of its seed
				end = min(end, first+p.area.Count-first%p.area.Count)
			}
			if !yield(batch{first: first, end: end}) {
				return
			}
			first = end
		}
	}
}

func (p *Plan) runBatch(ctx context.Context, b batch) batch {
	var untouched *workspace.World
	var chunkAt func(int64) geom.ChunkPos
	var count int64
	for i := b.first; i < b.end && ctx.Err() == nil; i++ {
		inArea := i % p.area.Count
		trial := &Trial{Seed: p.seeds.First + i/p.area.Count}
		if untouched == nil || inArea == 0 {
			untouched, b.err = p.Scenario.WorldOfSeed(trial.Seed)
			if b.err != nil {
				break
			}
			untouched = untouched.ForkApart()
			if chunkAt, count, b.err = p.chunksIn(ctx, untouched); b.err != nil {
				break
			}
		}
		if inArea >= count {
			continue
		}
		trial.Chunk = chunkAt(inArea)
		if !survey.Ready(ctx, untouched.Blocks(), trial.Chunk) {
			continue
		}
		b.tried++
		trial.number = b.tried
		trial.World = untouched.Fork()
		if p.isRuledOut(ctx, trial) {
			continue
		}
		trial.Run, b.err = p.taskFor(ctx, untouched, trial.Chunk).Try(ctx, trial.World, trial.Chunk, p.runOptions(trial.World))
		if b.err != nil {
			break
		}
		if !p.request.hasFault(trial.Run) {
			continue
		}
		if p.request.What == nil {
			trial.Decoration = decoration.ResultOf(trial.Run, trial.World)
		} else {
			trial.Placement = place.ResultOf(trial.Run, trial.World)
		}
		b.candidates = append(b.candidates, trial)
	}
	return b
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
