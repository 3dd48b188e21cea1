package stats

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime"

	"hzsh/runtime/internal/sweep"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// A Search tries a task in each chunk of an area, for each of a range of seeds.
// Every trial has an untouched world, so that a match can be replayed alone.
// Chunks that a save does not have ready are passed over.
type Search struct {
	Task                workspace.Task // of at most one feature
	Area                workspace.Area
	FirstSeed, LastSeed int64
	// World returns the world of a seed. Unless Scripted is set, it is called from
	// several goroutines.
	World    func(seed int64) (*workspace.World, error)
	Scripted bool // the world calls functions of its own
	Traced   bool // runs keep every event, and not only the writes

	// A trial matches if it has one of the faults asked for, if any is, and Where
	// holds, if it is given. With none of the three, either fault matches.
	Error, FarWrite bool
	Where           func(*Trial) (bool, error) // is called in order, on the caller's goroutine

	workspace.Pace
}

// A Trial is one run of a search.
type Trial struct {
	Seed  int64
	Chunk geom.ChunkPos
	World *workspace.World // as the run left it
	Run   *workspace.Run

	number int64 // within its batch, counted from 1
}

// Find returns the match with the lowest seed, and of those the first chunk, or
// nil. It also returns how many trials it has judged, even with an error.
func Find(ctx context.Context, s Search) (match *Trial, tried int64, err error) {
	if s.Where == nil && !s.Error && !s.FarWrite {
		s.Error, s.FarWrite = true, true
	}
	if s.Scripted = s.Scripted || s.Task.Scripted(); s.Scripted {
		s.Jobs = 1
	}
	for b := range sweep.InOrder(ctx, s.Jobs, s.batches(), s.run) {
		for _, trial := range b.candidates {
			holds := true
			if s.Where != nil {
				if holds, err = s.Where(trial); err != nil {
					return nil, tried + trial.number - 1, err
				}
			}
			if holds {
				return trial, tried + trial.number, nil
			}
		}
		if b.err != nil {
			return nil, tried, b.err
		}
		if tried += b.tried; s.Progress != nil {
			s.Progress(b.end, s.total())
		}
	}
	if err = context.Cause(ctx); err == nil && tried == 0 {
		err = workspace.ErrNoneReady
	}
	return nil, tried, err
}

// total returns the number of trials, or as many as could ever be run.
func (s *Search) total() int64 {
	seeds := uint64(s.LastSeed - s.FirstSeed)
	if seeds >= uint64(math.MaxInt64/s.Area.Count) {
		return math.MaxInt64
	}
	return int64(seeds+1) * s.Area.Count
}

// A batch is some neighbouring trials, which can then share their terrain.
type batch struct {
	first, end int64
	tried      int64
	candidates []*Trial // those left for Where to judge
	err        error
}

func (s *Search) batches() iter.Seq[batch] {
	// Runs wait in memory until they are judged, so more cores take fewer each.
	size := int64(max(32/cmp.Or(s.Jobs, runtime.GOMAXPROCS(0)), 1))
	if s.Scripted || s.Traced {
		size = 1
	}
	return func(yield func(batch) bool) {
		for first, total := int64(0), s.total(); first < total && yield(batch{first: first, end: first + min(size, total-first)}); {
			first += min(size, total-first)
		}
	}
}

func (s *Search) run(ctx context.Context, b batch) batch {
	var terrain *workspace.World
	for i := b.first; i < b.end && ctx.Err() == nil; i++ {
		trial := &Trial{Seed: s.FirstSeed + i/s.Area.Count, Chunk: s.Area.At(i % s.Area.Count)}
		if terrain == nil || i%s.Area.Count == 0 {
			if terrain, b.err = s.World(trial.Seed); b.err != nil {
				break
			}
			terrain = terrain.ForkApart()
		}
		if !terrain.Ready(trial.Chunk) {
			continue
		}
		b.tried++
		trial.World, trial.number = terrain.Fork(), b.tried
		if trial.Run, b.err = trial.World.Try(ctx, s.Task, trial.Chunk, s.Traced); b.err != nil {
			break
		}
		if !s.Error && !s.FarWrite || s.Error && trial.Run.Err != nil || s.FarWrite && trial.Run.Journal.FarCount > 0 {
			b.candidates = append(b.candidates, trial)
		}
	}
	return b
}
