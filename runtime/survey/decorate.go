package survey

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/survey/internal/sweep"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// DecorateOptions narrow a decoration. What they leave out keeps its seed.
type DecorateOptions struct {
	workspace.RunOptions
	Pace
	Steps []int    // nil for all
	Only  []string // ids of placed features; nil for all

	// Ordered takes the chunks in the order given, on one core.
	Ordered bool

	// OwnBiomesOnly passes over a biome that the dimension's generator lacks, as
	// the game does.
	OwnBiomesOnly bool

	// A Task sets these; see decorate.Options.
	requested []decorate.Requested
	before    *decorate.Slot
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

// Decorate places the features of each chunk's biomes, with x outer and z inner
// unless they are Ordered, and stops at the first failure. Its errors are those of World.Do.
func Decorate(
	ctx context.Context, w *workspace.World, chunks []geom.ChunkPos, options DecorateOptions,
) (*workspace.Run, error) {
	decorator, err := newDecorator(w, options)
	if err != nil {
		return nil, err
	}
	chunks = slices.Clone(chunks)
	pace := options.Pace
	if options.Ordered {
		pace.Jobs = 1
	} else {
		slices.SortFunc(chunks, geom.ChunkPos.Compare)
	}
	work := func(ctx context.Context, w *workspace.World, run *workspace.Run, _ workspace.RunOptions, region world.Options) {
		run.Chunks = chunks
		run.Whole = options.Steps == nil && options.Only == nil
		run.Stream = decorate.NewStream()
		d := decoration{ctx: ctx, world: w, run: run, pace: pace, region: region, decorator: decorator, biomes: w.Registry()}
		if options.requested != nil {
			d.biomes = w.Biomes(workspace.FilterAuto)
		}
		if d.canDivide() {
			d.onAllCores()
		} else {
			d.onOneCore()
		}
	}
	once := func() bool {
		return slices.ContainsFunc(options.requested, func(r decorate.Requested) bool { return workspace.HoldsFunction(r.Placed) })
	}
	run, err := w.Do(ctx, workspace.Job{Verb: "decorate", Once: once, Work: work}, options.RunOptions)
	pace.Progress = nil // a replay shows none
	return run, err
}

func newDecorator(w *workspace.World, options DecorateOptions) (*decorate.Decorator, error) {
	for _, id := range options.Only {
		if _, err := w.Registry().Placed(id); err != nil {
			return nil, err
		}
	}
	narrowed := decorate.Options{Steps: options.Steps, Only: options.Only, Requested: options.requested, Before: options.before}
	if options.OwnBiomesOnly {
		narrowed.ForeignBiome = func(string) (*decorate.Order, error) { return nil, nil }
	}
	return w.Registry().Decorator(w.Blocks().Dimension().Name, narrowed)
}

// A decoration is one run of Decorate.
type decoration struct {
	ctx       context.Context
	world     *workspace.World
	run       *workspace.Run
	pace      Pace
	region    world.Options
	decorator *decorate.Decorator // of which each goroutine makes Another
	biomes    placement.Biomes
}

// fewChunks cannot lie far enough apart to be worth a second core.
const fewChunks = 12

func (d *decoration) canDivide() bool {
	for _, o := range d.run.Observers {
		if _, ok := o.(Divisible); !ok {
			return false
		}
	}
	return d.pace.Jobs != 1 && len(d.run.Chunks) >= fewChunks && d.run.Log == nil && !d.world.Scripted()
}

func (d *decoration) onOneCore() {
	worker := d.newWorker(d.world.Blocks())
	for i := range d.run.Chunks {
		d.run.Err = context.Cause(d.ctx)
		if d.run.Err != nil {
			break
		}
		d.run.Done++
		_, d.run.Err = worker.decorate(i, d.region)
		if d.run.Err != nil {
			break
		}
		d.pace.Report(int64(d.run.Done), int64(len(d.run.Chunks)))
	}
	d.gather([]*decorateWorker{worker})
}

func (d *decoration) onAllCores() {
	plan := sweep.Plan{Chunks: d.run.Chunks, Jobs: d.pace.Jobs}
	plan.Progress = func(done int) { d.pace.Report(int64(done), int64(len(plan.Chunks))) }
	result := sweep.Chunks(d.ctx, d.world.Blocks(), plan, func(blocks *world.World) *decorateWorker {
		worker := d.newWorker(blocks)
		worker.journals = map[int]*trace.Journal{}
		for _, o := range d.run.Observers {
			worker.parts = append(worker.parts, o.(Divisible).Part())
		}
		return worker
	})
	d.world.Blocks().Merge(result.World)
	d.run.Done = result.Done
	d.run.Err = result.Err
	d.gather(result.Workers)
}

// gather adds to the run what the workers did.
func (d *decoration) gather(workers []*decorateWorker) {
	journals := make([]*trace.Journal, len(d.run.Chunks))
	slices.SortFunc(workers, func(a, b *decorateWorker) int { return cmp.Compare(a.last, b.last) })
	for _, worker := range workers {
		d.run.Placed = d.run.Placed || worker.placed
		if worker.stream != nil {
			d.run.Stream = worker.stream
		}
		if root := worker.decorator.Current(); root != nil {
			d.run.Halted = root.Name
		}
		for i, part := range worker.parts {
			d.run.Observers[i].(Divisible).Join(part)
		}
		for i, journal := range worker.journals {
			journals[i] = journal
		}
	}
	if d.run.Journal != nil {
		d.run.Journal.Append(slices.DeleteFunc(journals, func(j *trace.Journal) bool { return j == nil })...)
	}
}

// A decorateWorker is one goroutine's share of a decoration.
type decorateWorker struct {
	*decoration
	blocks    *world.World
	decorator *decorate.Decorator
	parts     []world.Observer       // of the run's observers
	journals  map[int]*trace.Journal // by chunk index

	placed bool
	last   int            // the highest index that it has run
	stream *random.Stream // as that chunk left it
}

func (d *decoration) newWorker(blocks *world.World) *decorateWorker {
	return &decorateWorker{decoration: d, blocks: blocks, decorator: d.decorator.Another()}
}

// Run implements sweep.Worker.
func (w *decorateWorker) Run(i int, reach int32) (overreach int32, err error) {
	options := w.region
	options.Reach = reach
	options.Observers = slices.Clip(w.parts)
	if w.run.Journal != nil {
		w.journals[i] = trace.NewJournal(w.blocks.Dimension())
		options.Observers = append(options.Observers, w.journals[i])
	}
	return w.decorate(i, options)
}

func (w *decorateWorker) decorate(i int, options world.Options) (overreach int32, err error) {
	stream := decorate.NewStream() // a spare Gaussian lasts for one chunk only
	if i >= w.last {
		w.last = i
		w.stream = stream
	}
	region := world.NewRegion(w.ctx, w.blocks, w.run.Chunks[i], stream, options)
	c := placement.NewContext(region, w.biomes)
	if w.decorator.Decorate(c) {
		w.placed = true
	}
	return c.Overreach(), c.Close()
}
