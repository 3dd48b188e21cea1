package workspace

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/internal/sweep"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/trace"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Pace says how work on many chunks is run. It changes no result.
type Pace struct {
	Jobs     int                     // the cores to use; 0 for all
	Progress func(done, total int64) // may be nil; is never called twice at once
}

// report tells Progress, if there is one.
func (p Pace) report(done, total int64) {
	if p.Progress != nil {
		p.Progress(done, total)
	}
}

// DecorateOptions narrow a decoration. What they leave out keeps its seed.
type DecorateOptions struct {
	RunOptions
	Pace
	Steps  []int    // nil for all
	Only   []string // ids of placed features; nil for all
	Traced bool     // keep a Log, as Place does

	// OwnBiomesOnly passes over a biome that the dimension's generator lacks, as
	// the game does.
	OwnBiomesOnly bool
}

// A Divisible is an observer that can watch chunks in any order. Any other
// observer keeps a decoration to one core.
type Divisible interface {
	world.Observer
	// Part returns an empty observer of the same kind, for one goroutine.
	Part() world.Observer
	// Join adds what a part has seen.
	Join(part world.Observer)
}

// Decorate places the features of each chunk's biomes, with x outer and z
// inner, and stops at the first failure. That is the run's error; the error
// returned is one that kept it from starting.
func (w *World) Decorate(ctx context.Context, chunks []geom.ChunkPos, options DecorateOptions) (*Run, error) {
	if !w.crossChecks() {
		return w.decorate(ctx, chunks, options)
	}
	return w.crossCheck(ctx, options.RunOptions, nil, nil, func(w *World, run RunOptions, _, _ *random.Stream) (*Run, error) {
		options.RunOptions = run
		return w.decorate(ctx, chunks, options)
	})
}

func (w *World) decorate(ctx context.Context, chunks []geom.ChunkPos, options DecorateOptions) (*Run, error) {
	newDecorator, err := w.decorators(options)
	if err != nil {
		return nil, err
	}
	run := &Run{Stream: decorate.NewStream(), Chunks: slices.Clone(chunks)}
	slices.SortFunc(run.Chunks, geom.ChunkPos.Compare)
	regionOptions, err := w.start(run, options.RunOptions, options.Traced)
	if err != nil {
		return nil, err
	}
	defer w.finish(ctx, "decorate", run)
	packs := *w.workspace // as they are now
	run.replay = func(ctx context.Context, o world.Observer) error {
		options.RunOptions = RunOptions{Unrecorded: true, Budget: options.Budget, Observers: []world.Observer{o}}
		options.Pace = Pace{Jobs: 1}
		_, err := packs.Adopt(run.Before.Fork()).decorate(ctx, run.Chunks, options)
		return cmp.Or(err, context.Cause(ctx))
	}

	d := decoration{ctx: ctx, world: w, run: run, options: options, region: regionOptions, newDecorator: newDecorator}
	indivisible := func(o world.Observer) bool { _, ok := o.(Divisible); return !ok }
	if options.Jobs == 1 || len(chunks) < fewChunks || run.Log != nil || w.Scripted() || slices.ContainsFunc(options.Observers, indivisible) {
		d.inPlace()
	} else {
		d.onAllCores()
	}
	return run, nil
}

// fewChunks cannot lie far enough apart to be worth a second core.
const fewChunks = 12

// Scripted reports whether w calls functions of its own as features run, which
// keeps work on it to one goroutine and to chunk order.
func (w *World) Scripted() bool { return w.faults != nil || synthetic.Serial(w.blocks.Source()) }

// decorators returns a function that makes a decorator for one goroutine.
func (w *World) decorators(options DecorateOptions) (func() *decorate.Decorator, error) {
	registry, err := w.workspace.Registry()
	if err != nil {
		return nil, err
	}
	for _, id := range options.Only {
		if _, err := registry.Placed(id); err != nil {
			return nil, err
		}
	}
	narrowed := decorate.Options{Steps: options.Steps, Only: options.Only}
	if options.OwnBiomesOnly {
		narrowed.Stranger = func(string) (*decorate.Order, error) { return nil, nil }
	}
	first, err := registry.Decorator(w.blocks.Dimension().Name, narrowed)
	if err != nil {
		return nil, err
	}
	return first.Another, nil
}

// A decoration is one call of Decorate.
type decoration struct {
	ctx          context.Context
	world        *World
	run          *Run
	options      DecorateOptions
	region       world.Options
	newDecorator func() *decorate.Decorator
}

func (d *decoration) inPlace() {
	worker := &chunkDecorator{decoration: d, blocks: d.world.blocks, decorator: d.newDecorator()}
	for i := range d.run.Chunks {
		if d.run.Err = context.Cause(d.ctx); d.run.Err == nil {
			d.run.Done++
			_, d.run.Err = worker.decorate(i, d.region)
		}
		if d.run.Err != nil {
			break
		}
		d.options.report(int64(i+1), int64(len(d.run.Chunks)))
	}
	d.conclude([]*chunkDecorator{worker})
}

func (d *decoration) onAllCores() {
	plan := sweep.Plan{Chunks: d.run.Chunks, Jobs: d.options.Jobs}
	plan.Progress = func(done int) { d.options.report(int64(done), int64(len(plan.Chunks))) }
	result := sweep.Chunks(d.ctx, d.world.blocks, plan, func(blocks *world.World) *chunkDecorator {
		worker := &chunkDecorator{decoration: d, blocks: blocks, decorator: d.newDecorator(), journals: map[int]*trace.Journal{}}
		for _, o := range d.options.Observers {
			worker.parts = append(worker.parts, o.(Divisible).Part())
		}
		return worker
	})
	d.world.blocks.Merge(result.World)
	d.run.Done, d.run.Err = result.Done, result.Err
	d.conclude(result.Workers)
}

// conclude gathers into the run what the workers did.
func (d *decoration) conclude(workers []*chunkDecorator) {
	journals := make([]*trace.Journal, len(d.run.Chunks))
	slices.SortFunc(workers, func(a, b *chunkDecorator) int { return cmp.Compare(a.last, b.last) })
	for _, worker := range workers {
		d.run.Placed = d.run.Placed || worker.placed
		d.run.Stream = cmp.Or(worker.stream, d.run.Stream)
		if root := worker.decorator.Current(); root != nil {
			d.run.Halted = root.Name
		}
		for i, part := range worker.parts {
			d.options.Observers[i].(Divisible).Join(part)
		}
		for i, journal := range worker.journals {
			journals[i] = journal
		}
	}
	if d.run.Journal != nil {
		d.run.Journal.Append(slices.DeleteFunc(journals, func(j *trace.Journal) bool { return j == nil })...)
	}
}

// A chunkDecorator is one goroutine's share of a decoration.
type chunkDecorator struct {
	*decoration
	blocks    *world.World
	decorator *decorate.Decorator
	parts     []world.Observer       // of the options' observers
	journals  map[int]*trace.Journal // by chunk index

	placed bool
	last   int            // the highest index that it has run
	stream *random.Stream // as that chunk left it
}

// Run implements sweep.Worker.
func (c *chunkDecorator) Run(i int, reach int32) (overreach int32, err error) {
	options := c.region
	options.Reach, options.Observers = reach, slices.Clip(c.parts)
	if c.run.Journal != nil {
		c.journals[i] = trace.NewJournal(c.blocks.Dimension())
		options.Observers = append(options.Observers, c.journals[i])
	}
	return c.decorate(i, options)
}

func (c *chunkDecorator) decorate(i int, options world.Options) (overreach int32, err error) {
	stream := decorate.NewStream() // a spare Gaussian lasts for one chunk only
	if i >= c.last {
		c.last, c.stream = i, stream
	}
	region := placement.NewContext(world.NewRegion(c.ctx, c.blocks, c.run.Chunks[i], stream, options), c.world.registry)
	c.placed = c.decorator.Decorate(region) || c.placed
	return region.Overreach(), region.Close()
}
